#include "mixture/TypicalPoints.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace voxclass
{
std::vector<std::int64_t>
TypicalPoints(const BlockView & points)
{
  std::vector<std::int64_t> kept(points.count);
  std::iota(kept.begin(), kept.end(), 0);
  for (int column = 0; column < points.columns; ++column)
  {
    const float * values = points[column];
    std::vector<float> ranked(values, values + points.count);
    const auto atRank = [&](std::int64_t rank) {
      std::nth_element(ranked.begin(), ranked.begin() + rank, ranked.end());
      return ranked[rank];
    };
    const float lowest = *std::min_element(ranked.begin(), ranked.end());
    const float low = atRank(points.count / 2000);
    const float high = atRank(points.count - 1 - points.count / 2000);
    if (low == high)
    {
      continue;
    }

    // A few voxels share the lowest value while those just above it vary: the values were cut off there.
    const auto piled = std::count(values, values + points.count, lowest);
    const bool clipped = piled > 10 && piled < points.count / 20 && atRank(2 * piled) > atRank(piled + piled / 8);
    const float from = clipped ? std::nextafter(lowest, high) : low - 2 * (high - low);
    const float to = high + 2 * (high - low);
    kept.erase(
      std::remove_if(kept.begin(), kept.end(), [&](std::int64_t i) { return values[i] < from || values[i] > to; }),
      kept.end());
  }
  return kept;
}
} // namespace voxclass
