#ifndef voxclass_SampledVoxels_h
#define voxclass_SampledVoxels_h

#include "engine/Sampling.h"
#include "engine/Tiling.h"

namespace voxclass
{
using VoxelTask = std::function<void(const Piece & piece, std::int64_t position, const Index & voxel, int worker)>;

/** Revisits the voxels at the rising `offsets`, each with the pass's halo loaded around it. */
void
ForEachVoxelAt(const Subject & subject,
               const std::vector<std::int64_t> & offsets,
               const Pass & pass,
               const Execution & execution,
               const VoxelTask & task);

/** The same voxels, with the subject's prior images as their features. */
Sample
PriorsAt(const Subject & subject, const Sample & sample, const Execution & execution);
} // namespace voxclass

#endif
