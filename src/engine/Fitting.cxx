#include "engine/Fitting.h"

#include "engine/ClassSummary.h"
#include "engine/Regions.h"
#include "engine/Suitability.h"
#include "tuning/Candidates.h"
#include "tuning/Search.h"
#include "voxclass/Error.h"
#include "voxclass/Segmenter.h"

#include <algorithm>

namespace voxclass
{
namespace
{

ModelInfo
Describe(const Recipe & recipe, const Subject & subject, bool acrossSubjects)
{
  ModelInfo info;
  info.method = recipe.method;
  info.dimension = subject.grid.dimension;
  info.channels = subject.ChannelCount();
  info.landmarks = subject.landmarks.size();
  info.priorImages = subject.PriorCount();
  info.clustersRegions = subject.regions != nullptr;
  const bool mixes = recipe.method == Method::Mixture;
  const FeatureList asked =
    mixes && recipe.features.empty() ? FeatureList{ { Feature::Kind::Denoised } } : recipe.features;
  info.features = recipe.method == Method::Auto ? FeaturesOnOffer(recipe, subject, acrossSubjects)
                                                : CompleteFeatures(asked, subject.landmarks.size());
  info.smoothing = recipe.smoothing.value_or(0);
  info.masksPadding = recipe.masksPadding;
  return info;
}

/** Describes the sample's labelled classes. */
void
DescribeClasses(const Recipe & recipe, const Sample & sample, ModelInfo & info)
{
  if (!FindsClusters(recipe.method) && sample.labels.size() < 2)
  {
    throw Error("The training labels have ",
                sample.labels.empty() ? "no class" : Text("only the class ", sample.labels[0]),
                " inside the mask: paint the background as a second class, or, for a whole label map in which 0 is a "
                "class, set unlabelled to none.");
  }
  if (info.priorImages > 0 && !sample.labels.empty() && info.priorImages != sample.labels.size())
  {
    throw Error("There are ",
                info.priorImages,
                " prior images for ",
                sample.labels.size(),
                " classes: give one for each, in rising label order.");
  }
  if (sample.labels.empty())
  {
    return;
  }
  const auto summaries = SummariseClasses(sample, sample.classes, sample.labels.size());
  for (std::size_t c = 0; c < summaries.size(); ++c)
  {
    info.classes.emplace_back().label = sample.labels[c];
    summaries[c].Describe(info.classes[c]);
  }
}

/** Fits the recipe's own method to `features`, which stand for the sample's voxels. */
void
FitClassifier(const Recipe & recipe,
              const Sample & sample,
              Block features,
              const BlockView & priorImages,
              ModelParts & parts,
              const Execution & execution)
{
  const TrainingSet set{ std::move(features), sample.weights, sample.classes, ClassPriors(recipe, parts.info) };
  for (int c = 0; c < set.ClassCount(); ++c)
  {
    parts.info.classes[c].prior = set.priors[c];
  }
  parts.classifier =
    EntryOf(recipe.method).fit({ recipe, sample, parts.scaler, set, priorImages, execution, parts.info });
}

Fit
FitCohort(Recipe recipe, Cohort cohort, const Execution & execution)
{
  Validate(recipe);
  const auto parts = std::make_shared<ModelParts>();
  ModelInfo & info = parts->info;
  std::vector<double> weights;
  Evidence evidence;
  for (std::size_t i = 0; i < cohort.count; ++i)
  {
    const Execution stage = execution.Stage(0.6 * i / cohort.count, 0.6 * (i + 1) / cohort.count);
    const Subject subject = cohort.load(i);
    subject.Check();
    if (i == 0 && recipe.method == Method::Auto && (subject.regions || !subject.training))
    {
      recipe.method = subject.regions ? Method::KMeans : Method::Mixture;
    }
    CheckRecipeSuits(recipe, subject);
    if (subject.regions && cohort.count > 1)
    {
      throw UsageError("Regions are clustered within one subject: segment each one, or leave the regions out.");
    }
    if (i == 0)
    {
      info = Describe(recipe, subject, cohort.count > 1);
      weights = ColumnWeights(recipe.weights, info.features, subject);
      cohort.scans.push_back(PrepareFirstScan(recipe, subject, info, parts->reference, stage.Stage(0, 0.4)));
    }
    else
    {
      CheckSubjectSuits(info, subject);
      cohort.scans.push_back(PrepareScan(info, parts->reference, subject, Adaptation::On, stage.Stage(0, 0.4)));
    }
    evidence.Add(recipe, info, subject, cohort.scans[i], cohort.count, stage.Stage(0.4, 1));
  }

  const Sample & sample = evidence.sample;
  ScanState & scan = cohort.scans[0];
  DescribeClasses(recipe, sample, info);
  if (recipe.method == Method::Auto)
  {
    SearchAndFit(recipe, cohort, evidence, weights, *parts, execution.Stage(0.6, 1));
  }
  else
  {
    parts->scaler = Scaler(sample.features, sample.weights, recipe.scaling, weights);
    if (info.clustersRegions)
    {
      const Regions regions(cohort.load(0), scan, info.features, parts->scaler, execution.Stage(0.6, 0.9));
      FitClassifier(recipe, regions.means, Block::CopyOf(regions.descriptors), {}, *parts, execution.Stage(0.9, 1));
      scan.regions = std::make_shared<RegionClasses>(regions, *parts->classifier, info.classes.size());
    }
    else
    {
      FitClassifier(recipe,
                    sample,
                    parts->scaler.Scaled(sample.features),
                    evidence.priorImages.features,
                    *parts,
                    execution.Stage(0.6, 1));
    }
  }

  if (recipe.validates && recipe.method != Method::Auto && !FindsClusters(recipe.method) && !info.IsValidated())
  {
    EstimateDice(recipe, evidence, weights, *parts, execution.Stage(1, 1));
  }
  for (ClassInfo & own : info.classes)
  {
    if (const auto style = evidence.styles.find(own.label); style != evidence.styles.end())
    {
      own.style = style->second;
    }
  }
  return { Model(parts), scan };
}
} // namespace

Fit
FitSubject(const Recipe & recipe, const Subject & subject, const Execution & execution)
{
  return FitCohort(recipe, { 1, [&](std::size_t) { return subject; }, {} }, execution);
}

ScanState
AdaptToSubject(const Model & model, const Subject & subject, Adaptation adaptation, const Execution & execution)
{
  const ModelParts & parts = model.Parts();
  subject.Check();
  CheckSubjectSuits(parts.info, subject);
  ScanState scan =
    PrepareScan(parts.info, parts.reference, subject, adaptation, execution.Stage(0, subject.regions ? 0.2 : 1));
  if (subject.regions)
  {
    scan.regions = std::make_shared<RegionClasses>(
      Regions(subject, scan, parts.info.features, parts.scaler, execution.Stage(0.2, 1)),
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
  if (count == 0)
  {
    throw Error("There is no subject to train on.");
  }
  return FitCohort(recipe, { count, load, {} }, execution).model;
}
} // namespace voxclass
