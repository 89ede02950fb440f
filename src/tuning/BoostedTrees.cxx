#include "tuning/BoostedTrees.h"

#include "classifiers/Decide.h"
#include "model/Json.h"

#include <algorithm>

namespace voxclass
{
namespace
{
class BoostedTrees : public Classifier
{
public:
  explicit BoostedTrees(Trees trees)
    : m_Trees(std::move(trees))
  {}

  void
  Predict(const Prediction & prediction) const override
  {
    const Block room(m_Trees.classes, CachedVoxels);
    for (std::int64_t first = 0; first < prediction.features.count; first += CachedVoxels)
    {
      const Prediction part = prediction.Voxels(first, CachedVoxels);
      const BlockView scores = part.scores ? part.scores : room.Voxels(0, part.features.count);
      SumLeaves(m_Trees, part.features, scores);
      Decide(scores, part);
    }
  }

  Json
  ToJSON() const override
  {
    return { { "depth", m_Trees.depth },
             { "columns", m_Trees.columns },
             { "thresholds", m_Trees.thresholds },
             { "leaves", m_Trees.leaves } };
  }

private:
  Trees m_Trees;
};
} // namespace

ClassifierPointer
MakeBoostedTrees(const TrainingSet & set, const BoostingOptions & options)
{
  // Half of each prior goes into the weights, so that the trees resolve the boundary near where it will lie yet still
  // attend to rare classes. The other half shifts the first tree's leaves.
  std::vector<double> totals(set.ClassCount());
  for (std::size_t i = 0; i < set.classes.size(); ++i)
  {
    totals[set.classes[i]] += set.weights[i];
  }
  std::vector<double> weights(set.classes.size());
  for (std::size_t i = 0; i < weights.size(); ++i)
  {
    weights[i] = set.weights[i] / totals[set.classes[i]] * std::sqrt(set.priors[set.classes[i]]);
  }

  Trees trees = Boost(set.features, set.classes, set.ClassCount(), weights, options);
  for (int leaf = 0; leaf < 1 << trees.depth; ++leaf)
  {
    for (int k = 0; k < trees.classes; ++k)
    {
      trees.leaves[leaf * trees.LeafSize() + k] += static_cast<float>(std::log(set.priors[k]) / 2);
    }
  }
  return std::make_shared<BoostedTrees>(std::move(trees));
}

BoostingOptions
BoostingFor(std::int64_t voxels, std::uint64_t seed)
{
  if (voxels > 50'000)
  {
    return { 8, 150, seed };
  }
  return voxels > 3000 ? BoostingOptions{ 6, 80, seed } : BoostingOptions{ 4, 40, seed };
}

ClassifierPointer
FitBoostedTrees(const FitContext & context)
{
  return MakeBoostedTrees(context.set, BoostingFor(context.set.features.count, context.recipe.seed));
}

ClassifierPointer
LoadBoostedTrees(const Json & saved, int columns, int classes)
{
  Trees trees{ classes,
               ReadNumber<int>(saved, "depth", 1, Trees::MostDepth),
               ReadAnyNumbers<int>(saved, "columns", 0, columns - 1),
               {},
               {} };
  Expect(trees.Count() > 0 && trees.columns.size() % trees.depth == 0, "columns");
  trees.thresholds = ReadNumbers<float>(saved, "thresholds", trees.columns.size());
  trees.leaves = ReadNumbers<float>(
    saved, "leaves", static_cast<std::size_t>(trees.Count()) * trees.LeafSize() << trees.depth, -1e6, 1e6);
  return std::make_shared<BoostedTrees>(std::move(trees));
}
} // namespace voxclass
