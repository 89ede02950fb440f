#include "io/write/GzipWriter.h"

#include "io/InputFile.h"

#include <zlib-ng.h>

#include <stdexcept>

namespace voxclass
{
namespace
{
std::string
LittleEndian(std::uint32_t number)
{
  return { static_cast<char>(number),
           static_cast<char>(number >> 8),
           static_cast<char>(number >> 16),
           static_cast<char>(number >> 24) };
}
} // namespace

DeflatedBlock::DeflatedBlock(std::string_view data)
  : inflatedSize(data.size())
{
  constexpr int level = 2;
  constexpr int memoryLevel = 8;
  constexpr int flushBytes = 16;
  thread_local std::vector<std::uint8_t> buffer;
  buffer.resize(zng_compressBound(data.size()) + flushBytes);
  zng_stream stream{};
  if (zng_deflateInit2(&stream, level, Z_DEFLATED, -MAX_WBITS, memoryLevel, Z_DEFAULT_STRATEGY) != Z_OK)
  {
    throw std::bad_alloc();
  }
  stream.next_in = reinterpret_cast<const std::uint8_t *>(data.data());
  stream.avail_in = data.size();
  stream.next_out = buffer.data();
  stream.avail_out = buffer.size();
  checksum = zng_crc32_z(0, stream.next_in, data.size());
  // A flush ends on a whole byte without ending the stream.
  zng_deflate(&stream, Z_SYNC_FLUSH);
  const bool fitted = stream.avail_out > 0;
  zng_deflateEnd(&stream);
  if (!fitted)
  {
    throw std::length_error("A compressed block outgrew zlib's bound.");
  }
  bytes.assign(reinterpret_cast<const char *>(buffer.data()), buffer.size() - stream.avail_out);
}

GzipWriter::GzipWriter(AtomicFile & file, int sections)
  : m_File(file)
  , m_Sections(sections)
{
  // Deflate, with no name, time or system.
  m_File.Append({ "\x1f\x8b\x08\0\0\0\0\0\0\xff", 10 });
  if (sections > 1)
  {
    m_Waiting.emplace(file.Target());
  }
}

void
GzipWriter::Add(int section, const DeflatedBlock & block)
{
  Section & own = m_Sections[section];
  own.checksum = zng_crc32_combine(own.checksum, block.checksum, block.inflatedSize);
  own.inflatedSize += block.inflatedSize;
  if (section > 0)
  {
    own.waiting.emplace_back(m_Waiting->Size(), block.bytes.size());
  }
  (section > 0 ? *m_Waiting : m_File).Append(block.bytes);
}

void
GzipWriter::Finish()
{
  std::optional<InputFile> waiting;
  if (m_Waiting)
  {
    waiting.emplace(m_Waiting->TemporaryPath());
  }
  Section all;
  std::string bytes;
  for (const Section & section : m_Sections)
  {
    all.checksum = zng_crc32_combine(all.checksum, section.checksum, section.inflatedSize);
    all.inflatedSize += section.inflatedSize;
    for (const auto & [offset, size] : section.waiting)
    {
      bytes.resize(size);
      waiting->ReadAt(offset, bytes.data(), size);
      m_File.Append(bytes);
    }
  }
  m_Waiting.reset();
  const std::string emptyLastBlock{ '\x03', '\0' };
  m_File.Append(emptyLastBlock + LittleEndian(all.checksum) + LittleEndian(all.inflatedSize));
}
} // namespace voxclass
