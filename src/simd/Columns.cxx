#include "simd/Columns.h"

#include <cmath>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/Columns.cxx"
#include <hwy/foreach_target.h>

#include "simd/Vector-inl.h"
#include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace voxclass::HWY_NAMESPACE
{
bool
AllFinite(const float * values, std::int64_t count)
{
  const auto usable = [](Floats vector) { return hn::Le(hn::Abs(vector), All(LargestValue)); };
  const std::int64_t whole = count / Width * Width;
  auto all = usable(hn::LoadN(floats, values + whole, count - whole));
  for (std::int64_t i = 0; i < whole; i += Width)
  {
    all = hn::And(all, usable(Get(values + i)));
  }
  return hn::AllTrue(floats, all);
}

void
Transform(BlockView input, const float * offset, const float * matrix, BlockView output)
{
  for (std::int64_t i = 0; i < input.count; i += PacketSize)
  {
    for (int row = 0; row < output.columns; ++row)
    {
      Floats sums[VectorsPerPacket];
      for (auto & sum : sums)
      {
        sum = hn::Zero(floats);
      }
      for (int column = 0; column < input.columns; ++column)
      {
        for (int v = 0; v < VectorsPerPacket; ++v)
        {
          sums[v] = hn::MulAdd(hn::Sub(Get(input[column] + i + v * Width), All(offset[column])),
                               All(matrix[row * input.columns + column]),
                               sums[v]);
        }
      }
      for (int v = 0; v < VectorsPerPacket; ++v)
      {
        Put(sums[v], output[row] + i + v * Width);
      }
    }
  }
}

void
SquaredDistance(BlockView input, const float * centre, float factor, float constant, float * output)
{
  for (std::int64_t i = 0; i < input.count; i += Width)
  {
    Floats sum = hn::Zero(floats);
    for (int column = 0; column < input.columns; ++column)
    {
      const Floats difference = hn::Sub(Get(input[column] + i), All(centre[column]));
      sum = hn::MulAdd(difference, difference, sum);
    }
    Put(hn::MulAdd(sum, All(factor), All(constant)), output + i);
  }
}

void
Normalize(BlockView block)
{
  for (std::int64_t i = 0; i < block.count; i += Width)
  {
    Floats sum = hn::Zero(floats);
    for (int column = 0; column < block.columns; ++column)
    {
      sum = hn::MulAdd(Get(block[column] + i), Get(block[column] + i), sum);
    }
    const Floats factor = hn::IfThenElseZero(hn::Gt(sum, hn::Zero(floats)), hn::Div(All(1), hn::Sqrt(sum)));
    for (int column = 0; column < block.columns; ++column)
    {
      Put(hn::Mul(Get(block[column] + i), factor), block[column] + i);
    }
  }
}

void
ArgMax(BlockView scores, std::int32_t * winners)
{
  for (std::int64_t i = 0; i < scores.count; i += Width)
  {
    Floats best = Get(scores[0] + i);
    auto winner = hn::Zero(ints);
    for (int column = 1; column < scores.columns; ++column)
    {
      const Floats score = Get(scores[column] + i);
      winner = hn::IfThenElse(hn::RebindMask(ints, hn::Gt(score, best)), hn::Set(ints, column), winner);
      best = hn::Max(best, score);
    }
    hn::StoreU(winner, ints, winners + i);
  }
}

void
AddLogPriors(BlockView priors, BlockView scores)
{
  const Floats least = All(std::numeric_limits<float>::min());
  for (std::int64_t i = 0; i < scores.count; i += Width)
  {
    auto informed = hn::MaskFalse(floats);
    for (int column = 0; column < scores.columns; ++column)
    {
      informed = hn::Or(informed, hn::Ge(Get(priors[column] + i), least));
    }
    const Floats impossible = hn::IfThenElseZero(informed, hn::Neg(hn::Inf(floats)));
    for (int column = 0; column < scores.columns; ++column)
    {
      const Floats prior = Get(priors[column] + i);
      const Floats logarithm = hn::IfThenElse(hn::Ge(prior, least), hn::Log(floats, hn::Max(prior, least)), impossible);
      Put(hn::Add(Get(scores[column] + i), logarithm), scores[column] + i);
    }
  }
}

void
Softmax(BlockView scores)
{
  const Floats toBaseTwo = All(1 / std::log(2.0F));
  for (std::int64_t i = 0; i < scores.count; i += Width)
  {
    Floats best = Get(scores[0] + i);
    for (int column = 1; column < scores.columns; ++column)
    {
      best = hn::Max(best, Get(scores[column] + i));
    }
    Floats sum = hn::Zero(floats);
    for (int column = 0; column < scores.columns; ++column)
    {
      // The comparison keeps the shares finite where every score overflowed.
      const Floats score = Get(scores[column] + i);
      const Floats share = hn::IfThenElse(hn::Lt(score, best), Exp2(hn::Mul(hn::Sub(score, best), toBaseTwo)), All(1));
      Put(share, scores[column] + i);
      sum = hn::Add(sum, share);
    }
    for (int column = 0; column < scores.columns; ++column)
    {
      Put(hn::Div(Get(scores[column] + i), sum), scores[column] + i);
    }
  }
}
} // namespace voxclass::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace voxclass
{
HWY_EXPORT(AllFinite);
HWY_EXPORT(Transform);
HWY_EXPORT(SquaredDistance);
HWY_EXPORT(Normalize);
HWY_EXPORT(ArgMax);
HWY_EXPORT(AddLogPriors);
HWY_EXPORT(Softmax);

bool
AllFinite(const float * values, std::int64_t count)
{
  return HWY_DYNAMIC_DISPATCH(AllFinite)(values, count);
}

void
Transform(const BlockView & input, const float * offset, const float * matrix, const BlockView & output)
{
  HWY_DYNAMIC_DISPATCH(Transform)(input, offset, matrix, output);
}

void
SquaredDistance(const BlockView & input, const float * centre, float factor, float constant, float * output)
{
  HWY_DYNAMIC_DISPATCH(SquaredDistance)(input, centre, factor, constant, output);
}

void
Normalize(const BlockView & block)
{
  HWY_DYNAMIC_DISPATCH(Normalize)(block);
}

void
ArgMax(const BlockView & scores, std::int32_t * winners)
{
  HWY_DYNAMIC_DISPATCH(ArgMax)(scores, winners);
}

void
AddLogPriors(const BlockView & priors, const BlockView & scores)
{
  HWY_DYNAMIC_DISPATCH(AddLogPriors)(priors, scores);
}

void
Softmax(const BlockView & scores)
{
  HWY_DYNAMIC_DISPATCH(Softmax)(scores);
}
} // namespace voxclass
#endif
