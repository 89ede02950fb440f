#include "io/SoftBrush.h"

#include "voxclass/Error.h"

#include <algorithm>
#include <cmath>

namespace voxclass
{
void
RefuseSoftBrush(const Image & labels)
{
  const Volume volume = labels.Load();
  const Box inner = volume.box.Grown({ -1, -1, 0 });
  if (inner.Empty())
  {
    return;
  }
  // For each value: the pixels between a lower and a higher neighbour, less the others.
  std::map<float, std::int64_t> surplus;
  std::vector<float> above(volume.box.Size(0)), row = above, below = above;
  ForEachRow(inner, [&](const Index & start) {
    volume.ReadRow({ 0, start[1] - 1, start[2] }, row.size(), 0, above.data());
    volume.ReadRow({ 0, start[1], start[2] }, row.size(), 0, row.data());
    volume.ReadRow({ 0, start[1] + 1, start[2] }, row.size(), 0, below.data());
    for (std::size_t x = 1; x + 1 < row.size(); ++x)
    {
      const auto between = [&](float a, float b) { return (row[x] - a) * (b - row[x]) > 0; };
      if (row[x] > 0)
      {
        surplus[row[x]] += between(row[x - 1], row[x + 1]) || between(above[x], below[x]) ? 1 : -1;
      }
    }
  });
  constexpr int mostThinClasses = 8;
  const auto blends =
    std::count_if(surplus.begin(), surplus.end(), [](const auto & entry) { return entry.second > 0; });
  if (blends > mostThinClasses)
  {
    throw Error(labels.name,
                " has ",
                blends,
                " values that are blends of their neighbours; paint with a hard brush, such as the pencil, and do not "
                "resize or compress the labels.");
  }
}
} // namespace voxclass
