#include "scan/Statistics.h"

#include "engine/Selection.h"
#include "scan/SampledVoxels.h"
#include "simd/Columns.h"
#include "spatial/Neighbours.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace voxclass
{
namespace
{
/** The second difference along every axis, which smooth anatomy hardly has, scaled so that white noise keeps its size.
 * Not a number at the image's border and on zeros, which are padding or clipped. */
float
Residual(const Volume & image, int component, const Index & voxel, const Grid & grid)
{
  const Index reach = Reach(grid, 1);
  const Box around = VoxelBox(voxel).Grown(reach);
  if (!grid.extent.Contains(around))
  {
    return NAN;
  }
  const auto factor = [&](int axis, std::int64_t index) {
    return reach[axis] == 0 ? 1 : (index == voxel[axis] ? -2 : 1) / std::sqrt(6.0);
  };
  double sum = 0;
  ForEachRow(around, [&](const Index & start) {
    std::array<double, 3> values{};
    image.ReadRow(start, around.Size(0), component, values.data());
    for (std::int64_t i = 0; i < around.Size(0); ++i)
    {
      sum += values[i] == 0 ? NAN : values[i] * factor(0, start[0] + i) * factor(1, start[1]) * factor(2, start[2]);
    }
  });
  return static_cast<float>(std::abs(sum));
}
} // namespace

float
Quantile(std::vector<float> & values, double share)
{
  const auto place = values.begin() + static_cast<std::ptrdiff_t>(share * (values.size() - 1));
  std::nth_element(values.begin(), place, values.end());
  return *place;
}

bool
AreMagnitudes(const BlockView & intensities)
{
  for (int channel = 0; channel < intensities.columns; ++channel)
  {
    std::vector<float> values(intensities[channel], intensities[channel] + intensities.count);
    if (Quantile(values, 0.01) < -0.05 * Quantile(values, 0.99))
    {
      return false;
    }
  }
  return true;
}

bool
IsColour(const Subject & subject)
{
  return std::any_of(
    subject.images.begin(), subject.images.end(), [](const auto & image) { return image->Format().colour; });
}

Modality
GuessModality(const Subject & subject, const BlockView & intensities, const Execution & execution)
{
  if (IsColour(subject))
  {
    return Modality::Other;
  }

  // The mask may hold only soft tissue, so air is looked for everywhere.
  Subject whole = subject;
  whole.mask = nullptr;
  const Sample sample = SampleMask(whole, {}, { { Feature{} }, 2000, 0 }, execution);
  const auto share = [&](float from, float to) {
    return std::count_if(sample.intensities.begin(),
                         sample.intensities.end(),
                         [&](float value) { return value >= from && value <= to; }) /
           static_cast<double>(sample.Count());
  };
  if (share(-1100, -800) > 0.01 && share(-150, 150) > 0.01 &&
      share(-1100, -800) + share(-150, 150) > 0.5 * share(-1500, LargestValue))
  {
    return Modality::CT;
  }
  return AreMagnitudes(intensities) ? Modality::MR : Modality::Other;
}

std::vector<float>
SortedForeground(std::vector<float> values)
{
  const float background = 0.1F * Quantile(values, 0.98);
  if (background > 0 && Quantile(values, 0.01) > -background)
  {
    values.erase(std::remove_if(values.begin(), values.end(), [&](float value) { return value < background; }),
                 values.end());
  }
  std::sort(values.begin(), values.end());
  return values;
}

double
MeanBetween(const std::vector<float> & sorted, double from, double to)
{
  const auto place = [&](double share) {
    return sorted.begin() + static_cast<std::ptrdiff_t>(share * (sorted.size() - 1));
  };
  return std::accumulate(place(from), place(to) + 1, 0.0) / (place(to) + 1 - place(from));
}

CentreAndSpread
PlaceIntensities(const std::vector<float> & sorted)
{
  return { MeanBetween(sorted, 0.35, 0.65), MeanBetween(sorted, 0.8, 0.98) - MeanBetween(sorted, 0.05, 0.25) };
}

std::vector<CentreAndSpread>
PlaceMask(const Subject & subject, const Execution & execution)
{
  // Whole numbers of voxels per plane add up to the same in any order.
  const Grid & grid = subject.grid;
  using Profiles = std::array<std::vector<std::int64_t>, 3>;
  Profiles empty;
  for (int axis = 0; axis < 3; ++axis)
  {
    empty[axis].resize(grid.extent.Size(axis));
  }
  std::vector<Profiles> profiles(execution.Workers(), empty);
  std::vector<Selection> selections(profiles.size());
  ForEachTile(subject, grid.extent, { ReadsMask }, execution, [&](const Piece & piece, const Box & tile, int worker) {
    selections[worker].SelectMasked(piece, tile);
    for (const Run & run : selections[worker].Runs())
    {
      const auto count = [&](int axis) { return &profiles[worker][axis][run.start[axis] - grid.extent.begin[axis]]; };
      std::for_each(count(0), count(0) + run.length, [](std::int64_t & voxels) { ++voxels; });
      *count(1) += run.length;
      *count(2) += run.length;
    }
  });

  std::array<double, 3> mean{};
  Point variance{};
  for (int axis = 0; axis < 3; ++axis)
  {
    std::array<double, 3> sums{};
    for (std::int64_t i = 0; i < grid.extent.Size(axis); ++i)
    {
      const auto voxels =
        std::accumulate(profiles.begin(), profiles.end(), std::int64_t{}, [&](std::int64_t sum, const Profiles & part) {
          return sum + part[axis][i];
        });
      for (int power = 0; power < 3; ++power)
      {
        sums[power] += voxels * std::pow(i, power);
      }
    }
    const double offset = sums[1] / std::max(sums[0], 1.0);
    mean[axis] = grid.extent.begin[axis] + offset;
    const double squares = std::max(sums[2] / std::max(sums[0], 1.0) - offset * offset, 0.0) + 1.0 / 12;
    for (int row = 0; row < 3; ++row)
    {
      variance[row] += std::pow(grid.direction[row][axis] * grid.spacing[axis], 2) * squares;
    }
  }
  const Point centre = grid.ToPoint(mean);
  return { { centre[0], std::sqrt(variance[0]) },
           { centre[1], std::sqrt(variance[1]) },
           { centre[2], std::sqrt(variance[2]) } };
}

std::vector<double>
EstimateNoise(const Subject & subject, const Sample & sample, const Execution & execution)
{
  std::vector<std::int64_t> offsets;
  for (std::int64_t i = 0; i < sample.Count(); i += 1 + sample.Count() / 8000)
  {
    offsets.push_back(sample.offsets[i]);
  }
  std::vector<std::vector<float>> residuals(subject.ChannelCount(), std::vector<float>(offsets.size()));
  ForEachVoxelAt(subject,
                 offsets,
                 { ReadsImages, Reach(subject.grid, 1) },
                 execution,
                 [&](const Piece & piece, std::int64_t i, const Index & voxel, int) {
                   ForEachChannel(piece.images, [&](const Volume & image, int component, int channel) {
                     residuals[channel][i] = Residual(image, component, voxel, subject.grid);
                   });
                 });
  std::vector<double> noise;
  for (auto & values : residuals)
  {
    values.erase(std::remove_if(values.begin(), values.end(), [](float value) { return !IsFinite(value); }),
                 values.end());
    constexpr double medianOfHalfNormal = 0.6745;
    noise.push_back(values.empty() ? 0 : Quantile(values, 0.5) / medianOfHalfNormal);
  }
  return noise;
}
} // namespace voxclass
