#include "job/ValueRange.h"

#include "io/Sources.h"
#include "job/Memory.h"

#include <algorithm>
#include <cmath>

namespace voxclass
{
ValueRange
FindValueRange(const Image & image)
{
  MemoryNeeds needs(image.grid, {});
  needs.AddInput(image);
  Subject subject;
  subject.grid = image.grid;
  subject.images = { image.source };

  ValueRange range;
  std::vector<double> values(image.grid.extent.Size(0));
  for (const Box & slab : Slabs(subject, {}, 0, needs.MakePlan({}).execution))
  {
    const Volume volume = image.source->Load(slab);
    ForEachRow({ slab, volume.format, volume.At(slab.begin), nullptr },
               [&](const Index & start, std::int64_t count, void *) {
                 for (int channel = 0; channel < volume.format.Channels(); ++channel)
                 {
                   volume.ReadRow(start, count, channel, values.data());
                   for (const double value : values)
                   {
                     if (std::isfinite(value))
                     {
                       range.lowest = std::min(range.lowest, value);
                       range.highest = std::max(range.highest, value);
                     }
                     else
                     {
                       ++range.nonFinite;
                     }
                   }
                 }
               });
  }
  return range;
}
} // namespace voxclass
