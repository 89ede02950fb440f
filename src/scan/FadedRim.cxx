#include "scan/FadedRim.h"

#include "scan/SampledVoxels.h"
#include "scan/Statistics.h"
#include "spatial/Neighbours.h"

#include <algorithm>

namespace voxclass
{
namespace
{
bool
TouchesZero(const Volume & image, const Index & voxel, const Grid & grid)
{
  const Box around = VoxelBox(voxel).Grown({ 1, 1, 1 }).Intersection(grid.extent);
  bool touches = false;
  VisitScalar(image.format.scalar, [&](auto zero) {
    ForEachRow(around, [&](const Index & start) {
      const auto * row = image.At<decltype(zero)>(start);
      for (std::int64_t x = 0; x < around.Size(0); ++x)
      {
        touches = touches || row[x * image.format.components] == zero;
      }
    });
  });
  return touches;
}
} // namespace

void
DiscountFadedRim(const Subject & subject, Sample & sample, const Execution & execution)
{
  std::vector<std::uint8_t> onRim(sample.Count());
  ForEachVoxelAt(subject,
                 sample.offsets,
                 { ReadsImages, Reach(subject.grid, 1) },
                 execution,
                 [&](const Piece & piece, std::int64_t i, const Index & voxel, int) {
                   onRim[i] = TouchesZero(piece.images[0], voxel, subject.grid) ? 1 : 0;
                 });
  std::vector<float> inner;
  std::vector<float> rim;
  for (std::int64_t i = 0; i < sample.Count(); ++i)
  {
    (onRim[i] != 0 ? rim : inner).push_back(sample.intensities[i]);
  }
  if (inner.size() <= rim.size())
  {
    return;
  }

  const float darkest = Quantile(inner, 0.005);
  const auto below = [&](float share) {
    return std::count_if(rim.begin(), rim.end(), [&](float value) { return value > 0 && value < share * darkest; });
  };
  // A fade runs evenly down to zero. A thin tissue that lies only at the rim does not.
  const std::int64_t dark = below(1);
  if (3 * dark <= rim.size() || 8 * below(0.125F) < dark || 8 * (dark - below(0.5F)) < dark)
  {
    return;
  }
  for (std::int64_t i = 0; i < sample.Count(); ++i)
  {
    sample.weights[i] *= onRim[i] != 0 && sample.intensities[i] < darkest ? 1e-6 : 1;
  }
}
} // namespace voxclass
