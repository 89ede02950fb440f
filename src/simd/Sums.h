#ifndef voxclass_Sums_h
#define voxclass_Sums_h

#include "core/Block.h"

/** SIMD weighted sums of columns. They work in whole packets, so the weights past the last
 * voxel must be zero. Each call sums in single precision, which suits a few hundred voxels. */
namespace voxclass
{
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
