#include "io/Sources.h"
#include "io/write/Encoder.h"
#include "io/write/GzipWriter.h"

#include <algorithm>

namespace voxclass
{
namespace
{
class ArrayEncoder : public Encoder
{
public:
  ArrayEncoder(const std::string & path,
               const ArrayLayout & layout,
               const Box & extent,
               const PixelFormat & format,
               const Execution & execution)
    : m_File(path)
    , m_Extent(extent)
    , m_Planes(layout.planar ? format.components : 1)
    , m_ItemBytes(format.Bytes() / m_Planes)
    , m_Execution(execution)
  {
    m_Execution.progress = nullptr;
    if (!layout.headerPath.empty())
    {
      m_Header.emplace(layout.headerPath).Append(layout.header);
    }
    else if (!layout.headerInGzip)
    {
      m_File.Append(layout.header);
    }
    m_Start = m_File.Size();
    if (layout.gzip)
    {
      m_Gzip.emplace(m_File, m_Planes);
    }
    if (layout.headerInGzip)
    {
      m_Gzip->Add(0, DeflatedBlock(layout.header));
    }
  }

  void
  Write(const Volume & slab) override
  {
    constexpr std::int64_t blockBytes = 1 << 18;
    const std::int64_t perBlock = std::max<std::int64_t>(blockBytes / m_ItemBytes, 1);
    const std::int64_t tasks = (slab.box.Count() + perBlock - 1) / perBlock * m_Planes;
    const std::int64_t perRound = 16 * m_Execution.Workers();
    std::vector<std::string> gathered(m_Execution.Workers());
    std::vector<DeflatedBlock> blocks(perRound);

    const auto first = [&](std::int64_t task) { return task / m_Planes * perBlock; };
    const auto bytesOf = [&](std::int64_t task, int worker) -> std::string_view {
      const std::int64_t count = std::min(perBlock, slab.box.Count() - first(task));
      const char * data =
        static_cast<const char *>(slab.data) + (first(task) * m_Planes + task % m_Planes) * m_ItemBytes;
      if (m_Planes == 1)
      {
        return { data, static_cast<std::size_t>(count * m_ItemBytes) };
      }
      gathered[worker].resize(count * m_ItemBytes);
      CopyStrided(data, m_Planes * m_ItemBytes, gathered[worker].data(), m_ItemBytes, m_ItemBytes, count);
      return gathered[worker];
    };

    if (!m_Gzip)
    {
      for (std::int64_t task = 0; task < tasks; ++task)
      {
        m_File.WriteAt(m_Start + (task % m_Planes * m_Extent.Count() + m_Extent.Offset(slab.box.begin) + first(task)) *
                                   m_ItemBytes,
                       bytesOf(task, 0));
      }
      return;
    }
    for (std::int64_t done = 0; done < tasks; done += perRound)
    {
      const std::int64_t count = std::min(perRound, tasks - done);
      m_Execution.ForEach(count,
                          [&](std::int64_t i, int worker) { blocks[i] = DeflatedBlock(bytesOf(done + i, worker)); });
      for (std::int64_t i = 0; i < count; ++i)
      {
        m_Gzip->Add(static_cast<int>((done + i) % m_Planes), blocks[i]);
      }
    }
  }

  void
  Finish() override
  {
    if (m_Gzip)
    {
      m_Gzip->Finish();
    }
  }

  void
  Commit() override
  {
    m_File.Commit();
    if (m_Header)
    {
      m_Header->Commit();
    }
  }

private:
  AtomicFile m_File;
  std::optional<AtomicFile> m_Header;
  std::optional<GzipWriter> m_Gzip;
  Box m_Extent;
  int m_Planes;
  std::int64_t m_ItemBytes;
  std::int64_t m_Start = 0;
  Execution m_Execution;
};
} // namespace

std::unique_ptr<Encoder>
MakeArrayEncoder(const std::string & path,
                 const ArrayLayout & layout,
                 const Box & extent,
                 const PixelFormat & format,
                 const Execution & execution)
{
  return std::make_unique<ArrayEncoder>(path, layout, extent, format, execution);
}
} // namespace voxclass
