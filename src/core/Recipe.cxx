#include "voxclass/Recipe.h"

#include "core/Limits.h"
#include "voxclass/Error.h"

#include <algorithm>
#include <cmath>

namespace voxclass
{
namespace
{
template <typename... TParts>
void
Require(bool condition, const TParts &... message)
{
  if (!condition)
  {
    throw UsageError(Text(message...));
  }
}

template <typename TTest>
bool
AllFiniteAnd(const std::vector<double> & values, TTest test)
{
  return std::all_of(values.begin(), values.end(), [&](double value) { return std::isfinite(value) && test(value); });
}
} // namespace

void
Validate(const Recipe & recipe)
{
  const int classes = recipe.classes.value_or(Automatic);
  Require(classes == Automatic || (classes >= 2 && classes <= MostClasses),
          "The number of classes must be from 2 to ",
          MostClasses,
          ", or auto.");
  const int neighbors = recipe.neighbors.value_or(Automatic);
  Require(neighbors >= 0 && neighbors <= MostNeighbors,
          "The number of neighbors must be from 1 to ",
          MostNeighbors,
          ", or auto.");
  Require(recipe.restarts >= 1 && recipe.restarts <= MostRestarts,
          "The number of restarts must be from 1 to ",
          MostRestarts,
          ".");
  Require(recipe.samples.value_or(2) >= 2, "The number of samples must be at least 2, or all.");
  Require(recipe.minkowskiPower >= 1 && recipe.minkowskiPower <= MostMinkowskiPower,
          "The Minkowski power must be from 1 to ",
          MostMinkowskiPower,
          "; for larger ones use the Chebyshev metric.");
  Require(recipe.bandwidth == Automatic || (recipe.bandwidth >= 1e-12 && recipe.bandwidth <= 1e12),
          "The bandwidth must be from 1e-12 to 1e12, or auto.");
  const double smoothing = recipe.smoothing.value_or(0);
  Require(smoothing >= 0 && smoothing <= MostSmoothing, "The smoothing must be from 0 to ", MostSmoothing, ".");
  Require(AllFiniteAnd(recipe.weights, [](double weight) { return weight >= 0; }),
          "Feature weights must be 0 or more.");
  Require(AllFiniteAnd(recipe.givenPriors, [](double prior) { return prior > 0; }), "Priors must be above 0.");
  Require(recipe.priors != Priors::Given || !recipe.givenPriors.empty(),
          "Given priors need one number for each class.");
  Require(AllFiniteAnd(recipe.centres, [](double) { return true; }), "Starting centres must be finite.");
  Require(recipe.initialization != Initialization::Given || !recipe.centres.empty(),
          "A given start needs its centres.");
}
} // namespace voxclass
