#include "report/Histogram.h"

#include <algorithm>
#include <cmath>

namespace voxclass::report
{
namespace
{
constexpr int Bins = 90;
constexpr int CurvePoints = 200;

/** The column that holds a channel's intensity, if the model has one. */
std::optional<std::size_t>
IntensityColumn(const ModelInfo & model, int channel)
{
  const auto columns = model.Columns();
  const std::string name = ColumnNames({ Feature{} }, model.dimension, model.channels, 0)[channel];
  const std::size_t column = std::find(columns.begin(), columns.end(), name) - columns.begin();
  return column < columns.size() && !model.clustersRegions ? std::optional(column) : std::nullopt;
}

/** The model's Gaussians, carried from its normalised units to the image's by the sample, which has both. */
std::vector<std::pair<double, double>>
Gaussians(const ModelInfo & model, const Intensities & intensities, int channel, std::size_t column)
{
  Spread feature, image;
  const std::size_t columns = model.Columns().size();
  for (std::size_t row = 0; row < intensities.SampleValues().size(); ++row)
  {
    feature.Add(intensities.Sample().rows[row * columns + column]);
    image.Add(intensities.SampleValues()[row].corrected[channel]);
  }
  const double scale = image.Deviation() / feature.Deviation();
  std::vector<std::pair<double, double>> gaussians;
  gaussians.reserve(model.classes.size());
  for (const ClassInfo & info : model.classes)
  {
    gaussians.emplace_back(image.Mean() + scale * (info.mean[column] - feature.Mean()), scale * info.deviation[column]);
  }
  return gaussians;
}

/** Gaussians of one sigma around the centres, together of this area. */
std::vector<float>
Curve(const std::vector<double> & centres, double sigma, double area, const Range & range)
{
  if (centres.empty() || !(sigma > 0))
  {
    return {};
  }
  std::vector<float> curve(CurvePoints);
  for (int point = 0; point < CurvePoints; ++point)
  {
    const double x = range.low + (range.high - range.low) * point / (CurvePoints - 1);
    double sum = 0;
    for (const double centre : centres)
    {
      const double z = (x - centre) / sigma;
      sum += std::abs(z) < 5 ? std::exp(-z * z / 2) : 0;
    }
    curve[point] = area * sum / (centres.size() * sigma * 2.5066282746);
  }
  return curve;
}

/** With Silverman's bandwidth. */
std::vector<float>
KernelCurve(const std::vector<double> & values, double area, const Range & range)
{
  Spread spread;
  for (const double value : values)
  {
    spread.Add(value);
  }
  return Curve(values, 1.06 * spread.Deviation() * std::pow(values.size(), -0.2), area, range);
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
MakeHistogram(int channel, const ModelInfo & model, const Intensities & intensities, const Statistics & statistics)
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
  const auto column = IntensityColumn(model, channel);
  histogram.gaussian =
    column && (model.method == Method::KMeans || model.method == Method::Bayes || model.method == Method::Mixture);
  const auto gaussians =
    histogram.gaussian ? Gaussians(model, intensities, channel, *column) : std::vector<std::pair<double, double>>{};
  std::vector<std::vector<double>> sampled(groups.size() + 1);
  const auto numbers = SampleClasses(model, intensities);
  for (std::size_t row = 0; row < numbers.size(); ++row)
  {
    sampled[numbers[row]].push_back(intensities.SampleValues()[row].corrected[channel]);
  }
  for (std::size_t position = 0; position < groups.size(); ++position)
  {
    const double percent = 100 * statistics.Share(position);
    std::vector<float> & bars = histogram.bars.emplace_back(bins);
    for (const float value : groups[position])
    {
      const double bin = (value - low) / width;
      if (bin >= 0 && bin < bins)
      {
        bars[static_cast<int>(bin)] += percent / groups[position].size();
      }
    }
    histogram.curves.push_back(
      histogram.gaussian
        ? Curve({ gaussians[position].first }, gaussians[position].second, percent * width, histogram.range)
        : KernelCurve(sampled[position + 1], percent * width, histogram.range));
  }
  return histogram;
}
} // namespace voxclass::report
