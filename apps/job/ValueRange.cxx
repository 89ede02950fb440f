#include "job/ValueRange.h"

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
    ForEachRow(slab, [&](const Index & start) {
      for (int channel = 0; channel < volume.format.Channels(); ++channel)
      {
        volume.ReadRow(start, slab.Size(0), channel, values.data());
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
