#ifndef voxclass_test_TestImages_h
#define voxclass_test_TestImages_h

#include "io/Geometry.h"
#include "io/ImageWriter.h"
#include "io/Sources.h"
#include "voxclass/Error.h"

#include <gmock/gmock.h>

namespace voxclass
{
inline Grid
PlainGrid(const Index & size, int dimension = 3)
{
  return Placement().ToGrid(dimension, size);
}

/** Anisotropic, turned about two axes, and off centre. */
inline Grid
ObliqueGrid(const Index & size)
{
  const Placement placement{
    { 0.9 * Point{ 0.8, 0.6, 0 }, 1.1 * Point{ -0.576, 0.768, 0.28 }, 2.5 * Point{ 0.168, -0.224, 0.96 } },
    { 83.020264, -40.5, 12.25 }
  };
  return placement.ToGrid(3, size);
}

/** `value(index, component)` at each voxel. */
template <typename TValue>
Volume
MakeVolume(const Grid & grid, const PixelFormat & format, TValue value)
{
  Volume volume = Volume::Allocate(grid.extent, format);
  ForEachRow(volume, [&](Index index, std::int64_t count, void * row) {
    VisitScalar(format.scalar, [&](auto zero) {
      auto * out = static_cast<decltype(zero) *>(row);
      for (; index[0] < count; ++index[0])
      {
        for (int component = 0; component < format.components; ++component)
        {
          *out++ = static_cast<decltype(zero)>(value(index, component));
        }
      }
    });
  });
  return volume;
}

/** Values from 1 to 127 that differ between neighbours along every axis and between components. */
inline Volume
Pattern(const Grid & grid, const PixelFormat & format = { Scalar::Int16 })
{
  return MakeVolume(grid, format, [](const Index & at, int component) {
    return 1 + (at[0] + 11 * at[1] + 47 * at[2] + 29 * component) % 127;
  });
}

/** Every number, in the order of memory. */
inline std::vector<double>
Values(const Volume & volume)
{
  return VisitScalar(volume.format.scalar, [&](auto zero) {
    const auto * data = static_cast<const decltype(zero) *>(volume.data);
    return std::vector<double>(data, data + volume.box.Count() * volume.format.components);
  });
}

inline double
ValueAt(const Volume & volume, const Index & index, int component = 0)
{
  double value = 0;
  volume.ReadRow(index, 1, component, &value);
  return value;
}

/** Calls `visit(index, point)` for each voxel. */
template <typename TVisitor>
void
ForEachVoxel(const Grid & grid, TVisitor visit)
{
  for (Index at{}; at[2] < grid.extent.end[2]; ++at[2])
  {
    for (at[1] = 0; at[1] < grid.extent.end[1]; ++at[1])
    {
      for (at[0] = 0; at[0] < grid.extent.end[0]; ++at[0])
      {
        visit(at, grid.ToPoint({ 1.0 * at[0], 1.0 * at[1], 1.0 * at[2] }));
      }
    }
  }
}

/** Writes an image and returns its path. */
inline std::string
Saved(const std::string & path, const Grid & grid, const Volume & volume, const WriteOptions & options = {})
{
  WriteImage(path, grid, volume, options);
  return path;
}

/** Matches a function that throws an Error whose message holds these words. */
template <typename TError = Error>
auto
Refuses(const std::string & words)
{
  return testing::ThrowsMessage<TError>(testing::HasSubstr(words));
}

inline auto
HasNote(const std::string & words)
{
  return testing::Contains(testing::HasSubstr(words));
}
} // namespace voxclass

#endif
