#ifndef voxclass_test_Volumes_h
#define voxclass_test_Volumes_h

#include "voxclass/Subject.h"

#include <functional>
#include <vector>

namespace voxclass
{
inline Point
PointOf(const Grid & grid, const Index & voxel)
{
  return grid.ToPoint({ 1.0 * voxel[0], 1.0 * voxel[1], 1.0 * voxel[2] });
}

/** In the order of memory. */
inline void
ForEachVoxel(const Box & box, const std::function<void(const Index &)> & visit)
{
  ForEachRow(box, [&](Index at) {
    for (; at[0] < box.end[0]; ++at[0])
    {
      visit(at);
    }
  });
}

inline void
ForEachVoxel(const Grid & grid, const std::function<void(const Index &, const Point &)> & visit)
{
  ForEachVoxel(grid.extent, [&](const Index & at) { visit(at, PointOf(grid, at)); });
}

/** `value(index, component)` at each voxel. */
inline Volume
MakeVolume(const Grid & grid, const PixelFormat & format, const std::function<double(const Index &, int)> & value)
{
  Volume volume = Volume::Allocate(grid.extent, format);
  ForEachVoxel(grid.extent, [&](const Index & at) {
    for (int component = 0; component < format.components; ++component)
    {
      const double number = value(at, component);
      VisitScalar(format.scalar,
                  [&](auto zero) { volume.At<decltype(zero)>(at)[component] = static_cast<decltype(zero)>(number); });
    }
  });
  return volume;
}

/** One float at each voxel. */
inline Volume
Paint(const Grid & grid, const std::function<double(const Index &)> & value)
{
  return MakeVolume(grid, { Scalar::Float32 }, [&](const Index & at, int) { return value(at); });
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

inline Subject
SubjectOf(const Grid & grid, const std::vector<Volume> & images, const Volume & mask = {}, const Volume & training = {})
{
  Subject subject;
  subject.grid = grid;
  for (const Volume & image : images)
  {
    subject.images.push_back(InMemory(image));
  }
  subject.mask = mask ? InMemory(mask) : nullptr;
  subject.training = training ? InMemory(training) : nullptr;
  return subject;
}
} // namespace voxclass

#endif
