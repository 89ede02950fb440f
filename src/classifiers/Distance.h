#ifndef voxclass_Distance_h
#define voxclass_Distance_h

#include "core/Block.h"
#include "voxclass/Recipe.h"

#include <nlohmann/json_fwd.hpp>

namespace voxclass
{
/** A metric. Kernels compare costs, which rise with the distance and spare its root: the sum of the differences'
 * powers, or for Chebyshev the largest difference. Cosine is Euclidean on vectors of length 1. */
struct Distance
{
  Metric metric = Metric::Euclidean;
  float power = 2;

  /** Minkowski only: multiplies the differences, so that their powers stay within a float's range. */
  float scale = 1;

  Distance() = default;

  /** Refuses a metric that means nothing for these features. */
  Distance(const Recipe & recipe, const BlockView & features);

  explicit Distance(const nlohmann::json & saved);
  nlohmann::json
  ToJSON() const;

  /** Brings features into the form in which they are compared. */
  void
  Prepare(const BlockView & features) const;

  /** The cost from each voxel to one point. */
  void
  Costs(const BlockView & features, const float * point, float * costs) const;

  /** For each voxel the first of the cheapest `centres`, which follow one another, and if asked its cost. */
  void
  Nearest(const BlockView & features, const std::vector<float> & centres, std::int32_t * nearest, float * costs) const;

  /** Turns costs into distances in place. The cosine distance is one less the cosine. */
  void
  CostsToDistances(float * costs, std::int64_t count) const;

  /** The derivative by `centre`, up to a positive factor, of the weighted Minkowski costs of one feature's values.
   * The weights must be zero up to the end of their last packet. */
  double
  MinkowskiSlope(const float * values, const float * weights, std::int64_t count, float centre) const;
};
} // namespace voxclass

#endif
