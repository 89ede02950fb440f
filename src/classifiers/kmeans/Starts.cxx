#include "classifiers/kmeans/Clustering.h"
#include "core/Random.h"
#include "voxclass/Error.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

namespace voxclass
{
namespace
{
void
ReadVoxel(const BlockView & features, std::int64_t voxel, std::vector<float> & point)
{
  point.resize(features.columns);
  for (int column = 0; column < features.columns; ++column)
  {
    point[column] = features[column][voxel];
  }
}

/** Adds centres up to `count`: at random, or by greedy k-means++ (Arthur and Vassilvitskii 2007). */
std::vector<float>
Start(const TrainingSet & set,
      const Distance & distance,
      std::vector<float> centres,
      int count,
      bool spread,
      std::uint64_t seed)
{
  const BlockView & features = set.features;
  const Block costs(2, features.count);
  std::vector<double> chances(features.count);
  std::vector<float> point;
  std::uint64_t draws = 0;
  while (centres.size() < count * features.columns)
  {
    const bool byCost = spread && !centres.empty();
    std::fill_n(costs[0], features.count, 1.0F);
    if (byCost)
    {
      distance.Nearest(features, centres, nullptr, costs[0]);
    }
    double total = 0;
    for (std::int64_t i = 0; i < features.count; ++i)
    {
      chances[i] = total += set.weights[i] * costs[0][i];
    }

    std::vector<float> best;
    double least = 0;
    for (int trial = 0; trial < (byCost ? 2 + static_cast<int>(std::log(count)) : 1); ++trial)
    {
      ReadVoxel(features,
                std::upper_bound(chances.begin(), chances.end() - 1, HashShare(draws++, seed) * total) -
                  chances.begin(),
                point);
      distance.Costs(features, point.data(), costs[1]);
      std::transform(
        costs[0], costs[0] + features.count, costs[1], costs[1], [](float a, float b) { return std::min(a, b); });
      const double objective = std::transform_reduce(set.weights.begin(), set.weights.end(), costs[1], 0.0);
      if (trial == 0 || objective < least)
      {
        least = objective;
        best = point;
      }
    }
    centres.insert(centres.end(), best.begin(), best.end());
  }
  return centres;
}
} // namespace

int
CountDistinct(const BlockView & features, int enough)
{
  std::set<std::vector<float>> seen;
  std::vector<float> point;
  for (std::int64_t i = 0; i < features.count && seen.size() < enough; ++i)
  {
    ReadVoxel(features, i, point);
    seen.insert(point);
  }
  return static_cast<int>(seen.size());
}

void
RequireDistinct(const BlockView & features, int count)
{
  if (const int distinct = CountDistinct(features, count); distinct < count)
  {
    throw Error("The voxels to fit on have only ",
                distinct,
                " distinct values, too few for ",
                count,
                " clusters: ask for fewer classes.");
  }
}

TrainingSet
Resample(const TrainingSet & set, std::int64_t count, std::uint64_t seed)
{
  const double step = std::reduce(set.weights.begin(), set.weights.end()) / count;
  std::vector<std::int64_t> voxels;
  double next = HashShare(0, seed) * step;
  double reached = 0;
  for (std::int64_t i = 0; i < set.features.count; ++i)
  {
    reached += set.weights[i];
    while (next < reached)
    {
      voxels.push_back(i);
      next = (voxels.size() + HashShare(voxels.size(), seed)) * step;
    }
  }
  TrainingSet drawn = set.Subset(voxels);
  drawn.weights.assign(voxels.size(), step);
  return drawn;
}

Clustering
Cluster(const TrainingSet & set,
        const Distance & distance,
        int count,
        const Recipe & recipe,
        const Execution & execution)
{
  RequireDistinct(set.features, count);
  const bool onALine = set.features.columns == 1 && set.ClassCount() == 0 && distance.metric != Metric::Minkowski;
  if (auto centres = onALine ? OptimalCentres(set, distance.metric, count) : std::vector<float>{}; !centres.empty())
  {
    return Assign(set, distance, std::move(centres));
  }

  // A sample's centres are off by more than its last few restless voxels would move them.
  const double restless = set.weights.front() > 1 ? 2e-4 : 0;
  std::vector<float> seeded;
  for (const auto & members : set.Members())
  {
    for (const float coordinate : CentreOf(set, distance, members))
    {
      seeded.push_back(coordinate);
    }
  }
  if (set.ClassCount() == count)
  {
    return Refine(set, distance, seeded, restless);
  }

  // The starts run on a small sample, are compared on the whole one, and only the best go on.
  const std::int64_t smallCount = std::max(4096, 512 * count);
  const TrainingSet drawn =
    set.features.count > 2 * smallCount ? Resample(set, smallCount, recipe.seed) : TrainingSet{};
  const TrainingSet & few = CountDistinct(drawn.features, count) == count ? drawn : set;
  std::vector<std::pair<double, std::vector<float>>> starts(recipe.restarts);
  execution.Stage(0, 0.5).ForEach(recipe.restarts, [&](std::int64_t restart, int) {
    const auto start =
      Start(few, distance, seeded, count, recipe.initialization != Initialization::Random, Hash(restart, recipe.seed));
    Clustering found = Assign(set, distance, Refine(few, distance, start, 2e-3).centres);
    starts[restart] = { found.objective, std::move(found.centres) };
  });
  std::sort(starts.begin(), starts.end());
  std::vector<Clustering> finals(std::min(recipe.restarts, 2));
  execution.Stage(0.5, 1).ForEach(
    finals.size(), [&](std::int64_t i, int) { finals[i] = Refine(set, distance, starts[i].second, restless); });
  return std::move(*std::min_element(
    finals.begin(), finals.end(), [](const auto & a, const auto & b) { return a.objective < b.objective; }));
}
} // namespace voxclass
