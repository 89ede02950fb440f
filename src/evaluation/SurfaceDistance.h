#ifndef voxclass_evaluation_SurfaceDistance_h
#define voxclass_evaluation_SurfaceDistance_h

#include "voxclass/Grid.h"

#include <vector>

namespace voxclass
{
/** Voxels as rising offsets into a grid's extent. */
using VoxelSet = std::vector<std::int64_t>;

/** A percentile, interpolated between ranks, of the millimetres from each voxel of `from` to the nearest of `to`.
 * `share` is from 0 to 1. Neither set may be empty. */
double
DistancePercentile(const VoxelSet & from, const VoxelSet & to, const Grid & grid, double share);
} // namespace voxclass

#endif
