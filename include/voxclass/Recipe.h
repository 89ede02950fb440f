#ifndef voxclass_Recipe_h
#define voxclass_Recipe_h

#include "voxclass/Features.h"

#include <limits>

namespace voxclass
{
using Method = itk::VoxelClassifiersEnums::Method;
using Scaling = itk::VoxelClassifiersEnums::Scaling;
using Metric = itk::VoxelClassifiersEnums::Metric;
using Votes = itk::VoxelClassifiersEnums::Votes;
using Covariance = itk::VoxelClassifiersEnums::Covariance;
using Priors = itk::VoxelClassifiersEnums::Priors;
using Initialization = itk::VoxelClassifiersEnums::Initialization;
using Bias = itk::VoxelClassifiersEnums::Bias;
/** Whether a stored model brings a scan to the intensities and positions of its own first scan. Auto does, and refuses
 * a scan that is unlike that one. On and Off take any scan. */
using Adaptation = itk::VoxelClassifiersEnums::Adaptation;

/** For the number of classes, of neighbours, or the bandwidth: let the data decide. */
constexpr int Automatic = 0;

constexpr std::int64_t AllSamples = std::numeric_limits<std::int64_t>::max();

/** What holds where a recipe leaves these unset and nothing else decides them. */
constexpr int DefaultClasses = 3;
constexpr int DefaultNeighbors = 15;

/** Everything a user decides about a fit. What is left unset, the method decides. */
struct Recipe
{
  Method method = Method::Auto;

  FeatureList features;
  Scaling scaling = Scaling::Standard;

  /** One per column, or one per entry of the feature list. They multiply the scaled features. */
  std::vector<double> weights;

  Metric metric = Metric::Euclidean;
  double minkowskiPower = 2;

  /** Unset: as many as there are starting centres, prior images or seeded classes, else 3. */
  std::optional<int> classes;
  int restarts = 10;
  Initialization initialization = Initialization::KMeansPlusPlus;

  /** Starting centres, one after another, in the features' own units. */
  std::vector<double> centres;

  /** Unset: 15, or tuned by Method::Auto. */
  std::optional<int> neighbors;
  Votes votes = Votes::Equal;

  double bandwidth = Automatic;
  Covariance covariance = Covariance::Full;

  /** Unset: Training, or estimated from the image by Method::Auto. */
  std::optional<Priors> priors;
  std::vector<double> givenPriors;

  /** The training value that is no class; none if every value is one. */
  std::optional<Label> unlabelled = 0;

  /** Whether the user said so, rather than left the default. */
  bool unlabelledGiven = false;

  std::optional<std::int64_t> samples;
  std::uint64_t seed = 0;

  Modality modality = Modality::Auto;
  Bias bias = Bias::Auto;

  /** The strength of the spatial prior; 0 for none. */
  std::optional<double> smoothing;

  /** Whether a trained method with nothing to choose still cross-validates, for ClassInfo::dice. No label changes. */
  bool validates = false;

  /** A record for the model that the subject's mask came from FindPadding. Fitting never makes a mask itself. */
  bool masksPadding = false;
};

/** One option of a recipe, as every front end spells it. */
struct RecipeOption
{
  /** Without dashes, such as "neighbors". */
  const char * name;

  /** The accepted forms, the default first, such as "15|K|auto". */
  const char * values;
  const char * help;

  /** Throws UsageError for text that is none of the forms. */
  void (*set)(Recipe & recipe, std::string_view text);
};

const std::vector<RecipeOption> &
RecipeOptions();

/** Sets the option of that name. */
void
SetOption(Recipe & recipe, std::string_view name, std::string_view text);

Adaptation
ParseAdaptation(std::string_view text);

/** Throws UsageError for values out of range. */
void
Validate(const Recipe & recipe);

/** Whether the method finds classes of its own, and so can do without training labels. Method::Auto decides later. */
bool
FindsClusters(Method method);

/** Throws UsageError if the method, given no training labels, cannot run. */
void
CheckRunsUntrained(Method method);
} // namespace voxclass

#endif
