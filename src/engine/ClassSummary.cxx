#include "engine/ClassSummary.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace voxclass
{
void
ClassSummary::Describe(ClassInfo & info) const
{
  info.prior = share;
  info.mean = mean;
  info.deviation = deviation;
}

std::vector<ClassSummary>
SummariseClasses(const Sample & sample, const std::vector<std::int32_t> & classes, int count)
{
  // Per class: the weight, the intensity, and each column's sum and sum of squares, measured from its first voxel.
  const BlockView features = sample.features;
  const int width = 2 + 2 * features.columns;
  std::vector<double> sums(static_cast<std::size_t>(count) * width);
  for (std::int64_t i = 0; i < features.count; ++i)
  {
    if (classes[i] < 0)
    {
      continue;
    }
    double * own = &sums[classes[i] * width];
    const double weight = sample.weights[i];
    own[0] += weight;
    own[1] += weight * sample.intensities[i];
    for (int column = 0; column < features.columns; ++column)
    {
      const double value = double{ features[column][i] } - features[column][0];
      own[2 + 2 * column] += weight * value;
      own[3 + 2 * column] += weight * value * value;
    }
  }

  double total = 0;
  for (int c = 0; c < count; ++c)
  {
    total += sums[c * width];
  }
  std::vector<ClassSummary> summaries(count);
  for (int c = 0; c < count; ++c)
  {
    const double * own = &sums[c * width];
    const auto average = [&](int place) { return own[0] > 0 ? own[place] / own[0] : 0; };
    summaries[c].share = own[0] / total;
    summaries[c].intensity = average(1);
    for (int column = 0; column < features.columns; ++column)
    {
      const double mean = average(2 + 2 * column);
      summaries[c].mean.push_back(mean + features[column][0]);
      summaries[c].deviation.push_back(std::sqrt(std::max(0.0, average(3 + 2 * column) - mean * mean)));
    }
  }
  return summaries;
}
} // namespace voxclass
