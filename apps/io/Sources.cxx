#include "io/Sources.h"

#include <cstring>

namespace voxclass
{
namespace
{
class FormattedSource : public Source
{
public:
  explicit FormattedSource(const PixelFormat & format)
    : m_Format(format)
  {}
  PixelFormat
  Format() const override
  {
    return m_Format;
  }

private:
  PixelFormat m_Format;
};

class Whole : public FormattedSource
{
public:
  Whole(const PixelFormat & format, std::function<Volume()> read)
    : FormattedSource(format)
    , m_Read(std::move(read))
  {}

  Volume
  Load(const Box &) override
  {
    if (m_Read)
    {
      m_Volume = m_Read();
      m_Read = nullptr;
    }
    return m_Volume;
  }
  bool
  IsResident() const override
  {
    return !m_Read;
  }

private:
  std::function<Volume()> m_Read;
  Volume m_Volume;
};

class Slabbed : public FormattedSource
{
public:
  Slabbed(const PixelFormat & format, const Grid & grid, std::function<void(const Volume &)> fill)
    : FormattedSource(format)
    , m_Extent(grid.extent)
    , m_Axis(grid.SlabAxis())
    , m_Fill(std::move(fill))
  {}

  Volume
  Load(const Box & box) override
  {
    Box slab = m_Extent;
    slab.begin[m_Axis] = box.begin[m_Axis];
    slab.end[m_Axis] = box.end[m_Axis];
    if (m_Filled && m_Slab.box.Contains(slab))
    {
      return m_Slab;
    }
    // Reusing the buffer spares its page faults, but a caller may still hold the last slab.
    if (slab.Count() > m_Capacity || m_Slab.owner.use_count() != 1)
    {
      m_Slab = {};
      m_Slab = Volume::Allocate(slab, Format());
      m_Capacity = slab.Count();
    }
    m_Slab.box = slab;
    m_Filled = false;
    m_Fill(m_Slab);
    m_Filled = true;
    return m_Slab;
  }

private:
  Box m_Extent;
  int m_Axis;
  std::function<void(const Volume &)> m_Fill;
  Volume m_Slab;
  std::int64_t m_Capacity = 0;
  bool m_Filled = false;
};
} // namespace

SourcePointer
WholeSource(const PixelFormat & format, std::function<Volume()> read)
{
  return std::make_shared<Whole>(format, std::move(read));
}

SourcePointer
SlabSource(const PixelFormat & format, const Grid & grid, std::function<void(const Volume &)> fill)
{
  return std::make_shared<Slabbed>(format, grid, std::move(fill));
}

void
FillRows(const Volume & volume, const RowFiller & fill)
{
  ForEachRow(volume.box, [&](const Index & start) { fill(start, volume.box.Size(0), volume.At(start)); });
}

void
CopyStrided(const void * from,
            std::int64_t fromStride,
            void * to,
            std::int64_t toStride,
            std::int64_t size,
            std::int64_t count)
{
  const auto copy = [&](auto bytes) {
    for (std::int64_t i = 0; i < count; ++i)
    {
      std::memcpy(static_cast<char *>(to) + i * toStride, static_cast<const char *>(from) + i * fromStride, bytes);
    }
  };
  // A size that the compiler knows turns each copy into one move.
  switch (size)
  {
    case 1:
      return copy(std::integral_constant<std::size_t, 1>());
    case 2:
      return copy(std::integral_constant<std::size_t, 2>());
    case 4:
      return copy(std::integral_constant<std::size_t, 4>());
    default:
      return copy(size);
  }
}
} // namespace voxclass
