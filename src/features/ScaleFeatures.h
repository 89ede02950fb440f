#ifndef voxclass_ScaleFeatures_h
#define voxclass_ScaleFeatures_h

#include "engine/Selection.h"
#include "features/Patch.h"

namespace voxclass
{
/** The neighbourhood features of one Gaussian scale, which share their derivatives. */
class ScaleFeatures
{
public:
  ScaleFeatures(double sigma, const Grid & grid);

  double
  Sigma() const
  {
    return m_Sigma;
  }

  /** Asks for a feature whose columns start at `column` for the first channel. */
  void
  Add(Feature::Kind kind, int column);

  /** Computes the asked-for features of one channel at the selected voxels. */
  void
  Compute(const Patch & patch, int channel, const Selection & selection, const BlockView & output);

private:
  struct Request
  {
    Feature::Kind kind;
    int column;
  };

  /** Where each derivative lies in m_Derivatives: the gradient, the Hessian, the smoothed value, the variance. */
  static constexpr int GradientColumn = 0;
  static constexpr int HessianColumn = 3;
  static constexpr int SmoothColumn = 9;
  static constexpr int VarianceColumn = 10;

  void
  NeedDerivative(std::initializer_list<int> axes, int column);
  void
  Differentiate(const Run * runs, const Run * end);
  void
  Combine(Feature::Kind kind, const BlockView & output);

  double m_Sigma;
  Grid m_Grid;
  Index m_Radius;

  /** By order, then axis. */
  std::array<std::array<Kernel, 3>, 3> m_Kernels;
  std::vector<Request> m_Requests;

  /** From the orders along z, y and x to the column. In this order, successive derivatives share their first steps. */
  std::map<std::array<int, 3>, int> m_Needed;
  bool m_NeedsVariance = false;

  SliceFilter m_Filter;
  Block m_Derivatives;
};
} // namespace voxclass

#endif
