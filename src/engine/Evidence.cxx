#include "engine/Evidence.h"

#include "classifiers/Classifier.h"
#include "core/Arithmetic.h"
#include "engine/Histogram.h"
#include "scan/FadedRim.h"
#include "scan/SampledVoxels.h"
#include "voxclass/Error.h"

#include <numeric>

namespace voxclass
{
void
Evidence::Add(const Recipe & recipe,
              const ModelInfo & info,
              const Subject & subject,
              const ScanState & scan,
              std::size_t count,
              const Execution & execution)
{
  const auto keep = [&](Sample drawn) {
    if (info.priorImages > 0)
    {
      priorImages = Join(priorImages, PriorsAt(subject, drawn, execution.Stage(1, 1)));
    }
    sample = sample.grids.empty() ? std::move(drawn) : Join(sample, drawn);
  };
  const bool searches = recipe.method == Method::Auto;
  const std::int64_t usual = searches ? (count > 1 ? 200'000 : 20'000) : EntryOf(recipe.method).defaultSamples;
  const SampleRequest request{ info.features, DivideUp(recipe.samples.value_or(usual), count), recipe.seed };
  styles.insert(subject.styles.begin(), subject.styles.end());

  if (FindsClusters(recipe.method))
  {
    const bool byValue = recipe.method == Method::KMeans && count == 1 && !subject.training && info.channels == 1 &&
                         info.features == FeatureList{ {} } && !scan.correction;
    auto histogram = byValue ? SampleHistogram(subject, execution) : std::nullopt;
    Sample drawn = histogram ? std::move(*histogram)
                             : SampleMask(subject, scan, request, execution.Stage(0, subject.training ? 0.5 : 1));
    if (recipe.method == Method::Mixture && info.modality == Modality::MR)
    {
      DiscountFadedRim(subject, drawn, execution.Stage(1, 1));
    }
    keep(std::move(drawn));
  }
  if (searches)
  {
    everywhere =
      Join(everywhere,
           SampleMask(subject, scan, { info.features, DivideUp(8000, count), recipe.seed }, execution.Stage(0, 0.5)));
  }
  if (subject.training)
  {
    Sample labelled = SampleTraining(subject,
                                     scan,
                                     request,
                                     recipe.unlabelled,
                                     execution.Stage(!FindsClusters(recipe.method) && !searches ? 0 : 0.5, 1));
    if (labelled.Count() == 0 && FindsClusters(recipe.method))
    {
      throw Error("The training labels mark no finite voxel inside the mask: label some, or leave them out.");
    }
    keep(std::move(labelled));
  }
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
  return AsShares(priors);
}
} // namespace voxclass
