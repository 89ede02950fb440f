#include "features/Stencils.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "features/Stencils.cxx"
#include <hwy/foreach_target.h>

#include "simd/Vector-inl.h"

HWY_BEFORE_NAMESPACE();
namespace voxclass::HWY_NAMESPACE
{
/** Differences from the centre, not weighted values, are summed: flat areas come out exact whatever their level. */
template <int VOrder>
void
ConvolveOrder(const float * const * rows, const float * taps, int radius, std::int64_t count, float * output)
{
  constexpr int ways = 4;
  for (std::int64_t i = 0; i < count; i += ways * Width)
  {
    Floats sums[ways];
    Floats twiceCentre[ways];
    for (int way = 0; way < ways; ++way)
    {
      sums[way] = hn::Zero(floats);
      twiceCentre[way] = VOrder == 1 ? sums[way] : hn::Mul(Get(rows[0] + i + way * Width), All(2));
    }
    for (int distance = radius; distance > 0; --distance)
    {
      const Floats tap = All(taps[distance - 1]);
      for (int way = 0; way < ways; ++way)
      {
        const Floats after = Get(rows[distance] + i + way * Width);
        const Floats before = Get(rows[-distance] + i + way * Width);
        sums[way] = hn::MulAdd(
          tap, VOrder == 1 ? hn::Sub(after, before) : hn::Sub(hn::Add(after, before), twiceCentre[way]), sums[way]);
      }
    }
    for (int way = 0; way < ways; ++way)
    {
      Put(VOrder == 0 ? hn::MulAdd(twiceCentre[way], All(0.5F), sums[way]) : sums[way], output + i + way * Width);
    }
  }
}

void
Convolve(const float * const * rows, const Kernel & kernel, std::int64_t count, float * output)
{
  constexpr decltype(&ConvolveOrder<0>) byOrder[] = { ConvolveOrder<0>, ConvolveOrder<1>, ConvolveOrder<2> };
  byOrder[kernel.order](rows, kernel.taps.data(), kernel.Radius(), count, output);
}

void
AddSpread(const float * const * rows, const Kernel & kernel, const float * mean, std::int64_t count, float * variance)
{
  float centreTap = 1;
  for (const float tap : kernel.taps)
  {
    centreTap -= 2 * tap;
  }
  for (std::int64_t i = 0; i < count; i += Width)
  {
    const Floats middle = Get(mean + i);
    const Floats own = hn::Sub(Get(rows[0] + i), middle);
    Floats sum = hn::MulAdd(hn::Mul(own, own), All(centreTap), Get(variance + i));
    for (int distance = 1; distance <= kernel.Radius(); ++distance)
    {
      const Floats after = hn::Sub(Get(rows[distance] + i), middle);
      const Floats before = hn::Sub(Get(rows[-distance] + i), middle);
      sum = hn::MulAdd(hn::MulAdd(after, after, hn::Mul(before, before)), All(kernel.taps[distance - 1]), sum);
    }
    Put(sum, variance + i);
  }
}

void
Magnitude(BlockView vectors, float * output)
{
  for (std::int64_t i = 0; i < vectors.count; i += Width)
  {
    Floats sum = hn::Zero(floats);
    for (int column = 0; column < vectors.columns; ++column)
    {
      sum = hn::MulAdd(Get(vectors[column] + i), Get(vectors[column] + i), sum);
    }
    Put(hn::Sqrt(sum), output + i);
  }
}

/** One Jacobi rotation, which zeroes `pq`. `pr` and `qr` are the other elements off the diagonal. */
HWY_INLINE void
Rotate(Floats & pp, Floats & qq, Floats & pq, Floats & pr, Floats & qr)
{
  // The matrix has unit scale. Dropping what cannot matter keeps slow subnormal numbers away.
  const auto matters = hn::Gt(hn::Abs(pq), All(1e-9F));
  pq = hn::IfThenElseZero(matters, pq);
  const Floats half = hn::Mul(hn::Sub(qq, pp), All(0.5F));
  const Floats root = hn::Sqrt(hn::MulAdd(half, half, hn::Mul(pq, pq)));
  const Floats tangent = hn::IfThenElseZero(matters, hn::Div(pq, hn::Add(half, hn::CopySign(root, half))));
  const Floats cosine = hn::Div(All(1), hn::Sqrt(hn::MulAdd(tangent, tangent, All(1))));
  pp = hn::NegMulAdd(tangent, pq, pp);
  qq = hn::MulAdd(tangent, pq, qq);
  pq = hn::Zero(floats);
  const Floats turned = hn::Mul(cosine, hn::NegMulAdd(tangent, qr, pr));
  qr = hn::Mul(cosine, hn::MulAdd(tangent, pr, qr));
  pr = turned;
}

HWY_INLINE void
Order(Floats & low, Floats & high)
{
  const Floats least = hn::Min(low, high);
  high = hn::Max(low, high);
  low = least;
}

// Jacobi's method, as the closed form loses half of a float's digits where two eigenvalues are close.
void
Eigenvalues(BlockView matrices, BlockView output)
{
  const bool flat = output.columns == 2;
  for (std::int64_t i = 0; i < matrices.count; i += Width)
  {
    Floats scale = All(1e-30F);
    for (int column = 0; column < matrices.columns; ++column)
    {
      scale = hn::Max(scale, hn::Abs(Get(matrices[column] + i)));
    }
    const Floats inverse = hn::Div(All(1), scale);
    const auto element = [&](int column) HWY_ATTR {
      return column < 0 ? hn::Zero(floats) : hn::Mul(Get(matrices[column] + i), inverse);
    };
    Floats diagonal[] = { element(0), element(1), element(flat ? -1 : 2) };
    Floats xy = element(flat ? 2 : 3);
    Floats xz = element(flat ? -1 : 4);
    Floats yz = element(flat ? -1 : 5);
    Rotate(diagonal[0], diagonal[1], xy, xz, yz);
    for (int sweep = 0; sweep < 3 && !flat; ++sweep)
    {
      Rotate(diagonal[0], diagonal[2], xz, xy, yz);
      Rotate(diagonal[1], diagonal[2], yz, xy, xz);
      Rotate(diagonal[0], diagonal[1], xy, xz, yz);
    }
    Order(diagonal[0], diagonal[1]);
    if (!flat)
    {
      Order(diagonal[1], diagonal[2]);
      Order(diagonal[0], diagonal[1]);
    }
    for (int column = 0; column < output.columns; ++column)
    {
      Put(hn::Mul(diagonal[column], scale), output[column] + i);
    }
  }
}
} // namespace voxclass::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace voxclass
{
HWY_EXPORT(Convolve);
HWY_EXPORT(AddSpread);
HWY_EXPORT(Magnitude);
HWY_EXPORT(Eigenvalues);

void
Convolve(const float * const * rows, const Kernel & kernel, std::int64_t count, float * output)
{
  HWY_DYNAMIC_DISPATCH(Convolve)(rows, kernel, count, output);
}

void
AddSpread(const float * const * rows, const Kernel & kernel, const float * mean, std::int64_t count, float * variance)
{
  HWY_DYNAMIC_DISPATCH(AddSpread)(rows, kernel, mean, count, variance);
}

void
Magnitude(const BlockView & vectors, float * output)
{
  HWY_DYNAMIC_DISPATCH(Magnitude)(vectors, output);
}

void
Eigenvalues(const BlockView & matrices, const BlockView & output)
{
  HWY_DYNAMIC_DISPATCH(Eigenvalues)(matrices, output);
}
} // namespace voxclass
#endif
