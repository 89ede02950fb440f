#ifndef voxclass_Mixture_h
#define voxclass_Mixture_h

#include "core/Block.h"

namespace voxclass
{
/** Gaussian tissues, and the voxels on their interfaces, which hold some of each. The weights sum to 1. */
struct Mixture
{
  struct Tissue
  {
    double weight = 0;
    std::vector<double> mean;

    /** Columns by columns, positive definite. */
    std::vector<double> covariance;
  };

  struct Interface
  {
    int first = 0;
    int second = 0;
    double weight = 0;
  };

  std::vector<Tissue> tissues;
  std::vector<Interface> interfaces;

  int
  Classes() const
  {
    return static_cast<int>(tissues.size());
  }
  int
  Columns() const
  {
    return static_cast<int>(tissues[0].mean.size());
  }

  /** The share of the voxels in which each tissue is the larger part. */
  std::vector<double>
  Shares() const;
};

/** A mixture as plain Gaussians: one per tissue, then `Steps` per interface, at evenly spread fractions. */
class Components
{
public:
  static constexpr int Steps = 4;

  struct Component
  {
    /** The larger part, the smaller one, and the smaller one's fraction. */
    int tissue;
    int other;
    double fraction;

    double weight;
    std::vector<float> mean;
    std::vector<double> covariance;

    /** The covariance's inverse square root, and the logarithm of its determinant. */
    std::vector<float> whitening;
    double logPrecision;
  };

  explicit Components(const Mixture & mixture);

  const std::vector<Component> &
  List() const
  {
    return m_List;
  }
  int
  Count() const
  {
    return static_cast<int>(m_List.size());
  }

  /** The logarithm of weight times density, one column per component, up to a constant. */
  void
  Score(const BlockView & features, Block & scores, Block & scratch) const;

  /** Adds each tissue's column, less the logarithm of its share unless `shares` is empty, to the scores of the
   * components in which it is the larger part. */
  void
  AddPriors(const BlockView & logPriors, const std::vector<double> & shares, const BlockView & scores) const;

private:
  std::vector<Component> m_List;
};
} // namespace voxclass

#endif
