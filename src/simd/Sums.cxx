#include "simd/Sums.h"

#include <algorithm>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/Sums.cxx"
#include <hwy/foreach_target.h>

#include "simd/Vector-inl.h"

HWY_BEFORE_NAMESPACE();
namespace voxclass::HWY_NAMESPACE
{
template <typename TTerm>
HWY_INLINE double
WeightedSum(const float * weights, std::int64_t count, TTerm term)
{
  Floats sums[VectorsPerPacket];
  for (auto & sum : sums)
  {
    sum = hn::Zero(floats);
  }
  for (std::int64_t i = 0; i < count; i += PacketSize)
  {
    for (int v = 0; v < VectorsPerPacket; ++v)
    {
      sums[v] = hn::MulAdd(Get(weights + i + v * Width), term(i + v * Width), sums[v]);
    }
  }
  for (int v = 1; v < VectorsPerPacket; ++v)
  {
    sums[0] = hn::Add(sums[0], sums[v]);
  }
  return hn::ReduceSum(floats, sums[0]);
}

void
AddSums(BlockView values, const float * centre, const float * weights, bool second, Sums & sums)
{
  const auto offset = [&](int column, std::int64_t i) { return hn::Sub(Get(values[column] + i), All(centre[column])); };
  sums.weight += WeightedSum(weights, values.count, [](std::int64_t) { return All(1); });
  for (int row = 0; row < values.columns; ++row)
  {
    sums.first[row] += WeightedSum(weights, values.count, [&](std::int64_t i) { return offset(row, i); });
    for (int column = 0; second && column <= row; ++column)
    {
      sums.second[row * values.columns + column] +=
        WeightedSum(weights, values.count, [&](std::int64_t i) { return hn::Mul(offset(row, i), offset(column, i)); });
    }
  }
}
} // namespace voxclass::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace voxclass
{
HWY_EXPORT(AddSums);

void
Sums::AddFirst(const BlockView & values, const float * centre, const float * weights)
{
  HWY_DYNAMIC_DISPATCH(AddSums)(values, centre, weights, false, *this);
}

void
Sums::AddBoth(const BlockView & values, const float * centre, const float * weights)
{
  HWY_DYNAMIC_DISPATCH(AddSums)(values, centre, weights, true, *this);
}
} // namespace voxclass
#endif
