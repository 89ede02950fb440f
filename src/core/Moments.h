#ifndef voxclass_Moments_h
#define voxclass_Moments_h

#include "core/Block.h"

namespace voxclass
{
/** The weighted mean and covariance of feature vectors, summed in double precision in their order. */
struct Moments
{
  enum class Kind : std::uint8_t
  {
    Variances,
    Covariances
  };

  double weight = 0;
  std::vector<double> mean;

  /** Columns by columns, divided by `weight`. Zero off the diagonal for Kind::Variances. */
  std::vector<double> covariance;

  Moments(const BlockView & block, const std::vector<double> & weights, Kind kind);

  double
  Variance(int column) const
  {
    return covariance[column * (mean.size() + 1)];
  }

  /** In order, those of `candidates` that are not, to rounding, a linear combination of the ones before. */
  std::vector<int>
  IndependentColumns(const std::vector<int> & candidates) const;
};
} // namespace voxclass

#endif
