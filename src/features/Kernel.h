#ifndef voxclass_Kernel_h
#define voxclass_Kernel_h

#include "voxclass/Features.h"

namespace voxclass
{
/** A sampled Gaussian or one of its derivatives along one axis, cut off at four sigma. It is normalised to be exact
 * on constants, ramps and parabolas, and so becomes a central difference as sigma shrinks. */
struct Kernel
{
  int order = 0;

  /** The weights at distances 1, 2, ... The centre's weight follows from the order. */
  std::vector<float> taps;

  Kernel() = default;
  Kernel(double sigma, double spacing, int radius, int derivative);

  int
  Radius() const
  {
    return static_cast<int>(taps.size());
  }
};

/** In voxels; 0 along an axis that is one voxel long. Refuses a scale that is too wide for the grid. */
Index
KernelRadius(double sigma, const Grid & grid);

/** The largest radius among the features. */
Index
KernelReach(const FeatureList & features, const Grid & grid);
} // namespace voxclass

#endif
