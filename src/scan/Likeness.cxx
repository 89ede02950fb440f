#include "scan/Likeness.h"

#include "core/Arithmetic.h"
#include "core/Moments.h"
#include "scan/Statistics.h"
#include "spatial/Neighbours.h"
#include "voxclass/Error.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <iomanip>

namespace voxclass
{
namespace
{
constexpr const char * WayOut = ", or set adapt (--adapt) to on or off to apply the model all the same.";
constexpr double MostVoxelRatio = 5;
constexpr double AirInCT = -900;
constexpr double MetalInCT = 4000;
/** Brains differ by less in volume, and scans of one contrast by less in shape. docs/mri.md has the measurements. */
constexpr double MostVolumeRatio = 2.5;
constexpr double OtherShape = 0.35;
constexpr double ClearTrend = 0.15;
/** So alike that normalising is right, whatever else differs. */
constexpr double SameShape = 0.025;

double
Ratio(double a, double b)
{
  return std::max(a / b, b / a);
}

/** As 16 bits lie far above 8, and 8 below the darkest of 16. */
bool
Apart(const double * wanted, const double * found)
{
  const double width = wanted[1] - wanted[0];
  return found[0] > wanted[1] + width || found[1] < wanted[0] - 0.01 * width;
}

double
OutwardTrend(const Sample & sample, const std::vector<float> & values, float least)
{
  std::vector<float> rows;
  for (std::int64_t i = 0; i < sample.Count(); i += 4)
  {
    if (values[i] >= least)
    {
      const Index voxel = sample.Voxel(i);
      rows.insert(rows.end(), voxel.begin(), voxel.end());
      rows.push_back(values[i]);
    }
  }
  const Block points = Block::FromRows(rows, 4);
  const std::vector<double> weights(points.count, 1);
  const Moments places(points.Columns(0, 3), weights, Moments::Kind::Variances);
  for (std::int64_t i = 0; i < points.count; ++i)
  {
    double squares = 0;
    for (int axis = 0; axis < 3; ++axis)
    {
      squares += std::pow(points[axis][i] - places.mean[axis], 2) / std::max(places.Variance(axis), 1e-9);
    }
    points[2][i] = static_cast<float>(squares);
  }
  const Moments both(points.Columns(2, 2), weights, Moments::Kind::Covariances);
  return both.covariance[1] / std::sqrt(std::max(both.Variance(0) * both.Variance(1), 1e-60));
}

double
ShapeDifference(const Likeness & fitted, const Likeness & own, int channel)
{
  double squares = 0;
  for (int at = channel * Likeness::ShapePoints; at < (channel + 1) * Likeness::ShapePoints; ++at)
  {
    squares += std::pow(fitted.shapes[at] - own.shapes[at], 2);
  }
  return std::sqrt(squares / Likeness::ShapePoints);
}

void
RequireLikeAnatomy(const Likeness & fitted, const Likeness & own, int channel)
{
  if (Ratio(fitted.volume, own.volume) > MostVolumeRatio)
  {
    throw Error("This scan covers ",
                std::setprecision(2),
                own.volume / fitted.volume,
                " times as much as the model's, so its intensities cannot be normalised to those: crop, strip and mask "
                "both alike",
                WayOut);
  }
  const auto [lower, higher] = std::minmax(fitted.trends[channel], own.trends[channel]);
  if (ShapeDifference(fitted, own, channel) > OtherShape || (lower < -ClearTrend && higher > ClearTrend))
  {
    throw Error("The contrast of channel ",
                channel + 1,
                " is unlike that of the model's scan: give the same contrasts in the same order",
                WayOut);
  }
}
} // namespace

Likeness
MeasureLikeness(const Grid & grid, const Sample & sample)
{
  Likeness likeness;
  likeness.voxel = FinestSpacing(grid);
  for (int channel = 0; channel < sample.features.columns; ++channel)
  {
    std::vector<float> values(sample.features[channel], sample.features[channel] + sample.Count());
    likeness.ranges.insert(likeness.ranges.end(), { Quantile(values, 0.001), Quantile(values, 0.999) });
  }
  return likeness;
}

void
AddShape(const Grid & grid,
         const Sample & sample,
         const std::vector<float> & values,
         const std::vector<float> & foreground,
         Likeness & likeness)
{
  likeness.volume =
    std::max(likeness.volume, Total(sample.weights) * grid.VoxelVolume() * foreground.size() / sample.Count());
  likeness.trends.push_back(OutwardTrend(sample, values, foreground.front()));
  const auto [centre, spread] = PlaceIntensities(foreground);
  for (int point = 0; point < Likeness::ShapePoints; ++point)
  {
    const double mean = MeanBetween(foreground,
                                    std::max(0.01, 1.0 * point / Likeness::ShapePoints),
                                    std::min(0.98, (point + 1.0) / Likeness::ShapePoints));
    likeness.shapes.push_back(spread > 0 ? (mean - centre) / spread : 0);
  }
}

void
RequireLikeness(const Likeness & fitted, const Likeness & own, const ModelInfo & info)
{
  const bool hasScale = std::any_of(info.features.begin(), info.features.end(), std::mem_fn(&Feature::HasScale));
  if (fitted.strict && hasScale && Ratio(fitted.voxel, own.voxel) > MostVoxelRatio)
  {
    throw Error("The model's features were chosen for voxels of ",
                std::setprecision(3),
                fitted.voxel,
                " mm, but this image has ",
                own.voxel,
                " mm: correct its spacing",
                WayOut);
  }
  for (int channel = 0; channel < info.channels; ++channel)
  {
    const bool normalises = info.modality == Modality::MR;
    if (normalises && ShapeDifference(fitted, own, channel) <= SameShape)
    {
      continue;
    }
    const double * wanted = &fitted.ranges[2 * channel];
    const double * found = &own.ranges[2 * channel];
    const bool apart =
      normalises ? wanted[0] >= 0 && found[0] < AirInCT && found[1] < MetalInCT : fitted.strict && Apart(wanted, found);
    if (apart)
    {
      throw Error("Channel ",
                  channel + 1,
                  " has values from ",
                  found[0],
                  " to ",
                  found[1],
                  ", but the model was fitted to ",
                  wanted[0],
                  " to ",
                  wanted[1],
                  ": give an image of the same modality and scale",
                  WayOut);
    }
    if (normalises)
    {
      RequireLikeAnatomy(fitted, own, channel);
    }
  }
}
} // namespace voxclass
