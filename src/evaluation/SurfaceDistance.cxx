#include "evaluation/SurfaceDistance.h"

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
  const std::int64_t row = offset / grid.extent.Size(0), slice = row / grid.extent.Size(1);
  return { static_cast<float>(offset % grid.extent.Size(0) * grid.spacing[0]),
           static_cast<float>(row % grid.extent.Size(1) * grid.spacing[1]),
           static_cast<float>(slice * grid.spacing[2]) };
}

/** A k-d tree with a tight box per node. Unlike a distance map, its cost does not grow with the space between the
 * voxels, which matters for hundreds of scattered labels. */
class NearestVoxel
{
public:
  NearestVoxel(const VoxelSet & voxels, const Grid & grid)
    : m_Bounds(4 * voxels.size() / LeafSize + 2)
  {
    m_Points.reserve(voxels.size());
    for (const std::int64_t voxel : voxels)
    {
      m_Points.push_back(PositionOf(voxel, grid));
    }
    Build(1, 0, m_Points.size());
  }

  float
  Distance(const Position & query) const
  {
    float best = std::numeric_limits<float>::max();
    Search(1, 0, m_Points.size(), query, best);
    return std::sqrt(best);
  }

private:
  static constexpr std::size_t LeafSize = 64;

  struct Bounds
  {
    Position low;
    Position high;

    float
    SquaredDistance(const Position & query) const
    {
      float sum = 0;
      for (int axis = 0; axis < 3; ++axis)
      {
        const float gap = std::max(std::max(low[axis] - query[axis], query[axis] - high[axis]), 0.F);
        sum += gap * gap;
      }
      return sum;
    }
  };

  void
  Build(std::size_t node, std::size_t begin, std::size_t end)
  {
    Bounds bounds{ m_Points[begin], m_Points[begin] };
    for (std::size_t point = begin; point < end; ++point)
    {
      for (int axis = 0; axis < 3; ++axis)
      {
        bounds.low[axis] = std::min(bounds.low[axis], m_Points[point][axis]);
        bounds.high[axis] = std::max(bounds.high[axis], m_Points[point][axis]);
      }
    }
    m_Bounds[node] = bounds;
    if (end - begin <= LeafSize)
    {
      return;
    }
    const Position sides{ bounds.high[0] - bounds.low[0],
                          bounds.high[1] - bounds.low[1],
                          bounds.high[2] - bounds.low[2] };
    const auto axis = std::max_element(sides.begin(), sides.end()) - sides.begin();
    const std::size_t middle = (begin + end) / 2;
    std::nth_element(m_Points.data() + begin,
                     m_Points.data() + middle,
                     m_Points.data() + end,
                     [axis](const Position & a, const Position & b) { return a[axis] < b[axis]; });
    Build(2 * node, begin, middle);
    Build(2 * node + 1, middle, end);
  }

  void
  Search(std::size_t node, std::size_t begin, std::size_t end, const Position & query, float & best) const
  {
    if (end - begin <= LeafSize)
    {
      for (std::size_t point = begin; point < end; ++point)
      {
        const float x = m_Points[point][0] - query[0], y = m_Points[point][1] - query[1],
                    z = m_Points[point][2] - query[2];
        best = std::min(best, x * x + y * y + z * z);
      }
      return;
    }
    const std::array<std::size_t, 3> cuts{ begin, (begin + end) / 2, end };
    const std::array gaps{ m_Bounds[2 * node].SquaredDistance(query), m_Bounds[2 * node + 1].SquaredDistance(query) };
    const int nearer = gaps[1] < gaps[0] ? 1 : 0;
    for (const int child : { nearer, 1 - nearer })
    {
      if (gaps[child] < best)
      {
        Search(2 * node + child, cuts[child], cuts[child + 1], query, best);
      }
    }
  }

  std::vector<Position> m_Points;

  /** The children of node n are 2n and 2n + 1. */
  std::vector<Bounds> m_Bounds;
};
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
  const NearestVoxel nearest(to, grid);
  std::vector<float> distances(from.size(), 0.F);
  std::transform(apart.begin(), apart.end(), distances.begin(), [&](std::int64_t voxel) {
    return nearest.Distance(PositionOf(voxel, grid));
  });
  const auto lower = distances.begin() + static_cast<std::ptrdiff_t>(rank);
  std::nth_element(distances.begin(), lower, distances.end());
  const double upper = lower + 1 == distances.end() ? *lower : *std::min_element(lower + 1, distances.end());
  return *lower + (rank - std::floor(rank)) * (upper - *lower);
}
} // namespace voxclass
