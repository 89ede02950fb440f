#include "classifiers/kmeans/Clustering.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>

namespace voxclass
{
namespace
{
constexpr int MostSteps = 300;

bool
HasMeanCentre(const Distance & distance)
{
  return distance.metric == Metric::Euclidean || distance.metric == Metric::Cosine;
}

/** From the weighted sums of the features, followed by the sum of the weights. */
void
MeanCentre(const Distance & distance, const double * sums, int columns, float * centre)
{
  const double divisor =
    distance.metric == Metric::Cosine ? std::sqrt(std::inner_product(sums, sums + columns, sums, 0.0)) : sums[columns];
  for (int column = 0; column < columns; ++column)
  {
    centre[column] = divisor > 0 ? static_cast<float>(sums[column] / divisor) : 0;
  }
}

void
AddToSums(const TrainingSet & set, std::int64_t voxel, double sign, double * sums)
{
  const double weight = sign * set.weights[voxel];
  for (int column = 0; column < set.features.columns; ++column)
  {
    sums[column] += weight * set.features[column][voxel];
  }
  sums[set.features.columns] += weight;
}

float
WeightedMedian(const float * values, const float * weights, std::int64_t count)
{
  std::vector<std::pair<float, float>> items(count);
  std::transform(
    values, values + count, weights, items.begin(), [](float value, float weight) { return std::pair(value, weight); });
  const auto weigh = [](auto from, auto to) {
    return std::accumulate(from, to, 0.0, [](double sum, const auto & item) { return sum + item.second; });
  };
  auto from = items.begin();
  auto to = items.end();
  for (double wanted = weigh(from, to) / 2; to - from > 1;)
  {
    const auto middle = from + (to - from) / 2;
    std::nth_element(from, middle, to, [](const auto & a, const auto & b) { return a.first < b.first; });
    const double below = weigh(from, middle);
    if (below >= wanted)
    {
      to = middle;
    }
    else
    {
      wanted -= below;
      from = middle;
    }
  }
  return from->first;
}

/** The cost is convex, so bisection on its slope finds the minimum. */
float
MinkowskiCentre(const Distance & distance, const float * values, const float * weights, std::int64_t count)
{
  const auto range = std::minmax_element(values, values + count);
  float low = *range.first;
  float high = *range.second;
  for (int step = 0; step < 20; ++step)
  {
    const float middle = (low + high) / 2;
    (distance.MinkowskiSlope(values, weights, count, middle) > 0 ? high : low) = middle;
  }
  return (low + high) / 2;
}

/** Fills `clusters`, and if asked `costs`, both in whole packets. */
void
AssignVoxels(const TrainingSet & set,
             const Distance & distance,
             const std::vector<float> & centres,
             std::vector<std::int32_t> & clusters,
             float * costs)
{
  clusters.resize(WholePackets(set.features.count));
  distance.Nearest(set.features, centres, clusters.data(), costs);
  std::fill(clusters.begin() + set.features.count, clusters.end(), -1);
  if (set.ClassCount() == 0)
  {
    return;
  }
  std::array<float, PacketSize> own{};
  for (std::int64_t i = 0; i < set.features.count; ++i)
  {
    if (set.classes[i] < 0 || set.classes[i] == clusters[i])
    {
      continue;
    }
    clusters[i] = set.classes[i];
    if (costs != nullptr)
    {
      distance.Costs(
        set.features.Voxels(i - i % PacketSize, PacketSize), &centres[clusters[i] * set.features.columns], own.data());
      costs[i] = own[i % PacketSize];
    }
  }
}

/** Moves a centre onto the unlabelled voxel that is served worst. */
void
Revive(const TrainingSet & set, const Distance & distance, std::vector<float> & centres, int cluster)
{
  std::vector<float> costs(WholePackets(set.features.count));
  distance.Nearest(set.features, centres, nullptr, costs.data());
  std::transform(set.classes.begin(), set.classes.end(), costs.begin(), costs.begin(), [](int c, float cost) {
    return c < 0 ? cost : -1;
  });
  const std::int64_t worst = std::max_element(costs.begin(), costs.begin() + set.features.count) - costs.begin();
  for (int column = 0; column < set.features.columns; ++column)
  {
    centres[cluster * set.features.columns + column] = set.features[column][worst];
  }
}
} // namespace

std::vector<float>
CentreOf(const TrainingSet & set, const Distance & distance, const std::vector<std::int64_t> & voxels)
{
  const int columns = set.features.columns;
  std::vector<float> centre(columns);
  if (HasMeanCentre(distance))
  {
    std::vector<double> sums(columns + 1);
    for (const std::int64_t voxel : voxels)
    {
      AddToSums(set, voxel, 1, sums.data());
    }
    MeanCentre(distance, sums.data(), columns, centre.data());
    return centre;
  }
  const Block values = Block::Gather(set.features, voxels);
  const Block weights(1, values.count);
  std::transform(voxels.begin(), voxels.end(), weights[0], [&](std::int64_t voxel) {
    return static_cast<float>(set.weights[voxel]);
  });
  for (int column = 0; column < columns; ++column)
  {
    centre[column] = distance.metric == Metric::Manhattan
                       ? WeightedMedian(values[column], weights[0], values.count)
                       : MinkowskiCentre(distance, values[column], weights[0], values.count);
  }
  return centre;
}

Clustering
Assign(const TrainingSet & set, const Distance & distance, std::vector<float> centres)
{
  Clustering clustering{ std::move(centres), {}, 0 };
  const Block costs(1, set.features.count);
  AssignVoxels(set, distance, clustering.centres, clustering.clusters, costs[0]);
  clustering.clusters.resize(set.features.count);
  clustering.objective = std::transform_reduce(set.weights.begin(), set.weights.end(), costs[0], 0.0);
  return clustering;
}

Clustering
Refine(const TrainingSet & set, const Distance & distance, std::vector<float> centres, double restless)
{
  const int columns = set.features.columns;
  const int count = centres.size() / columns;
  std::vector<std::int32_t> before(WholePackets(set.features.count), -1);
  std::vector<std::int32_t> now;
  std::vector<std::int64_t> sizes(count);
  std::vector<double> sums(count * (columns + 1));
  for (int step = 0; step < MostSteps; ++step, before.swap(now))
  {
    AssignVoxels(set, distance, centres, now, nullptr);

    // After the first steps few voxels move, so the sums are only corrected.
    std::int64_t moved = 0;
    for (std::size_t first = 0; first < now.size(); first += PacketSize)
    {
      if (std::memcmp(&now[first], &before[first], PacketSize * sizeof(std::int32_t)) == 0)
      {
        continue;
      }
      for (std::size_t i = first; i < first + PacketSize; ++i)
      {
        if (now[i] == before[i])
        {
          continue;
        }
        ++moved;
        ++sizes[now[i]];
        AddToSums(set, i, 1, &sums[now[i] * (columns + 1)]);
        if (before[i] >= 0)
        {
          --sizes[before[i]];
          AddToSums(set, i, -1, &sums[before[i] * (columns + 1)]);
        }
      }
    }

    std::vector<std::vector<std::int64_t>> members(count);
    for (std::int64_t i = 0; i < set.features.count && !HasMeanCentre(distance); ++i)
    {
      members[now[i]].push_back(i);
    }
    for (int cluster = 0; cluster < count; ++cluster)
    {
      if (sizes[cluster] == 0)
      {
        continue;
      }
      float * centre = &centres[cluster * columns];
      if (HasMeanCentre(distance))
      {
        MeanCentre(distance, &sums[cluster * (columns + 1)], columns, centre);
      }
      else
      {
        std::copy_n(CentreOf(set, distance, members[cluster]).begin(), columns, centre);
      }
    }
    bool revived = false;
    for (int cluster = set.ClassCount(); cluster < count; ++cluster)
    {
      if (sizes[cluster] == 0)
      {
        Revive(set, distance, centres, cluster);
        revived = true;
      }
    }
    if (moved == 0 || (!revived && moved <= restless * set.features.count))
    {
      break;
    }
  }
  return Assign(set, distance, std::move(centres));
}
} // namespace voxclass
