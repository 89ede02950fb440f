#include "classifiers/points/KNN.h"

#include "classifiers/CrossValidation.h"
#include "classifiers/points/SafeBalls.h"
#include "classifiers/points/Scorers.h"
#include "core/Limits.h"
#include "model/Json.h"

#include <numeric>

namespace voxclass
{
namespace
{
class KNN : public PointClassifier
{
public:
  KNN(std::shared_ptr<const PointCloud> cloud, const Distance & distance, int neighbors, Votes votes)
    : PointClassifier(std::move(cloud), distance)
    , m_Neighbors(static_cast<int>(
        std::min<double>(neighbors,
                         std::accumulate(m_Cloud->points.counts.begin(), m_Cloud->points.counts.end(), 0.0))))
    , m_Votes(votes)
    , m_Balls(*m_Cloud, distance, m_Neighbors, votes)
  {}

  Json
  ToJSON() const override
  {
    return { { "neighbors", m_Neighbors },
             { "votes", NameOf(m_Votes) },
             { "distance", m_Distance.ToJSON() },
             { "points", m_Cloud->ToJSON() } };
  }

private:
  std::unique_ptr<PacketScorer>
  NewScorer(bool) const override
  {
    return NewVoteScorer(*m_Cloud, m_Distance, m_Neighbors, m_Votes);
  }

  void
  Settle(const BlockView & voxels, std::int32_t * cells, std::int32_t * classes) const override
  {
    m_Balls.Settle(voxels, cells, classes);
  }

  int m_Neighbors;
  Votes m_Votes;
  mutable SafeBalls m_Balls;
};

int
ChooseNeighbors(const FitContext & context, const Distance & distance)
{
  std::vector<double> candidates{ 1 };
  for (const int neighbors : { 3, 5, 9, 15, 25, 41, 65 })
  {
    if (2 * neighbors <= context.set.features.count)
    {
      candidates.push_back(neighbors);
    }
  }
  return static_cast<int>(ChooseByValidation(context, "neighbors", candidates, [&](const TrainingSet & set) {
    const auto cloud = PointCloud::Of(set, distance);
    std::vector<ClassifierPointer> classifiers(candidates.size());
    std::transform(candidates.begin(), candidates.end(), classifiers.begin(), [&](double neighbors) {
      return MakeKNN(cloud, distance, static_cast<int>(neighbors), context.recipe.votes);
    });
    return classifiers;
  }));
}
} // namespace

ClassifierPointer
MakeKNN(std::shared_ptr<const PointCloud> cloud, const Distance & distance, int neighbors, Votes votes)
{
  return std::make_shared<KNN>(std::move(cloud), distance, neighbors, votes);
}

ClassifierPointer
FitKNN(const FitContext & context)
{
  const Distance distance(context.recipe, context.set.features);
  const int asked = context.recipe.neighbors.value_or(DefaultNeighbors);
  if (asked > context.set.features.count)
  {
    throw Error("There are only ",
                context.set.features.count,
                " training voxels for ",
                asked,
                " neighbors: label more voxels, or ask for fewer neighbors.");
  }
  const int neighbors = asked == Automatic ? ChooseNeighbors(context, distance) : asked;
  return MakeKNN(PointCloud::Of(context.set, distance), distance, neighbors, context.recipe.votes);
}

ClassifierPointer
LoadKNN(const Json & saved, int columns, int classes)
{
  return MakeKNN(PointCloud::Load(saved.at("points"), columns, classes),
                 Distance(saved.at("distance")),
                 ReadNumber<int>(saved, "neighbors", 1, MostNeighbors),
                 ReadEnum<Votes>(saved, "votes"));
}
} // namespace voxclass
