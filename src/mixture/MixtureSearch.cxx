#include "classifiers/ClusterClasses.h"
#include "classifiers/kmeans/Clustering.h"
#include "classifiers/kmeans/KMeans.h"
#include "core/Arithmetic.h"
#include "mixture/Clusters.h"
#include "mixture/GaussianMixture.h"
#include "mixture/MixtureFit.h"
#include "mixture/TypicalPoints.h"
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
/** The sample as expectation maximisation takes it. */
class Problem
{
public:
  explicit Problem(const FitContext & context)
    : m_Recipe(context.recipe)
  {
    const TrainingSet & all = context.set;
    std::vector<std::int64_t> kept = TypicalPoints(all.features);
    for (const auto & members : all.Members())
    {
      kept.insert(kept.end(), members.begin(), members.end());
    }
    std::sort(kept.begin(), kept.end());
    kept.erase(std::unique(kept.begin(), kept.end()), kept.end());
    m_Set = all.Subset(kept);
    if (context.priorImages)
    {
      m_Priors = Block::Gather(context.priorImages, kept);
    }

    // However few the labelled voxels, each class's weigh enough to hold their tissue in place.
    const double total = Total(m_Set.weights);
    for (const auto & members : m_Set.Members())
    {
      for (const std::int64_t i : members)
      {
        m_Set.weights[i] = std::max(m_Set.weights[i], 0.1 * total / m_Set.ClassCount() / members.size());
      }
    }
    m_Weights.Resize(1, m_Set.features.count);
    std::transform(m_Set.weights.begin(), m_Set.weights.end(), m_Weights[0], [&](double weight) {
      return static_cast<float>(weight / total);
    });
  }

  const TrainingSet &
  Set() const
  {
    return m_Set;
  }

  /** The fitted mixture and its log-likelihood per voxel. */
  std::pair<Mixture, double>
  Solve(int classes, const Execution & execution, const std::vector<float> & centres = {}) const
  {
    RequireDistinct(m_Set.features, m_Priors ? 2 : classes);
    const Block logPriors = this->LogPriors(classes);
    const MixtureData data{ m_Set.features, m_Weights, logPriors, static_cast<bool>(m_Priors), m_Recipe.covariance };
    const auto fit = [&](const BlockView & memberships) {
      // Real tissue is not quite Gaussian. Where the likelihood is nearly flat, further steps would only follow that.
      Mixture mixture = StartMixture(data, memberships);
      Improve(mixture, data, m_Set.features.columns == 1 && !logPriors ? 250 : 80);
      const double likelihood = LogLikelihood(mixture, data);
      return std::pair(std::move(mixture), likelihood);
    };
    if (!centres.empty())
    {
      return fit(NearestMemberships(m_Set, centres));
    }
    if (m_Priors)
    {
      const Block memberships = Block::CopyOf(logPriors);
      Softmax(memberships);
      return fit(memberships);
    }

    // k-means can split a large tissue and merge small ones, or spend clusters on long tails. So two more starts favour
    // sparse and crowded voxels, and win if they end clearly better.
    constexpr std::array powers{ 0.0, -1.0, 1.0 };
    std::array<std::pair<Mixture, double>, powers.size()> fits;
    execution.ForEach(fits.size(), [&](std::int64_t i, int) {
      fits[i] = fit(i == 0 ? ClusterMemberships(m_Set, classes, m_Recipe)
                           : ClusterMemberships(WeightedByCrowding(m_Set, 4 * classes, powers[i]), classes, m_Recipe));
    });
    const auto & other = fits[fits[1].second > fits[2].second ? 1 : 2];
    return other.second > fits[0].second + 0.03 ? other : fits[0];
  }

private:
  /** Of the prior images, and ruling out the other classes for a labelled voxel. Empty if there is neither. */
  Block
  LogPriors(int classes) const
  {
    Block logPriors(m_Priors || m_Set.ClassCount() > 0 ? classes : 0, m_Set.features.count);
    Fill(logPriors, 0);
    if (m_Priors)
    {
      AddLogPriors(m_Priors, logPriors);
    }
    for (std::int64_t i = 0; i < logPriors.count; ++i)
    {
      for (int k = 0; m_Set.classes[i] >= 0 && k < classes; ++k)
      {
        logPriors[k][i] = k == m_Set.classes[i] ? 0 : -INFINITY;
      }
    }
    return logPriors;
  }

  const Recipe & m_Recipe;
  TrainingSet m_Set;
  Block m_Weights;
  Block m_Priors;
};

/** A further tissue has to earn its parameters, and a fixed gain besides: in a large sample any flaw is significant. */
Mixture
ChooseCount(const FitContext & context, const Problem & problem)
{
  const BlockView features = problem.Set().features;
  const int least = std::max(2, context.set.ClassCount());
  const int most = std::max(least, CountDistinct(features, least + 6));
  const double cost =
    0.02 + (features.columns + 1) * (features.columns + 2) / 4.0 * std::log(features.count) / features.count;
  std::vector<Mixture> mixtures(most - least + 1);
  std::vector<double> scores(mixtures.size());
  context.execution.ForEach(mixtures.size(), [&](std::int64_t i, int) {
    auto [mixture, likelihood] = problem.Solve(least + i, {});
    mixtures[i] = std::move(mixture);
    scores[i] = likelihood - cost * (least + i);
  });
  return mixtures[ChooseClusterCount(context, "penalised log-likelihood per voxel", least, scores)];
}

/** The spatial prior mends noise and wears away thin structures, so it grows as the closest two tissues overlap. */
double
SuitableSmoothing(const Mixture & mixture)
{
  const Components components(mixture);
  double separation = INFINITY;
  for (const auto & component : components.List())
  {
    if (component.fraction < 0.25)
    {
      continue;
    }
    double squares = 0;
    for (int row = 0, columns = mixture.Columns(); row < columns; ++row)
    {
      double step = 0;
      for (int i = 0; i < columns; ++i)
      {
        step += component.whitening[row * columns + i] *
                (mixture.tissues[component.tissue].mean[i] - mixture.tissues[component.other].mean[i]);
      }
      squares += step * step;
    }
    separation = std::min(separation, std::sqrt(squares));
  }
  return std::clamp(std::round(4 * (7 - separation)) / 20, 0.05, 1.0);
}

/** A tissue that wins no voxel is described by the voxel nearest to its mean. */
std::vector<ClassSummary>
Summarise(const FitContext & context, const Mixture & mixture)
{
  const BlockView features = context.set.features;
  auto summaries = SummariseClasses(
    context.sample, MakeGaussianMixture(mixture)->Classify(features, context.priorImages), mixture.Classes());
  const Block distances(1, features.count);
  for (int k = 0; k < mixture.Classes(); ++k)
  {
    if (summaries[k].share > 0)
    {
      continue;
    }
    const std::vector<float> mean(mixture.tissues[k].mean.begin(), mixture.tissues[k].mean.end());
    SquaredDistance(features, mean.data(), 1, 0, distances[0]);
    const auto nearest = std::min_element(distances[0], distances[0] + features.count) - distances[0];
    summaries[k].intensity = context.sample.intensities[nearest];
    for (int column = 0; column < context.sample.features.columns; ++column)
    {
      summaries[k].mean[column] = context.sample.features[column][nearest];
    }
  }
  return summaries;
}

Mixture
Search(const FitContext & context)
{
  const int images = context.priorImages.columns;
  const auto centres =
    context.recipe.initialization == Initialization::Given ? GivenCentres(context, {}) : std::vector<float>{};
  const int given = static_cast<int>(centres.size()) / context.set.features.columns;
  const int asked = given > 0 ? given : (images > 0 && !context.recipe.classes ? Automatic : AskedClusters(context));
  if (images > 0 && (images < 2 || (asked != Automatic && asked != images)))
  {
    throw Error("There are ", images, " prior images for ", std::max(asked, 2), " classes: give one for each.");
  }
  const Problem problem(context);
  return images == 0 && asked == Automatic
           ? ChooseCount(context, problem)
           : problem.Solve(images > 0 ? images : asked, context.execution, centres).first;
}
} // namespace

ClassifierPointer
FitGaussianMixture(const FitContext & context)
{
  const Mixture found = Search(context);
  const int count = found.Classes();
  context.info.smoothing = context.recipe.smoothing.value_or(SuitableSmoothing(found));
  const auto order =
    NumberClusters(context, Summarise(context, found), context.priorImages ? count : context.set.ClassCount());
  Mixture ordered = found;
  for (int i = 0; i < count; ++i)
  {
    ordered.tissues[i] = found.tissues[order[i]];
  }
  for (auto & between : ordered.interfaces)
  {
    for (int * tissue : { &between.first, &between.second })
    {
      *tissue = static_cast<int>(std::find(order.begin(), order.end(), *tissue) - order.begin());
    }
  }
  return MakeGaussianMixture(std::move(ordered));
}
} // namespace voxclass
