// Included once for each of Highway's targets.
#if defined(voxclass_Distance_inl_h) == defined(HWY_TARGET_TOGGLE)
#  ifdef voxclass_Distance_inl_h
#    undef voxclass_Distance_inl_h
#  else
#    define voxclass_Distance_inl_h
#  endif

#  include "classifiers/Distance.h"
#  include "simd/Vector-inl.h"

#  include <hwy/contrib/math/math-inl.h>

HWY_BEFORE_NAMESPACE();
namespace voxclass::HWY_NAMESPACE
{
/** For a base of zero or more. */
HWY_INLINE Floats
Power(Floats base, float exponent)
{
  const auto whole = static_cast<int>(exponent);
  if (static_cast<float>(whole) == exponent && whole > 0)
  {
    Floats product = base;
    for (int i = 1; i < whole; ++i)
    {
      product = hn::Mul(product, base);
    }
    return product;
  }
  const Floats logarithm = hn::Log2(floats, hn::Clamp(base, All(1e-37F), All(1e37F)));
  return hn::IfThenElseZero(hn::Gt(base, hn::Zero(floats)), Exp2(hn::Min(hn::Mul(logarithm, All(exponent)), All(120))));
}

/** Each kind of cost adds one feature's difference to a sum, and converts between costs and lengths. */
struct SquaredCost
{
  HWY_INLINE Floats
  Add(Floats sum, Floats difference) const
  {
    return hn::MulAdd(difference, difference, sum);
  }
  HWY_INLINE Floats
  ToLength(Floats cost) const
  {
    return hn::Sqrt(cost);
  }
  HWY_INLINE Floats
  FromLength(Floats length) const
  {
    return hn::Mul(length, length);
  }
};

struct LengthCost
{
  HWY_INLINE Floats
  ToLength(Floats cost) const
  {
    return cost;
  }
  HWY_INLINE Floats
  FromLength(Floats length) const
  {
    return length;
  }
};

struct AbsoluteCost : LengthCost
{
  HWY_INLINE Floats
  Add(Floats sum, Floats difference) const
  {
    return hn::Add(sum, hn::Abs(difference));
  }
};

struct LargestCost : LengthCost
{
  HWY_INLINE Floats
  Add(Floats sum, Floats difference) const
  {
    return hn::Max(sum, hn::Abs(difference));
  }
};

struct PowerCost
{
  float power;
  float scale;

  HWY_INLINE Floats
  Add(Floats sum, Floats difference) const
  {
    return hn::Add(sum, this->FromLength(hn::Abs(difference)));
  }
  HWY_INLINE Floats
  ToLength(Floats cost) const
  {
    return hn::Div(Power(cost, 1 / power), All(scale));
  }
  HWY_INLINE Floats
  FromLength(Floats length) const
  {
    return Power(hn::Mul(length, All(scale)), power);
  }
};

template <typename TVisitor>
HWY_INLINE void
VisitCost(const Distance & distance, const TVisitor & visit)
{
  switch (distance.metric)
  {
    case Metric::Manhattan:
      return visit(AbsoluteCost{});
    case Metric::Chebyshev:
      return visit(LargestCost{});
    case Metric::Minkowski:
      return visit(PowerCost{ distance.power, distance.scale });
    default:
      return visit(SquaredCost{});
  }
}

/** The distance that users see. */
template <typename TCost>
HWY_INLINE Floats
ToDistance(const TCost & kind, const Distance & distance, Floats cost)
{
  return distance.metric == Metric::Cosine ? hn::Mul(cost, All(0.5F)) : kind.ToLength(cost);
}
} // namespace voxclass::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
