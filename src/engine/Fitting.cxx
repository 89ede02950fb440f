#include "engine/Fitting.h"

#include "engine/ClassSummary.h"
#include "engine/Histogram.h"
#include "engine/Regions.h"
#include "model/ModelParts.h"
#include "voxclass/Error.h"
#include "voxclass/Segmenter.h"

#include <numeric>

namespace voxclass
{
namespace
{
void
CheckRecipeSuits(const Recipe & recipe, const MethodEntry & entry, const Subject & subject)
{
  if (entry.training == MethodEntry::Training::Required && !subject.training)
  {
    throw UsageError(
      "The method ", recipe.method, " learns from examples: give training labels, or choose kmeans or mixture.");
  }
  if (!entry.takesPriorImages && !subject.priors.empty())
  {
    throw UsageError("The method ", recipe.method, " takes no prior images: choose bayes or mixture.");
  }
  if (!entry.takesMetric && recipe.metric != Metric::Euclidean)
  {
    throw UsageError("The method ", recipe.method, " takes no metric: leave it out, or choose kmeans or knn.");
  }
  if (subject.regions &&
      (recipe.method != Method::KMeans || subject.training || recipe.initialization == Initialization::Given))
  {
    throw UsageError("Regions are clustered by the method kmeans alone, without training labels or starting centres.");
  }
}

ModelInfo
Describe(const Recipe & recipe, const Subject & subject)
{
  ModelInfo info;
  info.method = recipe.method;
  info.dimension = subject.grid.dimension;
  info.channels = subject.ChannelCount();
  info.landmarks = subject.landmarks.size();
  info.priorImages = subject.PriorCount();
  info.clustersRegions = subject.regions != nullptr;
  info.features = CompleteFeatures(recipe.features, subject.landmarks.size());
  info.masksPadding = recipe.masksPadding;
  return info;
}

void
CheckSubjectSuits(const ModelInfo & info, const Subject & subject)
{
  const auto same = [](const char * what, int fitted, int given) {
    if (fitted != given)
    {
      throw Error("The model was fitted with ",
                  fitted,
                  " ",
                  what,
                  ", but this subject has ",
                  given,
                  ": give the same inputs, in the same order.");
    }
  };
  same("dimensions", info.dimension, subject.grid.dimension);
  same("channel(s)", info.channels, subject.ChannelCount());
  same("landmark(s)", info.landmarks, subject.landmarks.size());
  same("prior image(s)", info.priorImages, subject.PriorCount());
  same("image(s) of regions", info.clustersRegions ? 1 : 0, subject.regions ? 1 : 0);
}

Sample
DrawSample(const Recipe & recipe,
           const ModelInfo & info,
           const Subject & subject,
           const ScanState & scan,
           std::int64_t budget,
           const Execution & execution)
{
  const SampleRequest request{ info.features, budget, recipe.seed };
  if (EntryOf(recipe.method).training == MethodEntry::Training::Required)
  {
    return SampleTraining(subject, scan, request, recipe.unlabelled, execution);
  }
  if (subject.training)
  {
    const Sample seeds = SampleTraining(subject, scan, request, recipe.unlabelled, execution.Stage(0, 0.5));
    if (seeds.Count() == 0)
    {
      throw Error("The training labels mark no finite voxel inside the mask: label some, or leave them out.");
    }
    return Join(SampleMask(subject, scan, request, execution.Stage(0.5, 1)), seeds);
  }
  if (info.channels == 1 && info.features == FeatureList{ {} } && !scan.correction)
  {
    if (auto histogram = SampleHistogram(subject, execution))
    {
      return std::move(*histogram);
    }
  }
  return SampleMask(subject, scan, request, execution);
}

std::vector<double>
ClassPriors(const Recipe & recipe, const ModelInfo & info)
{
  // Prior images take the place of the training set's shares.
  const Priors rule = recipe.priors.value_or(info.priorImages > 0 ? Priors::Uniform : Priors::Training);
  if (rule == Priors::Given && recipe.givenPriors.size() != info.classes.size())
  {
    throw Error("There are ",
                recipe.givenPriors.size(),
                " priors for ",
                info.classes.size(),
                " training classes: give one for each, in rising label order.");
  }
  std::vector<double> priors(info.classes.size(), 1);
  for (std::size_t c = 0; c < priors.size() && rule != Priors::Uniform; ++c)
  {
    priors[c] = rule == Priors::Given ? recipe.givenPriors[c] : info.classes[c].prior;
  }
  const double total = std::accumulate(priors.begin(), priors.end(), 0.0);
  for (double & prior : priors)
  {
    prior /= total;
  }
  return priors;
}

/** Describes the sample's labelled classes, and fits the classifier to `features`, which stand for its voxels. */
void
FitClassifier(const Recipe & recipe,
              const Sample & sample,
              Block features,
              const std::map<Label, ClassStyle> & styles,
              ModelParts & parts,
              const Execution & execution)
{
  ModelInfo & info = parts.info;
  const auto summaries = SummariseClasses(sample, sample.classes, sample.labels.size());
  for (std::size_t c = 0; c < summaries.size(); ++c)
  {
    info.classes.emplace_back().label = sample.labels[c];
    summaries[c].Describe(info.classes[c]);
  }
  if (info.priorImages > 0 && info.priorImages != info.classes.size())
  {
    throw Error("There are ",
                info.priorImages,
                " prior images for ",
                info.classes.size(),
                " classes: give one for each, in rising label order.");
  }
  const TrainingSet set{ std::move(features), sample.weights, sample.classes, ClassPriors(recipe, info) };
  for (std::size_t c = 0; c < summaries.size(); ++c)
  {
    info.classes[c].prior = set.priors[c];
  }
  parts.classifier = EntryOf(recipe.method).fit({ recipe, sample, parts.scaler, set, execution, info });
  for (ClassInfo & own : info.classes)
  {
    if (const auto style = styles.find(own.label); style != styles.end())
    {
      own.style = style->second;
    }
  }
}

void
RequireTwoClasses(const Recipe & recipe, const Sample & sample)
{
  if (EntryOf(recipe.method).training == MethodEntry::Training::Required && sample.labels.size() < 2)
  {
    throw Error("The training labels have ",
                sample.labels.empty() ? "no class" : Text("only the class ", sample.labels[0]),
                " inside the mask: label at least two classes, or set unlabelled to none if 0 is a class.");
  }
}
} // namespace

Fit
FitSubject(const Recipe & recipe, const Subject & subject, const Execution & execution)
{
  Validate(recipe);
  subject.Check();
  const MethodEntry & entry = EntryOf(recipe.method);
  CheckRecipeSuits(recipe, entry, subject);
  const auto parts = std::make_shared<ModelParts>();
  parts->info = Describe(recipe, subject);
  const auto weights = ColumnWeights(recipe.weights, parts->info.features, subject);

  ScanState scan;
  const Sample sample = DrawSample(
    recipe, parts->info, subject, scan, recipe.samples.value_or(entry.defaultSamples), execution.Stage(0, 0.5));
  RequireTwoClasses(recipe, sample);
  parts->scaler = Scaler(sample.features, sample.weights, recipe.scaling, weights);
  if (!subject.regions)
  {
    FitClassifier(
      recipe, sample, parts->scaler.Scaled(sample.features), subject.styles, *parts, execution.Stage(0.5, 1));
    return { Model(parts), scan };
  }
  const Regions regions(subject, scan, parts->info.features, parts->scaler, execution.Stage(0.5, 0.9));
  FitClassifier(
    recipe, regions.means, Block::CopyOf(regions.descriptors), subject.styles, *parts, execution.Stage(0.9, 1));
  scan.regions = std::make_shared<RegionClasses>(regions, *parts->classifier, parts->info.classes.size());
  return { Model(parts), scan };
}

ScanState
AdaptToSubject(const Model & model, const Subject & subject, const Execution & execution)
{
  const ModelParts & parts = model.Parts();
  subject.Check();
  CheckSubjectSuits(parts.info, subject);
  ScanState scan;
  if (subject.regions)
  {
    scan.regions = std::make_shared<RegionClasses>(Regions(subject, scan, parts.info.features, parts.scaler, execution),
                                                   *parts.classifier,
                                                   parts.info.classes.size());
  }
  return scan;
}

Model
Train(const Recipe & recipe,
      std::size_t count,
      const std::function<Subject(std::size_t)> & load,
      const Execution & execution)
{
  Validate(recipe);
  if (count == 0)
  {
    throw Error("There is no subject to train on.");
  }
  const MethodEntry & entry = EntryOf(recipe.method);
  const std::int64_t budget = std::max<std::int64_t>(recipe.samples.value_or(entry.defaultSamples) / count, 1);
  const auto parts = std::make_shared<ModelParts>();
  std::vector<double> weights;
  std::map<Label, ClassStyle> styles;
  Sample sample;
  for (std::size_t i = 0; i < count; ++i)
  {
    const Subject subject = load(i);
    subject.Check();
    CheckRecipeSuits(recipe, entry, subject);
    if (i == 0)
    {
      parts->info = Describe(recipe, subject);
      weights = ColumnWeights(recipe.weights, parts->info.features, subject);
    }
    CheckSubjectSuits(parts->info, subject);
    styles.insert(subject.styles.begin(), subject.styles.end());
    sample = Join(sample,
                  SampleTraining(subject,
                                 {},
                                 { parts->info.features, budget, recipe.seed },
                                 recipe.unlabelled,
                                 execution.Stage(0.8 * i / count, 0.8 * (i + 1) / count)));
  }
  RequireTwoClasses(recipe, sample);
  parts->scaler = Scaler(sample.features, sample.weights, recipe.scaling, weights);
  FitClassifier(recipe, sample, parts->scaler.Scaled(sample.features), styles, *parts, execution.Stage(0.8, 1));
  return Model(parts);
}
} // namespace voxclass
