#include "tuning/Candidates.h"

#include "classifiers/GaussianBayes.h"
#include "classifiers/points/KNN.h"
#include "core/Moments.h"
#include "core/Names.h"
#include "spatial/Neighbours.h"
#include "tuning/BoostedTrees.h"
#include "voxclass/Error.h"

#include <algorithm>
#include <cmath>
#include <iomanip>

namespace voxclass
{
namespace
{
using Kind = Feature::Kind;

/** The lengths of the lists that stop just before a larger scale or the position. */
std::vector<std::size_t>
Rungs(const Recipe & recipe, const FeatureList & features)
{
  std::vector<std::size_t> rungs;
  for (std::size_t i = 1; recipe.features.empty() && i < features.size(); ++i)
  {
    if (features[i].kind == Kind::Smooth || features[i].kind == Kind::Position)
    {
      rungs.push_back(i);
    }
  }
  rungs.push_back(features.size());
  return rungs;
}

/** For each column, the spread between the classes over that within them, the largest being 1. */
std::vector<double>
Relevance(const TrainingSet & set, int columns)
{
  const Moments total(set.features.Columns(0, columns), set.weights, Moments::Kind::Variances);
  std::vector<double> ratios(columns);
  for (const auto & members : set.Members())
  {
    const TrainingSet part = set.Subset(members);
    const Moments own(part.features.Columns(0, columns), part.weights, Moments::Kind::Variances);
    for (int column = 0; column < columns; ++column)
    {
      ratios[column] += own.Variance(column) * own.weight / total.weight;
    }
  }
  // A class can also stand out by its spread alone, so no weight falls to nothing.
  for (int column = 0; column < columns; ++column)
  {
    ratios[column] = std::sqrt(0.1 + (total.Variance(column) - ratios[column]) /
                                       (ratios[column] + 1e-3 * total.Variance(column) + 1e-60));
  }
  const double largest = *std::max_element(ratios.begin(), ratios.end());
  for (double & ratio : ratios)
  {
    ratio = std::ceil(100 * ratio / largest) / 100;
  }
  return ratios;
}
} // namespace

FeatureList
FeaturesOnOffer(const Recipe & recipe, const Subject & subject, bool acrossSubjects)
{
  FeatureList features = CompleteFeatures(recipe.features.empty() ? FeatureList{ { Kind::Denoised } } : recipe.features,
                                          subject.landmarks.size());
  if (!recipe.features.empty())
  {
    return features;
  }
  if (!recipe.weights.empty())
  {
    throw UsageError("The method auto chooses its own features, which the weights cannot refer to: list the features "
                     "too, or leave the weights out.");
  }

  // Scales are multiples of the finest spacing, to two digits.

  const double voxel = ParseNumber(Text(std::setprecision(2), FinestSpacing(subject.grid)), "spacing");
  std::vector<FeatureList> groups{ { { Kind::Smooth, voxel }, { Kind::Gradient, voxel } },
                                   { { Kind::Smooth, 2 * voxel }, { Kind::Texture, 2 * voxel } },
                                   { { Kind::Smooth, 4 * voxel } } };
  if (subject.grid.extent.Size(2) == 1)
  {
    groups.push_back({ { Kind::Smooth, 8 * voxel } });
  }
  // Within one subject, position would only learn where the labels were drawn.
  if (acrossSubjects)
  {
    groups.push_back({ { Kind::Position } });
  }
  for (const FeatureList & group : groups)
  {
    if ((features.size() + group.size()) * subject.ChannelCount() <= 64)
    {
      features.insert(features.end(), group.begin(), group.end());
    }
  }
  return features;
}

int
ColumnsOf(const ModelInfo & info, std::size_t entries)
{
  return static_cast<int>(
    ColumnNames(
      { info.features.begin(), info.features.begin() + entries }, info.dimension, info.channels, info.landmarks)
      .size());
}

std::vector<Candidate>
ListCandidates(const Recipe & recipe,
               const ModelInfo & info,
               const std::vector<double> & weights,
               const TrainingSet & balanced)
{
  const auto rungs = Rungs(recipe, info.features);
  std::vector<Candidate> candidates;
  const auto add = [&](Method method, const std::string & variant, std::size_t rung, int handicap, auto make) {
    candidates.push_back({ method, variant, rungs[rung], weights, handicap + static_cast<int>(rung), make });
    std::fill(candidates.back().weights.begin() + ColumnsOf(info, rungs[rung]), candidates.back().weights.end(), 0);
  };

  for (std::size_t rung = 0; rung < rungs.size(); ++rung)
  {
    for (const Covariance covariance : { Covariance::Shared, Covariance::Full })
    {
      add(Method::Bayes,
          NameOf(covariance) + " covariance",
          rung,
          covariance == Covariance::Full ? 1 : 0,
          [covariance](const TrainingSet & set) { return MakeGaussianBayes(set, covariance); });
    }
  }

  // The search for neighbours is quick in few dimensions only.
  const std::size_t near = rungs.size() > 1 && ColumnsOf(info, rungs[1]) <= 4 ? 1 : 0;
  if (const int columns = ColumnsOf(info, rungs[near]); columns <= 4 && info.priorImages == 0)
  {
    const auto relevance = Relevance(balanced, columns);
    const int asked = recipe.neighbors.value_or(Automatic);
    for (const int neighbors : asked == Automatic ? std::vector{ 9, 31 } : std::vector{ asked })
    {
      add(Method::KNN,
          Text(neighbors, " neighbors"),
          near,
          5,
          [neighbors, votes = recipe.votes](const TrainingSet & set) {
            return MakeKNN(PointCloud::Of(set, {}), {}, neighbors, votes);
          });
      if (recipe.weights.empty())
      {
        std::copy(relevance.begin(), relevance.end(), candidates.back().weights.begin());
      }
    }
  }

  const BoostingOptions usual = BoostingFor(balanced.features.count, recipe.seed);
  for (const int shallower : { 2, 0 })
  {
    const BoostingOptions options{ usual.depth - shallower, usual.count, usual.seed };
    add(Method::Trees, Text("depth ", options.depth), rungs.size() - 1, 2, [options](const TrainingSet & set) {
      return MakeBoostedTrees(set, options);
    });
  }
  return candidates;
}
} // namespace voxclass
