#ifndef voxclass_MixtureFit_h
#define voxclass_MixtureFit_h

#include "mixture/Mixture.h"
#include "voxclass/Recipe.h"

namespace voxclass
{
/** What a mixture is fitted to. */
struct MixtureData
{
  BlockView points;

  /** One column. */
  BlockView weights;

  /** Optional, one column per tissue: added to the scores of the components in which it is the larger part. */
  BlockView logPriors;

  /** Whether `logPriors` take the place of the tissues' overall shares, rather than only rule tissues out. */
  bool priorsReplaceShares = false;

  Covariance covariance = Covariance::Full;
};

/** A first guess from how much each point belongs to each tissue. Interfaces join the tissues by the shortest tree. */
Mixture
StartMixture(const MixtureData & data, const BlockView & memberships);

/** At most `steps` of expectation maximisation; fewer once the parameters rest. */
void
Improve(Mixture & mixture, const MixtureData & data, int steps);

/** Per unit of weight, up to a constant, without the priors. */
double
LogLikelihood(const Mixture & mixture, const MixtureData & data);

} // namespace voxclass

#endif
