#include "tuning/Prevalence.h"

#include "classifiers/CrossValidation.h"
#include "simd/Columns.h"
#include "simd/Sums.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace voxclass
{
namespace
{
/** The Parzen density of `points` at each query, up to a constant. */
std::vector<double>
Densities(const BlockView & points, const BlockView & queries)
{
  // A quarter of the image's spread: wide enough to bridge the mixed voxels between strokes drawn in pure tissue.
  const float variance = 0.0625F * points.columns;
  const auto rows = ToRows(points);
  const Block room(3, queries.count);
  Fill(room, 0);
  std::fill_n(room[2], queries.count, 1.0F / points.count);
  for (std::int64_t i = 0; i < points.count; ++i)
  {
    SquaredDistance(queries, &rows[i * points.columns], 0.5F / variance, 0, room[0]);
    DivideByExponential(room[2], room[0], queries.count, room[0]);
    AddScaled(room[0], 1, queries.count, room[1]);
  }
  return { room[1], room[1] + queries.count };
}
} // namespace

std::vector<double>
EstimatePrevalence(const Classifier & classifier,
                   const std::vector<double> & fitted,
                   const BlockView & image,
                   const std::vector<double> & least)
{
  const auto classes = static_cast<int>(fitted.size());
  const Block posteriors(classes, image.count);
  std::vector<std::int32_t> winners(WholePackets(image.count));
  classifier.Predict({ Block::CopyOf(image), {}, winners.data(), posteriors });
  const Block evidence(classes, image.count);
  Fill(evidence, 0);
  AddLogPriors(posteriors, evidence);

  std::vector<double> shares = fitted;
  for (int step = 0; step < 30; ++step)
  {
    for (int c = 0; c < classes; ++c)
    {
      ShiftAndScale(evidence[c], static_cast<float>(std::log(fitted[c] / shares[c])), 1, image.count, posteriors[c]);
    }
    Softmax(posteriors);
    for (int c = 0; c < classes; ++c)
    {
      shares[c] = std::max(least[c], (std::reduce(posteriors[c], posteriors[c] + image.count, 0.0) + 1) / image.count);
    }
    const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
    for (double & share : shares)
    {
      share /= total;
    }
  }
  return shares;
}

double
UnexplainedShare(const TrainingSet & set, const BlockView & image)
{
  std::array<std::vector<std::int64_t>, 2> halves;
  for (std::int64_t i = 0; i < image.count; ++i)
  {
    halves[i % 2].push_back(i);
  }
  if (halves[1].empty())
  {
    return 0;
  }
  const Block queries = Block::Gather(image, SpreadEvenly(halves[0], 1000, 0));
  const auto everywhere = Densities(Block::Gather(image, SpreadEvenly(halves[1], 500, 1)), queries);
  std::vector<bool> explained(queries.count);
  for (const auto & members : set.Members())
  {
    const auto own = Densities(Block::Gather(set.features, SpreadEvenly(members, 500, 2)), queries);
    for (std::int64_t i = 0; i < queries.count; ++i)
    {
      explained[i] = explained[i] || 4 * own[i] >= everywhere[i];
    }
  }
  return std::count(explained.begin(), explained.end(), false) / static_cast<double>(queries.count);
}
} // namespace voxclass
