#include "evaluation/SurfaceDistance.h"
#include "classifiers/points/KdTree.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>

namespace voxclass
{
namespace
{
using Position = std::array<float, 3>;

/** Along the grid's own axes, which are perpendicular. */
Position
PositionOf(std::int64_t offset, const Grid & grid)
{
  const Index voxel = IndexAt({ {}, { grid.extent.Size(0), grid.extent.Size(1), grid.extent.Size(2) } }, offset);
  return { static_cast<float>(voxel[0] * grid.spacing[0]),
           static_cast<float>(voxel[1] * grid.spacing[1]),
           static_cast<float>(voxel[2] * grid.spacing[2]) };
}

/** Unlike a distance map, a tree costs no more for the space between the voxels, as with hundreds of scattered labels.
 */
KdTree
TreeOf(const VoxelSet & voxels, const Grid & grid)
{
  Points points{ 3, {}, std::vector<std::int32_t>(voxels.size()), std::vector<float>(voxels.size(), 1) };
  for (const std::int64_t voxel : voxels)
  {
    for (const float coordinate : PositionOf(voxel, grid))
    {
      points.rows.push_back(coordinate);
    }
  }
  constexpr int leafSize = 64;
  return { points, leafSize, KdTree::Cells::Leaves };
}

float
SquaredGap(const KdTree & tree, int node, const Position & query)
{
  const float * bounds = tree.Bounds(node);
  float sum = 0;
  for (int axis = 0; axis < 3; ++axis)
  {
    const float gap = query[axis] - std::clamp(query[axis], bounds[2 * axis], bounds[2 * axis + 1]);
    sum += gap * gap;
  }
  return sum;
}

/** The squared distance to the nearest point below `node`, unless `best` is less. */
float
Nearest(const KdTree & tree, int node, const Position & query, float best)
{
  if (node >= tree.FirstLeaf())
  {
    for (int point = tree.Begin(node); point < tree.End(node); ++point)
    {
      const float * row = tree.Sorted().Row(point);
      const float x = row[0] - query[0], y = row[1] - query[1], z = row[2] - query[2];
      best = std::min(best, x * x + y * y + z * z);
    }
    return best;
  }
  const std::array gaps{ SquaredGap(tree, 2 * node, query), SquaredGap(tree, 2 * node + 1, query) };
  const int nearer = gaps[1] < gaps[0] ? 1 : 0;
  for (const int child : { nearer, 1 - nearer })
  {
    best = gaps[child] < best ? Nearest(tree, 2 * node + child, query, best) : best;
  }
  return best;
}

} // namespace

double
DistancePercentile(const VoxelSet & from, const VoxelSet & to, const Grid & grid, double share)
{
  VoxelSet apart;
  std::set_difference(from.begin(), from.end(), to.begin(), to.end(), std::back_inserter(apart));
  const double rank = share * (from.size() - 1);
  if (std::ceil(rank) < from.size() - apart.size())
  {
    return 0;
  }
  const KdTree tree = TreeOf(to, grid);
  std::vector<float> distances(from.size(), 0.F);
  std::transform(apart.begin(), apart.end(), distances.begin(), [&](std::int64_t voxel) {
    return std::sqrt(Nearest(tree, 1, PositionOf(voxel, grid), std::numeric_limits<float>::max()));
  });
  const auto lower = distances.begin() + static_cast<std::ptrdiff_t>(rank);
  std::nth_element(distances.begin(), lower, distances.end());
  const double upper = lower + 1 == distances.end() ? *lower : *std::min_element(lower + 1, distances.end());
  return *lower + (rank - std::floor(rank)) * (upper - *lower);
}
} // namespace voxclass
