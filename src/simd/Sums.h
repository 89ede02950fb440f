#ifndef voxclass_Sums_h
#define voxclass_Sums_h

#include "core/Block.h"

/** More SIMD arithmetic on columns, and their weighted sums. All work in whole packets, so the weights past the last
 * voxel must be zero. Each call sums in single precision, which suits a few hundred voxels. */
namespace voxclass
{
/** output = first * second */
void
Multiply(const float * first, const float * second, std::int64_t count, float * output);

/** output += factor * input */
void
AddScaled(const float * input, float factor, std::int64_t count, float * output);

/** output = values * exp(-logarithms) */
void
DivideByExponential(const float * values, const float * logarithms, std::int64_t count, float * output);

void
Clamp(float * values, float lowest, float highest, std::int64_t count);

void
Fill(const BlockView & block, float value);

/** Weighted sums of powers of the offsets from a centre. */
struct Sums
{
  double weight = 0;
  std::vector<double> first;

  /** Columns by columns; only the part on and below the diagonal is filled. */
  std::vector<double> second;

  explicit Sums(int columns)
    : first(columns)
    , second(columns * columns)
  {}

  void
  AddFirst(const BlockView & values, const float * centre, const float * weights);
  void
  AddBoth(const BlockView & values, const float * centre, const float * weights);

  double
  Second(std::size_t row, std::size_t column) const
  {
    return row < column ? second[column * first.size() + row] : second[row * first.size() + column];
  }
};
} // namespace voxclass

#endif
