#include "engine/Suitability.h"

#include "classifiers/Classifier.h"
#include "voxclass/Error.h"

namespace voxclass
{
void
CheckRecipeSuits(const Recipe & recipe, const Subject & subject)
{
  const Method method = recipe.method == Method::Auto ? Method::Trees : recipe.method;
  const MethodEntry & entry = EntryOf(method);
  if (!subject.training)
  {
    CheckRunsUntrained(method);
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
  const auto isScanner = [](Modality modality) { return modality == Modality::MR || modality == Modality::CT; };
  if (isScanner(info.modality) && isScanner(subject.modality) && info.modality != subject.modality)
  {
    throw Error("The model was fitted to modality ",
                info.modality,
                ", but this subject is ",
                subject.modality,
                ": fit a model to such scans.");
  }
}
} // namespace voxclass
