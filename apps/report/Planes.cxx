#include "report/Planes.h"

#include <algorithm>
#include <cmath>

namespace voxclass::report
{
namespace
{
/** The index axis that runs nearest to each of left, posterior and superior. */
std::array<int, 3>
NearestAxes(const Grid & grid)
{
  const auto alignment = [&](const std::array<int, 3> & axes) {
    return std::abs(grid.direction[0][axes[0]]) + std::abs(grid.direction[1][axes[1]]) +
           std::abs(grid.direction[2][axes[2]]);
  };
  std::array<int, 3> axes{ 0, 1, 2 }, best = axes;
  while (std::next_permutation(axes.begin(), axes.end()))
  {
    best = alignment(axes) > alignment(best) ? axes : best;
  }
  return best;
}
} // namespace

std::vector<Plane>
PlanesOf(const Grid & grid)
{
  if (grid.dimension == 2)
  {
    return { { "Image", { 0, 1, 2 }, { false, false }, "" } };
  }
  const auto [left, posterior, superior] = NearestAxes(grid);
  const bool toRight = grid.direction[0][left] < 0, toFront = grid.direction[1][posterior] < 0,
             toHead = grid.direction[2][superior] > 0;
  std::vector<Plane> planes{ { "Axial", { left, posterior, superior }, { toRight, toFront }, "RLAP" },
                             { "Coronal", { left, superior, posterior }, { toRight, toHead }, "RLSI" },
                             { "Sagittal", { posterior, superior, left }, { toFront, toHead }, "APSI" } };
  const auto flat = std::find_if(
    planes.begin(), planes.end(), [&](const Plane & plane) { return grid.extent.Size(plane.axes[2]) == 1; });
  return flat == planes.end() ? planes : std::vector{ *flat };
}

double
Obliquity(const Grid & grid)
{
  const auto axes = NearestAxes(grid);
  double cosine = 1;
  for (int row = 0; row < 3; ++row)
  {
    cosine = std::min(cosine, std::abs(grid.direction[row][axes[row]]));
  }
  return std::acos(cosine) * 45 / std::atan(1.0);
}
} // namespace voxclass::report
