#include "classifiers/kmeans/KMeans.h"

#include "classifiers/ClusterClasses.h"
#include "classifiers/kmeans/Clustering.h"
#include "features/Scaler.h"
#include "model/Json.h"

#include <algorithm>
#include <numeric>

namespace voxclass
{
namespace
{
class NearestCentre : public Classifier
{
public:
  NearestCentre(const Distance & distance, std::vector<float> centres)
    : m_Distance(distance)
    , m_Centres(std::move(centres))
  {}

  void
  Predict(const Prediction & prediction) const override
  {
    const BlockView & features = prediction.features;
    m_Distance.Prepare(features);
    m_Distance.Nearest(features, m_Centres, prediction.classes, nullptr);
    for (int cluster = 0; cluster < prediction.scores.columns; ++cluster)
    {
      m_Distance.Costs(features, &m_Centres[cluster * features.columns], prediction.scores[cluster]);
      m_Distance.CostsToDistances(prediction.scores[cluster], features.count);
    }
  }

  Json
  ToJSON() const override
  {
    return { { "distance", m_Distance.ToJSON() }, { "centres", m_Centres } };
  }

private:
  Distance m_Distance;
  std::vector<float> m_Centres;
};

/** The mean silhouette (Rousseeuw 1987) of a few voxels. */
double
Silhouette(const TrainingSet & few, const Distance & distance, const std::vector<float> & centres)
{
  const auto clusters = Assign(few, distance, centres).clusters;
  const auto rows = ToRows(few.features);
  const Block distances(1, few.features.count);
  std::vector<double> sizes(centres.size() / few.features.columns);
  for (const int cluster : clusters)
  {
    ++sizes[cluster];
  }
  double total = 0;
  for (std::size_t i = 0; i < clusters.size(); ++i)
  {
    distance.Costs(few.features, &rows[i * few.features.columns], distances[0]);
    distance.CostsToDistances(distances[0], distances.count);
    std::vector<double> sums(sizes.size());
    for (std::size_t j = 0; j < clusters.size(); ++j)
    {
      sums[clusters[j]] += distances[0][j];
    }
    double other = std::numeric_limits<double>::infinity();
    for (int cluster = 0; cluster < sizes.size(); ++cluster)
    {
      if (cluster != clusters[i] && sizes[cluster] > 0)
      {
        other = std::min(other, sums[cluster] / sizes[cluster]);
      }
    }
    const double own = sums[clusters[i]] / (sizes[clusters[i]] - 1);
    const double width = (other - own) / std::max(own, other);
    total += std::isfinite(width) ? width : 0;
  }
  return total / clusters.size();
}

Clustering
ChooseCount(const FitContext & context, const TrainingSet & set, const Distance & distance)
{
  const int least = std::max(2, set.ClassCount());
  const int most = std::max(least, CountDistinct(set.features, least + 8));
  const TrainingSet few = Resample(set, 1500, context.recipe.seed);
  std::vector<Clustering> clusterings(most - least + 1);
  std::vector<double> scores(clusterings.size());
  Execution alone;
  alone.threads = 1;
  context.execution.ForEach(clusterings.size(), [&](std::int64_t i, int) {
    clusterings[i] = Cluster(set, distance, least + i, context.recipe, alone);
    scores[i] = Silhouette(few, distance, clusterings[i].centres);
  });
  return std::move(clusterings[ChooseClusterCount(context, "mean silhouette", least, scores)]);
}

Clustering
Search(const FitContext & context, const TrainingSet & set, const Distance & distance)
{
  const Recipe & recipe = context.recipe;
  if (recipe.initialization == Initialization::Given)
  {
    const auto centres = GivenCentres(context, distance);
    RequireDistinct(set.features, centres.size() / set.features.columns);
    return Refine(set, distance, centres, 0);
  }
  const int count = AskedClusters(context);
  return count == Automatic ? ChooseCount(context, set, distance)
                            : Cluster(set, distance, count, recipe, context.execution);
}

/** The objective in the scaled features' units, from the sum of costs. */
double
ObjectiveOf(const Clustering & clustering, const Distance & distance)
{
  return clustering.objective /
         (distance.metric == Metric::Cosine ? 2 : std::pow(double{ distance.scale }, distance.power));
}
} // namespace

std::vector<float>
GivenCentres(const FitContext & context, const Distance & distance)
{
  const Recipe & recipe = context.recipe;
  const int columns = context.sample.features.columns;
  const int count = recipe.centres.size() / columns;
  if (recipe.centres.size() % columns != 0 || count < std::max(2, context.set.ClassCount()) ||
      recipe.classes.value_or(count) != count)
  {
    throw UsageError("The starting centres have ",
                     recipe.centres.size(),
                     " numbers: give ",
                     columns,
                     " for each class, with two classes or more.");
  }
  const Block centres =
    context.scaler.Scaled(Block::FromRows({ recipe.centres.begin(), recipe.centres.end() }, columns));
  distance.Prepare(centres);
  return ToRows(centres);
}

ClassifierPointer
FitKMeans(const FitContext & context)
{
  if (context.recipe.metric == Metric::Chebyshev)
  {
    throw UsageError(
      "k-means has no centre update for the Chebyshev metric: choose minkowski:8 to come close, or another metric.");
  }
  const Distance distance(context.recipe, context.set.features);
  TrainingSet normalised;
  if (distance.metric == Metric::Cosine)
  {
    normalised = { Block::CopyOf(context.set.features), context.set.weights, context.set.classes, context.set.priors };
    distance.Prepare(normalised.features);
  }
  const TrainingSet & set = normalised.features ? normalised : context.set;
  const Clustering clustering = Search(context, set, distance);
  const int columns = set.features.columns;
  const int count = clustering.centres.size() / columns;

  const auto order =
    NumberClusters(context, SummariseClasses(context.sample, clustering.clusters, count), set.ClassCount());
  std::vector<float> centres;
  for (int i = 0; i < count; ++i)
  {
    const float * centre = &clustering.centres[order[i] * columns];
    centres.insert(centres.end(), centre, centre + columns);
    if (distance.metric != Metric::Cosine)
    {
      context.scaler.Invert(centre, context.info.classes[i].mean);
    }
  }
  context.info.objective = ObjectiveOf(clustering, distance);
  return std::make_shared<NearestCentre>(distance, centres);
}

ClassifierPointer
LoadKMeans(const Json & saved, int columns, int classes)
{
  return std::make_shared<NearestCentre>(Distance(saved.at("distance")),
                                         ReadNumbers<float>(saved, "centres", columns * classes));
}
} // namespace voxclass
