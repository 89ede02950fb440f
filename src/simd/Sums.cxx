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
void
Multiply(const float * first, const float * second, std::int64_t count, float * output)
{
  for (std::int64_t i = 0; i < WholePackets(count); i += Width)
  {
    Put(hn::Mul(Get(first + i), Get(second + i)), output + i);
  }
}

void
AddScaled(const float * input, float factor, std::int64_t count, float * output)
{
  for (std::int64_t i = 0; i < WholePackets(count); i += Width)
  {
    Put(hn::MulAdd(Get(input + i), All(factor), Get(output + i)), output + i);
  }
}

void
DivideByExponential(const float * values, const float * logarithms, std::int64_t count, float * output)
{
  for (std::int64_t i = 0; i < count; i += Width)
  {
    Put(hn::Mul(Get(values + i), Exp2(hn::Mul(Get(logarithms + i), All(-1 / std::log(2.0F))))), output + i);
  }
}

void
Clamp(float * values, float lowest, float highest, std::int64_t count)
{
  for (std::int64_t i = 0; i < count; i += Width)
  {
    Put(hn::Clamp(Get(values + i), All(lowest), All(highest)), values + i);
  }
}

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
HWY_EXPORT(Multiply);
HWY_EXPORT(AddScaled);
HWY_EXPORT(Clamp);
HWY_EXPORT(DivideByExponential);
HWY_EXPORT(AddSums);

void
DivideByExponential(const float * values, const float * logarithms, std::int64_t count, float * output)
{
  HWY_DYNAMIC_DISPATCH(DivideByExponential)(values, logarithms, count, output);
}

void
Clamp(float * values, float lowest, float highest, std::int64_t count)
{
  HWY_DYNAMIC_DISPATCH(Clamp)(values, lowest, highest, count);
}

void
Fill(const BlockView & block, float value)
{
  for (int column = 0; column < block.columns; ++column)
  {
    std::fill_n(block[column], WholePackets(block.count), value);
  }
}

void
Multiply(const float * first, const float * second, std::int64_t count, float * output)
{
  HWY_DYNAMIC_DISPATCH(Multiply)(first, second, count, output);
}

void
AddScaled(const float * input, float factor, std::int64_t count, float * output)
{
  HWY_DYNAMIC_DISPATCH(AddScaled)(input, factor, count, output);
}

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
