#include "tuning/Prevalence.h"

#include "classifiers/CrossValidation.h"
#include "core/Arithmetic.h"
#include "features/Scaler.h"
#include "scan/Statistics.h"
#include "simd/Columns.h"
#include "simd/Elementwise.h"
#include "voxclass/Error.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace voxclass
{
namespace
{
/** The Parzen density of `points` at each query, up to a constant. */
std::vector<float>
Densities(const BlockView & points, const BlockView & queries)
{
  // A quarter of the spread: wide enough to bridge the mixed voxels between strokes drawn in pure tissue.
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

/** The share of `image` that resembles no class. The image's density where a class lives bounds how common that class
 * can be; this is the share where the image is several times denser than all classes at those bounds. */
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
  const Block everywhere = Block::Gather(image, SpreadEvenly(halves[1], 1000, 1));
  std::vector<double> explained(queries.count);
  for (const auto & members : set.Members())
  {
    const Block own = Block::Gather(set.features, SpreadEvenly(members, 300, 2));
    auto bounds = Densities(everywhere, own);
    std::transform(bounds.begin(), bounds.end(), Densities(own, own).begin(), bounds.begin(), std::divides<>());
    const float bound = std::min(1.0F, Quantile(bounds, 0.5));
    const auto densities = Densities(own, queries);
    for (std::int64_t i = 0; i < queries.count; ++i)
    {
      explained[i] += bound * densities[i];
    }
  }
  const auto densities = Densities(everywhere, queries);
  double unexplained = 0;
  for (std::int64_t i = 0; i < queries.count; ++i)
  {
    unexplained += densities[i] >= 4 * explained[i] ? 1 : 0;
  }
  return unexplained / queries.count;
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
    shares = AsShares(shares);
  }
  return shares;
}

void
RequireResemblance(const TrainingSet & balanced, const Sample & everywhere, int columns, Label unlabelled)
{
  const BlockView labelled = balanced.features.Columns(0, columns);
  const BlockView image = everywhere.features.Columns(0, columns);
  // Either spread alone can be far too wide: the image's from air in CT, the classes' from a small bright lesion.
  const Moments ofClasses(labelled, balanced.weights, Moments::Kind::Variances);
  const Moments ofImage(image, everywhere.weights, Moments::Kind::Variances);
  std::vector<double> weights(columns);
  for (const int column : Scaler::Informative(ofImage, std::vector<double>(columns, 1)))
  {
    weights[column] = std::pow(ofClasses.Variance(column) / ofImage.Variance(column), 0.25);
  }
  if (Scaler::Informative(ofClasses, weights).empty())
  {
    return;
  }
  const Scaler scaler(labelled, balanced.weights, Scaling::Standard, weights);
  const double share =
    UnexplainedShare({ scaler.Scaled(labelled), {}, balanced.classes, balanced.priors }, scaler.Scaled(image));
  // Some of what is no class looks like one all the same, as scalp does like brain.
  if (share > 0.4)
  {
    throw Error("At least ",
                std::lround(100 * share),
                "% of the voxels resemble none of the training classes: paint the background as a class or mask it "
                "out, give --unlabelled none if 0 is a class, or give --unlabelled ",
                unlabelled,
                " to label them all the same.");
  }
}
} // namespace voxclass
