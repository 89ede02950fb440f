#include "simd/Elementwise.h"

#include <algorithm>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/Elementwise.cxx"
#include <hwy/foreach_target.h>

#include "simd/Vector-inl.h"

HWY_BEFORE_NAMESPACE();
namespace voxclass::HWY_NAMESPACE
{
void
ShiftAndScale(const float * input, float offset, float factor, std::int64_t count, float * output)
{
  for (std::int64_t i = 0; i < count; i += Width)
  {
    Put(hn::Mul(hn::Sub(Get(input + i), All(offset)), All(factor)), output + i);
  }
}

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
} // namespace voxclass::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace voxclass
{
HWY_EXPORT(ShiftAndScale);
HWY_EXPORT(Multiply);
HWY_EXPORT(AddScaled);
HWY_EXPORT(DivideByExponential);
HWY_EXPORT(Clamp);

void
ShiftAndScale(const float * input, float offset, float factor, std::int64_t count, float * output)
{
  HWY_DYNAMIC_DISPATCH(ShiftAndScale)(input, offset, factor, count, output);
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
} // namespace voxclass
#endif
