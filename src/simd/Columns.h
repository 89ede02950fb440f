#ifndef voxclass_Columns_h
#define voxclass_Columns_h

#include "core/Block.h"

/** SIMD arithmetic across the columns of a block, on each voxel's vector. Everything is read and written in whole
 * packets. */
namespace voxclass
{
/** Larger values would overflow when squared, so they count as infinite. Files use them to mean "no data". */
constexpr float LargestValue = 1e15F;

inline bool
IsFinite(float value)
{
  return value >= -LargestValue && value <= LargestValue;
}

/** Reads exactly `count` values. */
bool
AllFinite(const float * values, std::int64_t count);

/** output = matrix * (input - offset), the matrix having one row of input.columns for each column of `output`. */
void
Transform(const BlockView & input, const float * offset, const float * matrix, const BlockView & output);

/** output = constant + factor * |input - centre|^2 */
void
SquaredDistance(const BlockView & input, const float * centre, float factor, float constant, float * output);

/** Scales each voxel's vector to length 1; zero stays zero. */
void
Normalize(const BlockView & block);

/** The first column with the highest value, for each voxel. */
void
ArgMax(const BlockView & scores, std::int32_t * winners);

/** Adds the natural logarithm of each prior to its score. A voxel whose priors are all zero keeps its scores. */
void
AddLogPriors(const BlockView & priors, const BlockView & scores);

/** Turns natural logarithms into shares that sum to 1. */
void
Softmax(const BlockView & scores);
} // namespace voxclass

#endif
