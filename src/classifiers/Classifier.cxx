#include "classifiers/Classifier.h"

#include "classifiers/GaussianBayes.h"
#include "classifiers/kmeans/KMeans.h"
#include "classifiers/points/KNN.h"
#include "classifiers/points/Parzen.h"
#include "mixture/GaussianMixture.h"
#include "tuning/BoostedTrees.h"
#include "voxclass/Error.h"

namespace voxclass
{
std::vector<std::int32_t>
Classifier::Classify(const BlockView & features, const BlockView & priors) const
{
  std::vector<std::int32_t> classes(WholePackets(features.count));
  const Block copy = Block::CopyOf(features);
  this->Predict({ copy, priors, classes.data(), {} });
  classes.resize(features.count);
  return classes;
}

TrainingSet
TrainingSet::Subset(const std::vector<std::int64_t> & voxels) const
{
  TrainingSet subset{ Block::Gather(features, voxels), {}, {}, priors };
  for (const std::int64_t voxel : voxels)
  {
    subset.weights.push_back(weights[voxel]);
    subset.classes.push_back(classes[voxel]);
  }
  return subset;
}

std::vector<std::vector<std::int64_t>>
TrainingSet::Members() const
{
  std::vector<std::vector<std::int64_t>> members(priors.size());
  for (std::size_t i = 0; i < classes.size(); ++i)
  {
    if (classes[i] >= 0)
    {
      members[classes[i]].push_back(i);
    }
  }
  return members;
}

const MethodEntry &
EntryOf(Method method)
{
  using Training = MethodEntry::Training;
  // Training labels, prior images, metric, default sample size.
  static const std::map<Method, MethodEntry> entries{
    { Method::KMeans, { Training::Optional, false, true, 1 << 16, FitKMeans, LoadKMeans } },
    { Method::KNN, { Training::Required, false, true, 100'000, FitKNN, LoadKNN } },
    { Method::Parzen, { Training::Required, false, false, 50'000, FitParzen, LoadParzen } },
    { Method::Bayes, { Training::Required, true, false, 200'000, FitGaussianBayes, LoadGaussianBayes } },
    { Method::Mixture, { Training::Optional, true, false, 32'000, FitGaussianMixture, LoadGaussianMixture } },
    { Method::Trees, { Training::Required, true, false, 100'000, FitBoostedTrees, LoadBoostedTrees } },
  };
  const auto entry = entries.find(method);
  if (entry == entries.end())
  {
    throw Error("\"", method, "\" is not a classifier.");
  }
  return entry->second;
}

bool
FindsClusters(Method method)
{
  return method != Method::Auto && EntryOf(method).training == MethodEntry::Training::Optional;
}

void
CheckRunsUntrained(Method method)
{
  if (method != Method::Auto && !FindsClusters(method))
  {
    throw UsageError(
      "The method ", method, " learns from examples: give training labels (--training), or choose kmeans or mixture.");
  }
}
} // namespace voxclass
