#include "voxclass/Recipe.h"

#include "core/Names.h"
#include "voxclass/Error.h"

#include <algorithm>
#include <cmath>

namespace voxclass
{
namespace
{
using View = std::string_view;

int
ParseCount(View text, const char * option)
{
  const std::int64_t count = ParseInteger(text, Text("option --", option));
  if (count < 1)
  {
    throw UsageError("The option --", option, " must be at least 1.");
  }
  return static_cast<int>(std::min<std::int64_t>(count, std::numeric_limits<int>::max()));
}

int
ParseCountOrAuto(View text, const char * option)
{
  return Folded(text) == "auto" ? Automatic : ParseCount(text, option);
}

bool
StartsLikeNumber(View text)
{
  return Folded(text).find_first_of("0123456789+-.") == 0;
}

void
SetMetric(Recipe & recipe, View text)
{
  const auto parts = Split(text, ":");
  recipe.metric = ParseEnum<Metric>(parts[0], "metric");
  if (parts.size() != (recipe.metric == Metric::Minkowski ? 2 : 1))
  {
    throw UsageError("Only the Minkowski metric takes a power, and it needs one, as in minkowski:3.");
  }
  if (parts.size() == 2)
  {
    recipe.minkowskiPower = ParseNumber(parts[1], "Minkowski metric");
  }
}

void
SetBandwidth(Recipe & recipe, View text)
{
  recipe.bandwidth = Automatic;
  if (Folded(text) == "auto")
  {
    return;
  }
  recipe.bandwidth = ParseNumber(text, "option --bandwidth");
  if (recipe.bandwidth <= 0)
  {
    throw UsageError("The option --bandwidth must be above 0, or auto.");
  }
}

void
SetPriors(Recipe & recipe, View text)
{
  const bool given = StartsLikeNumber(text);
  recipe.givenPriors = given ? ParseNumbers(text, "option --priors") : std::vector<double>{};
  recipe.priors = given ? Priors::Given : ParseEnum<Priors>(text, "rule for priors");
}

void
SetInitialization(Recipe & recipe, View text)
{
  const bool given = StartsLikeNumber(text);
  recipe.centres = given ? ParseNumbers(text, "option --init") : std::vector<double>{};
  recipe.initialization = given ? Initialization::Given : ParseEnum<Initialization>(text, "initialization");
}

void
SetUnlabelled(Recipe & recipe, View text)
{
  recipe.unlabelled = Folded(text) == "none" ? std::nullopt : std::optional(ParseInteger(text, "option --unlabelled"));
  recipe.unlabelledGiven = true;
}

} // namespace

const std::vector<RecipeOption> &
RecipeOptions()
{
  static const std::vector<RecipeOption> options{
    { "method",
      "auto|kmeans|knn|parzen|bayes|mixture|trees",
      "auto is mixture without training labels, a tuned classifier with them",
      [](Recipe & recipe, View text) { recipe.method = ParseEnum<Method>(text, "method"); } },
    { "classes",
      "3|N|auto",
      "Number of clusters",
      [](Recipe & recipe, View text) { recipe.classes = ParseCountOrAuto(text, "classes"); } },
    { "unlabelled", "0|VALUE|none", "The training value that is no class", SetUnlabelled },
    { "modality",
      "auto|mr|ct|other",
      "Decides bias correction and normalisation",
      [](Recipe & recipe, View text) { recipe.modality = ParseEnum<Modality>(text, "modality"); } },
    { "features",
      "intensity,...",
      "Any of intensity, denoised,  smooth:S, gradient:S, direction:S, laplacian:S, hessian:S, texture:S, position, "
      "landmark; S is a sigma in mm",
      [](Recipe & recipe, View text) { recipe.features = ParseFeatures(text); } },
    { "scaling",
      "standard|none|whiten",
      "Against unequal units and correlated features",
      [](Recipe & recipe, View text) { recipe.scaling = ParseEnum<Scaling>(text, "scaling"); } },
    { "weights",
      "W,...",
      "A factor for each scaled feature",
      [](Recipe & recipe, View text) { recipe.weights = ParseNumbers(text, "option --weights"); } },
    { "metric", "euclidean|manhattan|chebyshev|minkowski:P|cosine", "Distance of k-means and kNN", SetMetric },
    { "neighbors",
      "15|K|auto",
      "Neighbours that vote in kNN",
      [](Recipe & recipe, View text) { recipe.neighbors = ParseCountOrAuto(text, "neighbors"); } },
    { "votes",
      "equal|distance",
      "Weight of each neighbour's vote",
      [](Recipe & recipe, View text) { recipe.votes = ParseEnum<Votes>(text, "kind of votes"); } },
    { "bandwidth", "auto|H", "Sigma of the Parzen window, in scaled feature units", SetBandwidth },
    { "covariance",
      "full|shared|diagonal|identity",
      "Gaussian Bayes: quadratic, linear, naive or minimum distance",
      [](Recipe & recipe, View text) { recipe.covariance = ParseEnum<Covariance>(text, "covariance"); } },
    { "priors", "training|uniform|P,...", "Class priors, in rising label order", SetPriors },
    { "samples",
      "N|all",
      "The most voxels to fit on",
      [](Recipe & recipe, View text) {
        recipe.samples = Folded(text) == "all" ? AllSamples : ParseInteger(text, "option --samples");
      } },
    { "restarts",
      "10|N",
      "Starts of k-means, of which the best is kept",
      [](Recipe & recipe, View text) { recipe.restarts = ParseCount(text, "restarts"); } },
    { "init",
      "kmeans++|random|CENTRES",
      "Starts of k-means; centres follow one another, in the features' own units",
      SetInitialization },
    { "seed",
      "0|N",
      "Seed of the sample and the starts",
      [](Recipe & recipe, View text) { recipe.seed = ParseInteger(text, "option --seed"); } },
    { "bias",
      "auto|on|off",
      "Correct a smooth multiplicative field",
      [](Recipe & recipe, View text) { recipe.bias = ParseEnum<Bias>(text, "bias setting"); } },
    { "smoothing",
      "B",
      "Strength of the spatial prior, 0 for none",
      [](Recipe & recipe, View text) { recipe.smoothing = ParseNumber(text, "option --smoothing"); } },
  };
  return options;
}

void
SetOption(Recipe & recipe, std::string_view name, std::string_view text)
{
  std::vector<View> names;
  for (const auto & option : RecipeOptions())
  {
    names.emplace_back(option.name);
  }
  RecipeOptions()[ParseName(name, names, "option")].set(recipe, text);
}

Adaptation
ParseAdaptation(std::string_view text)
{
  return ParseEnum<Adaptation>(text, "setting of --adapt");
}
} // namespace voxclass
