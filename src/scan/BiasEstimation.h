#ifndef voxclass_BiasEstimation_h
#define voxclass_BiasEstimation_h

#include "scan/Polynomial.h"
#include "voxclass/Execution.h"

namespace voxclass
{
/** For each channel, the field under which the voxels best fit a mixture of about `tissues` tissues. Its geometric
 * mean over the voxels is 1. Empty where the voxels show no field. */
std::vector<BiasField>
EstimateBias(const BlockView & intensities,
             const std::vector<Index> & voxels,
             const Grid & grid,
             int tissues,
             const Execution & execution);
} // namespace voxclass

#endif
