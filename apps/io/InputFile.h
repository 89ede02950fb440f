#ifndef voxclass_io_InputFile_h
#define voxclass_io_InputFile_h

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

struct zng_stream_s;

namespace voxclass
{
/** An open file. It stays the same file when an output is renamed over its path. */
class InputFile
{
public:
  explicit InputFile(std::string path);
  ~InputFile();
  InputFile(const InputFile &) = delete;
  InputFile &
  operator=(const InputFile &) = delete;

  const std::string &
  Path() const
  {
    return m_Path;
  }
  std::int64_t
  Size() const
  {
    return m_Size;
  }

  /** Refuses a file that ends early. */
  void
  ReadAt(std::int64_t offset, void * data, std::int64_t size) const;

  /** The first `size` bytes, or all of a shorter file. */
  std::string
  Head(std::int64_t size) const;

private:
  std::string m_Path;
  int m_Descriptor;
  std::int64_t m_Size = 0;
};

/** Reads the gzip or zlib stream that begins at `offset` in a file, and refuses one that is cut short or damaged. */
class Inflater
{
public:
  Inflater(const InputFile & file, std::int64_t offset);
  ~Inflater();

  void
  Read(void * data, std::int64_t size);
  void
  Skip(std::int64_t size);

  /** Reads on to the checksum. */
  void
  Finish();

private:
  std::int64_t
  Inflate(void * data, std::int64_t size);

  const InputFile & m_File;
  std::int64_t m_Offset;
  std::vector<std::uint8_t> m_Input;
  std::unique_ptr<zng_stream_s> m_Stream;
  bool m_Ended = false;
};

/** Deflate cannot shrink data by more than this factor. */
constexpr std::int64_t BestDeflateRatio = 1032;

[[noreturn]] void
RefuseTruncated(const std::string & path);
} // namespace voxclass

#endif
