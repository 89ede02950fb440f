#ifndef voxclass_io_Inflater_h
#define voxclass_io_Inflater_h

#include "io/InputFile.h"

#include <memory>
#include <vector>

struct zng_stream_s;

namespace voxclass
{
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
} // namespace voxclass

#endif
