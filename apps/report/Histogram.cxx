#include "report/Histogram.h"

#include <algorithm>
#include <cmath>

namespace voxclass::report
{
namespace
{
constexpr int Bins = 90;
constexpr int CurvePoints = 200;

/** The column that holds a channel's intensity, plain or denoised, if the model has one. */
std::optional<int>
IntensityColumn(const ModelInfo & model, int channel)
{
  const auto columns = model.Columns();
  for (const Feature::Kind kind : { Feature::Kind::Intensity, Feature::Kind::Denoised })
  {
    const auto found =
      std::find(columns.begin(), columns.end(), ColumnNames({ { kind } }, model.dimension, model.channels, 0)[channel]);
    if (found != columns.end() && !model.clustersRegions)
    {
      return found - columns.begin();
    }
  }
  return {};
}

/** The model's Gaussians in the image's units. A regression over the sample, which has both, undoes the normalisation,
 * and its residual is the noise that denoising removed. */
std::vector<DensityComponent>
ModelGaussians(const Model & model, const Intensities & intensities, int channel, int column)
{
  Spread feature, image, sum;
  const std::size_t columns = model.Info().Columns().size();
  for (std::size_t row = 0; row < intensities.SampleValues().size(); ++row)
  {
    const double x = intensities.Sample().rows[row * columns + column],
                 y = intensities.SampleValues()[row].corrected[channel];
    feature.Add(x);
    image.Add(y);
    sum.Add(x + y);
  }
  const auto variance = [](const Spread & spread) { return std::pow(spread.Deviation(), 2); };
  const double slope = (variance(sum) - variance(feature) - variance(image)) / 2 / variance(feature);
  const double noise = std::sqrt(std::max(variance(image) - slope * slope * variance(feature), 0.0));
  std::vector<DensityComponent> gaussians = model.Components(column);
  for (DensityComponent & gaussian : gaussians)
  {
    gaussian.mean = image.Mean() + slope * (gaussian.mean - feature.Mean());
    gaussian.deviation = std::hypot(slope * gaussian.deviation, noise);
  }
  return gaussians;
}

/** One at each voxel of the sample, with Silverman's bandwidth for its class. */
std::vector<DensityComponent>
KernelGaussians(const ModelInfo & model, const Intensities & intensities, int channel)
{
  const auto numbers = SampleClasses(model, intensities);
  std::vector<Spread> spreads(model.classes.size());
  std::vector<DensityComponent> gaussians;
  for (std::size_t row = 0; row < numbers.size(); ++row)
  {
    if (numbers[row] != 0)
    {
      gaussians.push_back({ numbers[row] - 1, 0, intensities.SampleValues()[row].corrected[channel], 0 });
      spreads[numbers[row] - 1].Add(gaussians.back().mean);
    }
  }
  for (DensityComponent & gaussian : gaussians)
  {
    const Spread & own = spreads[gaussian.position];
    gaussian.weight = 1 / own.count;
    gaussian.deviation = 1.06 * own.Deviation() * std::pow(own.count, -0.2);
  }
  return gaussians;
}

/** Adds a Gaussian, times `scale`, to a curve that is empty or has all its points. */
void
AddToCurve(const DensityComponent & gaussian, double scale, const Range & range, std::vector<float> & curve)
{
  curve.resize(CurvePoints);
  const double height = scale * gaussian.weight / (gaussian.deviation * 2.5066282746);
  for (int point = 0; point < CurvePoints; ++point)
  {
    const double z =
      (range.low + (range.high - range.low) * point / (CurvePoints - 1) - gaussian.mean) / gaussian.deviation;
    curve[point] += std::abs(z) < 5 ? height * std::exp(-z * z / 2) : 0;
  }
}
} // namespace

std::vector<ClassNumber>
SampleClasses(const ModelInfo & model, const Intensities & intensities)
{
  const std::vector<Label> & labels = intensities.Sample().labels;
  std::vector<ClassNumber> numbers;
  for (const VoxelValues & values : intensities.SampleValues())
  {
    const auto trained = std::find_if(model.classes.begin(), model.classes.end(), [&](const ClassInfo & info) {
      return !labels.empty() && info.label == labels[numbers.size()];
    });
    numbers.push_back(trained == model.classes.end() ? values.number : trained - model.classes.begin() + 1);
  }
  return numbers;
}

Histogram
MakeHistogram(int channel, const Model & model, const Intensities & intensities, const Statistics & statistics)
{
  const auto groups = intensities.PerClass(channel, true);
  const Range central = CentralRange(groups, 0.004);
  double width = 1.08 * (central.high - central.low) / Bins;
  double low = central.low - 0.04 * (central.high - central.low);
  int bins = Bins;
  const auto whole = [](const std::vector<float> & values) {
    return std::all_of(values.begin(), values.end(), [](float value) { return value == std::floor(value); });
  };
  if (std::all_of(groups.begin(), groups.end(), whole))
  {
    // Bins that held unequal numbers of integers would draw a comb.
    const double rounded = std::max(1.0, std::round(width));
    bins = static_cast<int>(std::ceil(Bins * width / rounded)) + 1;
    low = std::floor(low + 0.5) - 0.5;
    width = rounded;
  }

  Histogram histogram;
  histogram.range = { low, low + bins * width };
  std::vector<double> percents;
  for (std::size_t position = 0; position < groups.size(); ++position)
  {
    const double percent = percents.emplace_back(100 * statistics.Share(position));
    std::vector<float> & bars = histogram.bars.emplace_back(bins);
    for (const float value : groups[position])
    {
      const double bin = (value - low) / width;
      if (bin >= 0 && bin < bins)
      {
        bars[static_cast<int>(bin)] += percent / groups[position].size();
      }
    }
  }

  const Method method = model.Info().method;
  const auto column = IntensityColumn(model.Info(), channel);
  histogram.gaussian = column && (method == Method::KMeans || method == Method::Bayes || method == Method::Mixture);
  histogram.curves.resize(groups.size());
  for (const DensityComponent & gaussian : histogram.gaussian ? ModelGaussians(model, intensities, channel, *column)
                                                              : KernelGaussians(model.Info(), intensities, channel))
  {
    if (gaussian.deviation > 0)
    {
      AddToCurve(gaussian, percents[gaussian.position] * width, histogram.range, histogram.curves[gaussian.position]);
    }
  }
  return histogram;
}
} // namespace voxclass::report
