#ifndef voxclass_io_InputFile_h
#define voxclass_io_InputFile_h

#include <cstdint>
#include <string>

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

[[noreturn]] void
RefuseTruncated(const std::string & path);

/** The bytes of a file or pipe. Refuses more than `mebibytes`. */
std::string
ReadFile(const std::string & path, std::size_t mebibytes = 1024);
} // namespace voxclass

#endif
