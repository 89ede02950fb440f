#include "io/Inflater.h"

#include "voxclass/Error.h"

#include <zlib-ng.h>
#include <algorithm>

namespace voxclass
{
namespace
{
constexpr std::int64_t BufferBytes = 1 << 16;
} // namespace

Inflater::Inflater(const InputFile & file, std::int64_t offset)
  : m_File(file)
  , m_Offset(offset)
  , m_Input(BufferBytes)
  , m_Stream(std::make_unique<zng_stream>())
{
  constexpr int gzipOrZlib = 32;
  if (zng_inflateInit2(m_Stream.get(), MAX_WBITS + gzipOrZlib) != Z_OK)
  {
    throw std::bad_alloc();
  }
}

Inflater::~Inflater()
{
  zng_inflateEnd(m_Stream.get());
}

std::int64_t
Inflater::Inflate(void * data, std::int64_t size)
{
  zng_stream & stream = *m_Stream;
  if (stream.avail_in == 0 && m_Offset < m_File.Size())
  {
    stream.next_in = m_Input.data();
    stream.avail_in = std::min(BufferBytes, m_File.Size() - m_Offset);
    m_File.ReadAt(m_Offset, m_Input.data(), stream.avail_in);
    m_Offset += stream.avail_in;
  }
  stream.next_out = static_cast<std::uint8_t *>(data);
  stream.avail_out = std::min<std::int64_t>(size, 1 << 30);
  const int status = zng_inflate(&stream, Z_NO_FLUSH);
  if (status == Z_BUF_ERROR)
  {
    RefuseTruncated(m_File.Path());
  }
  if (status != Z_OK && status != Z_STREAM_END)
  {
    throw Error(m_File.Path(),
                " is corrupt: its compressed data or their checksum are damaged; copy or export it again.");
  }
  m_Ended = status == Z_STREAM_END;
  return stream.next_out - static_cast<std::uint8_t *>(data);
}

void
Inflater::Read(void * data, std::int64_t size)
{
  for (std::int64_t done = 0; done < size;)
  {
    // Parallel compressors write several gzip members in a row.
    if (m_Ended)
    {
      zng_inflateReset(m_Stream.get());
    }
    done += Inflate(static_cast<char *>(data) + done, size - done);
  }
}

void
Inflater::Skip(std::int64_t size)
{
  std::vector<char> unused(std::min(size, BufferBytes));
  for (; size > 0; size -= BufferBytes)
  {
    Read(unused.data(), std::min(size, BufferBytes));
  }
}

void
Inflater::Finish()
{
  std::vector<char> unused(BufferBytes);
  while (!m_Ended)
  {
    Inflate(unused.data(), BufferBytes);
  }
}
} // namespace voxclass
