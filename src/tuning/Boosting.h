#ifndef voxclass_Boosting_h
#define voxclass_Boosting_h

#include "tuning/Trees.h"

namespace voxclass
{
struct BoostingOptions
{
  int depth = 5;
  int count = 60;
  std::uint64_t seed = 0;
};

/** Gradient boosting of the softmax loss. The trees' sums are the log posteriors, up to a constant, for classes as
 * common as `weights` makes them. */
Trees
Boost(const BlockView & features,
      const std::vector<int> & classes,
      int classCount,
      const std::vector<double> & weights,
      const BoostingOptions & options);
} // namespace voxclass

#endif
