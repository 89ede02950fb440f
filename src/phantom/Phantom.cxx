#include "voxclass/Phantom.h"

#include "phantom/Anatomy.h"
#include "voxclass/Error.h"

#include <algorithm>
#include <cmath>

namespace voxclass
{
namespace
{
using phantom::Vector;

constexpr double FieldOfView = 192;
constexpr std::int64_t SmallestSize = 16;
constexpr std::int64_t LargestSize = 4096;

/** The height of the 2D phantom: it cuts the ventricles and the deep grey matter. */
constexpr double SliceHeight = 20;

struct Contrast
{
  std::array<float, 3> brain;
  float bone;
  float scalp;
};
constexpr std::array<Contrast, 3> Contrasts{
  { { { 250, 650, 900 }, 80, 1100 }, { { 1000, 520, 360 }, 60, 450 }, { { 1000, 880, 720 }, 90, 800 } }
};

/** A slope along `direction` plus a bright centre, between -1 and 1. */
float
Shading(const Vector & point, const Vector & direction)
{
  const Vector unit{ point[0] / 72, point[1] / 88, point[2] / 80 };
  const float along = unit[0] * direction[0] + unit[1] * direction[1] + unit[2] * direction[2];
  const float radiusSquared = unit[0] * unit[0] + unit[1] * unit[1] + unit[2] * unit[2];
  const float level = along + 0.3F * (0.5F - radiusSquared);
  return std::sin(1.4F * std::clamp(level, -1.1F, 1.1F));
}

/** The magnitude of a signal after complex Gaussian noise. */
float
Rician(float signal, float sigma, phantom::Draws & draws)
{
  const float radius = sigma * std::sqrt(-2 * std::log(draws.Uniform()));
  const float cosine = std::cos(6.2831853F * draws.Uniform());
  return std::sqrt(std::max(signal * signal + radius * (radius + 2 * signal * cosine), 0.F));
}

bool
IsPaintedSlice(const Grid & grid, std::int64_t z)
{
  const auto cuts = [&](double height) { return z == std::llround(grid.ToIndex({ 0, 0, height })[2]); };
  return grid.dimension == 2 || cuts(SliceHeight - 22) || cuts(SliceHeight + 2) || cuts(SliceHeight + 26);
}

/** One wavy stroke from ear to ear and one along each ventricle. */
bool
IsOnStroke(const Vector & point, const Grid & grid)
{
  const double across = std::abs(point[1] - 10 - 14 * std::sin(point[0] / 22));
  const double along = std::abs(std::abs(point[0]) - 8 - 0.008 * point[1] * point[1]);
  return across < std::max(1.5, grid.spacing[1]) || along < std::max(1.5, grid.spacing[0]);
}
} // namespace

Grid
PhantomGrid(const PhantomOptions & options)
{
  if (std::isnan(options.noise) || options.noise < 0 || options.noise > 1)
  {
    throw UsageError(
      "The phantom's noise is a share of the brightest tissue: give 0 to 1, such as 0.03, not ", options.noise, ".");
  }
  if (std::isnan(options.bias) || options.bias < 0 || options.bias >= 1)
  {
    throw UsageError(
      "The phantom's bias is a share of the signal: give 0 or more and under 1, such as 0.2, not ", options.bias, ".");
  }
  Grid grid;
  grid.dimension = options.size[2] == 1 ? 2 : 3;
  grid.extent.end = options.size;
  for (int axis = 0; axis < grid.dimension; ++axis)
  {
    if (options.size[axis] < SmallestSize || options.size[axis] > LargestSize)
    {
      throw UsageError("The phantom's size must be ",
                       SmallestSize,
                       " to ",
                       LargestSize,
                       " voxels along each axis, not ",
                       options.size[axis],
                       ".");
    }
    grid.spacing[axis] = FieldOfView / options.size[axis];
    grid.origin[axis] = (grid.spacing[axis] - FieldOfView) / 2;
  }
  return grid;
}

Phantom
MakePhantom(const PhantomOptions & options, const Execution & execution)
{
  return MakePhantom(options, PhantomGrid(options).extent, execution);
}

Phantom
MakePhantom(const PhantomOptions & options, const Box & box, const Execution & execution)
{
  const Grid grid = PhantomGrid(options);
  const auto allocate = [&](Scalar scalar) { return Volume::Allocate(box, { scalar }); };
  Phantom result{ grid,
                  allocate(Scalar::Int16),
                  allocate(Scalar::Int16),
                  allocate(Scalar::Int16),
                  allocate(Scalar::UInt8),
                  allocate(Scalar::UInt8),
                  allocate(Scalar::UInt8) };
  const phantom::Anatomy anatomy(std::pow(grid.VoxelVolume(), 1.0 / grid.dimension), options.seed);
  phantom::Draws coil(options.seed, ~std::uint64_t{ 1 });
  const Vector slope = coil.Direction();

  execution.ForEach(box.Size(2), [&](std::int64_t slice, int) {
    Index index{ box.begin[0], box.begin[1], box.begin[2] + slice };
    const std::array images{ result.t1.At<std::int16_t>(index),
                             result.t2.At<std::int16_t>(index),
                             result.pd.At<std::int16_t>(index) };
    auto * truth = result.truth.At<std::uint8_t>(index);
    auto * mask = result.mask.At<std::uint8_t>(index);
    auto * scribbles = result.scribbles.At<std::uint8_t>(index);
    const bool painted = IsPaintedSlice(grid, index[2]);
    const auto coordinate = [&](int axis) {
      return static_cast<float>(axis < grid.dimension ? grid.origin[axis] + index[axis] * grid.spacing[axis]
                                                      : SliceHeight);
    };
    std::int64_t at = 0;
    for (index[1] = box.begin[1]; index[1] < box.end[1]; ++index[1])
    {
      for (index[0] = box.begin[0]; index[0] < box.end[0]; ++index[0], ++at)
      {
        const Vector point{ coordinate(0), coordinate(1), coordinate(2) };
        const phantom::Tissues tissues = anatomy.At(point);
        const auto & shares = tissues.brain;
        const auto largest = std::max_element(shares.begin(), shares.end());
        mask[at] = tissues.intracranial ? 1 : 0;
        truth[at] = mask[at] * (1 + (largest - shares.begin()));
        scribbles[at] = painted && *largest > 0.9F && IsOnStroke(point, grid) ? truth[at] : 0;
        if (!tissues.intracranial && !options.skull)
        {
          images[0][at] = images[1][at] = images[2][at] = 0;
          continue;
        }
        const float gain = 1 + options.bias * Shading(point, slope);
        phantom::Draws draws(options.seed, grid.extent.Offset(index));
        for (std::size_t image = 0; image < images.size(); ++image)
        {
          const auto & [brain, bone, scalp] = Contrasts[image];
          const float signal = shares[0] * brain[0] + shares[1] * brain[1] + shares[2] * brain[2] +
                               tissues.bone * bone + tissues.scalp * scalp;
          const float value = Rician(gain * signal, options.noise * std::max(brain[0], brain[2]), draws);
          images[image][at] = static_cast<std::int16_t>(std::max(value + 0.5F, 1.F));
        }
      }
    }
  });
  return result;
}
} // namespace voxclass
