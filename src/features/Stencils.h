#ifndef voxclass_Stencils_h
#define voxclass_Stencils_h

#include "core/Block.h"
#include "features/Kernel.h"

/** The SIMD loops of the neighbourhood features. They read and write up to Overrun values past `count`. */
namespace voxclass
{
constexpr int Overrun = 4 * PacketSize;

/** `rows[j]`, for j from minus to plus the kernel's radius, points to the values j voxels along the axis. */
void
Convolve(const float * const * rows, const Kernel & kernel, std::int64_t count, float * output);

/** Adds to `variance` the kernel-weighted squared differences between the rows and `mean`. */
void
AddSpread(const float * const * rows, const Kernel & kernel, const float * mean, std::int64_t count, float * variance);

/** The length of each voxel's vector. Like the next function, this works in whole packets. */
void
Magnitude(const BlockView & vectors, float * output);

/** The rising eigenvalues of symmetric matrices given as xx, yy, xy or as xx, yy, zz, xy, xz, yz. */
void
Eigenvalues(const BlockView & matrices, const BlockView & output);
} // namespace voxclass

#endif
