#include "features/Kernel.h"

#include "core/Limits.h"
#include "spatial/Denoiser.h"
#include "spatial/Neighbours.h"
#include "voxclass/Error.h"

#include <algorithm>
#include <cmath>

namespace voxclass
{
Kernel::Kernel(double sigma, double spacing, int radius, int derivative)
  : order(derivative)
{
  // Below a tenth of a voxel the kernels no longer change, but their weights would underflow.
  const double width = std::max(sigma / spacing, 0.1);
  const auto gaussian = [&](double distance) { return std::exp(-0.5 * distance * distance / (width * width)); };
  const auto moment = [&](int power) {
    double sum = power == 0 ? 1 : 0;
    for (int distance = 1; distance <= radius; ++distance)
    {
      sum += 2 * std::pow(distance, power) * gaussian(distance);
    }
    return sum;
  };
  const double mass = moment(0);
  const double second = moment(2);
  const double variance = second / mass;
  const double curvature = (moment(4) - variance * second) / 2;
  for (int distance = 1; distance <= radius; ++distance)
  {
    const double factors[] = { 1 / mass,
                               distance / (second * spacing),
                               (distance * distance - variance) / (curvature * spacing * spacing) };
    const double tap = factors[order] * gaussian(distance);
    taps.push_back(order == 0 && tap < 1e-12 ? 0.0F : static_cast<float>(tap));
  }
}

Index
KernelRadius(double sigma, const Grid & grid)
{
  const int most = grid.extent.Size(2) > 1 ? MostRadius3D : MostRadius2D;
  Index radius{};
  for (int axis = 0; axis < 3; ++axis)
  {
    if (grid.extent.Size(axis) == 1)
    {
      continue;
    }
    const double reach = std::round(4 * sigma / grid.spacing[axis]);
    if (!(reach <= most))
    {
      throw Error("A feature scale of ",
                  sigma,
                  " mm is too wide for voxels of ",
                  grid.spacing[axis],
                  " mm: use at most ",
                  most * grid.spacing[axis] / 4,
                  " mm, or correct the image's spacing.");
    }
    radius[axis] = std::max<std::int64_t>(1, static_cast<std::int64_t>(reach));
  }
  return radius;
}

Index
KernelReach(const FeatureList & features, const Grid & grid)
{
  double widest = 0;
  for (const Feature & feature : features)
  {
    widest = std::max(widest, feature.HasScale() ? feature.sigma : 0);
  }
  Index reach = widest > 0 ? KernelRadius(widest, grid) : Index{};
  if (std::find(features.begin(), features.end(), Feature{ Feature::Kind::Denoised }) != features.end())
  {
    for (int axis = 0; axis < 3; ++axis)
    {
      reach[axis] = std::max(reach[axis], Reach(grid, Denoiser::Radius)[axis]);
    }
  }
  return reach;
}
} // namespace voxclass
