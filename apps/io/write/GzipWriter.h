#ifndef voxclass_io_write_GzipWriter_h
#define voxclass_io_write_GzipWriter_h

#include "io/AtomicFile.h"

#include <optional>
#include <vector>

namespace voxclass
{
/** Bytes that were deflated on their own, so that threads can share the work on one stream. */
struct DeflatedBlock
{
  std::string bytes;
  std::uint32_t checksum = 0;
  std::int64_t inflatedSize = 0;

  DeflatedBlock() = default;
  explicit DeflatedBlock(std::string_view data);
};

/** Appends one gzip member to a file: the blocks of its first section, then those of the second, and so on. */
class GzipWriter
{
public:
  GzipWriter(AtomicFile & file, int sections);

  /** Blocks of later sections wait on the disk. */
  void
  Add(int section, const DeflatedBlock & block);
  void
  Finish();

private:
  struct Section
  {
    std::uint32_t checksum = 0;
    std::int64_t inflatedSize = 0;

    /** The offset and size of each block in the waiting file. */
    std::vector<std::pair<std::int64_t, std::int64_t>> waiting;
  };

  AtomicFile & m_File;
  std::optional<AtomicFile> m_Waiting;
  std::vector<Section> m_Sections;
};
} // namespace voxclass

#endif
