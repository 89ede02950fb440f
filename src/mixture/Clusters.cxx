#include "mixture/Clusters.h"

#include "classifiers/kmeans/Clustering.h"
#include "simd/Elementwise.h"

#include <algorithm>
#include <cmath>

namespace voxclass
{
namespace
{
/** The centres that a few of the voxels have. */
std::vector<float>
ClusterFew(const TrainingSet & set, int most, Recipe recipe)
{
  const TrainingSet drawn = Resample(set, 1500 + 50 * most, recipe.seed);
  const bool suffices = CountDistinct(drawn.features, most) == most;
  const TrainingSet & few = suffices ? drawn : set;
  recipe.restarts = std::min(recipe.restarts, most > 6 ? 2 : 5);
  return Cluster(few, {}, CountDistinct(few.features, most), recipe, Execution{ 1, nullptr, 0, {} }).centres;
}
} // namespace

Block
NearestMemberships(const TrainingSet & set, const std::vector<float> & centres)
{
  const Clustering clustering = Assign(set, {}, centres);
  Block memberships(static_cast<int>(clustering.centres.size()) / set.features.columns, set.features.count);
  Fill(memberships, 0);
  for (std::int64_t i = 0; i < memberships.count; ++i)
  {
    memberships[clustering.clusters[i]][i] = 1;
  }
  return memberships;
}

Block
ClusterMemberships(const TrainingSet & set, int count, const Recipe & recipe)
{
  return NearestMemberships(set, ClusterFew(set, count, recipe));
}

Block
RoughClusters(const BlockView & points, int most)
{
  return ClusterMemberships(
    { Block::CopyOf(points), std::vector<double>(points.count, 1), std::vector<int>(points.count, -1), {} }, most, {});
}

TrainingSet
WeightedByCrowding(const TrainingSet & set, int cells, double power)
{
  TrainingSet weighted{ Block::CopyOf(set.features), set.weights, set.classes, set.priors };
  const auto clusters = Assign(set, {}, ClusterFew(set, cells, {})).clusters;
  std::vector<double> sizes(cells);
  for (std::size_t i = 0; i < set.weights.size(); ++i)
  {
    sizes[clusters[i]] += set.weights[i];
  }
  std::vector<double> factors(cells);
  std::transform(sizes.begin(), sizes.end(), factors.begin(), [power](double size) { return std::pow(size, power); });
  for (std::size_t i = 0; i < set.weights.size(); ++i)
  {
    weighted.weights[i] *= factors[clusters[i]];
  }
  return weighted;
}
} // namespace voxclass
