// Included once for each of Highway's targets, after <hwy/highway.h>.
#if defined(voxclass_Vector_inl_h) == defined(HWY_TARGET_TOGGLE)
#  ifdef voxclass_Vector_inl_h
#    undef voxclass_Vector_inl_h
#  else
#    define voxclass_Vector_inl_h
#  endif

#  include "core/Block.h"

#  include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace voxclass::HWY_NAMESPACE
{
namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, PacketSize>;
using IntTag = hn::RebindToSigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
constexpr FloatTag floats;
constexpr IntTag ints;
constexpr int Width = static_cast<int>(hn::MaxLanes(floats));
constexpr int VectorsPerPacket = PacketSize / Width;

HWY_INLINE Floats
Get(const float * values)
{
  return hn::LoadU(floats, values);
}
HWY_INLINE void
Put(Floats vector, float * values)
{
  hn::StoreU(vector, floats, values);
}
HWY_INLINE Floats
All(float value)
{
  return hn::Set(floats, value);
}

/** Two to the power of `x`, to a relative 3e-7. Zero from about -100 down, so that products stay normal numbers. */
HWY_INLINE Floats
Exp2(Floats x)
{
  // Adding 1.5 * 2^23 leaves the nearest integer in the low bits.
  const Floats rounder = All(12582912.0F);
  const Floats shifted = hn::Add(x, rounder);
  const Floats rest = hn::Sub(x, hn::Sub(shifted, rounder));
  Floats power = hn::MulAdd(All(1.3276472e-3F), rest, All(9.6755413e-3F));
  power = hn::MulAdd(power, rest, All(5.5507133e-2F));
  power = hn::MulAdd(power, rest, All(2.4022120e-1F));
  power = hn::MulAdd(power, rest, All(6.9314697e-1F));
  power = hn::MulAdd(power, rest, All(1.0000001F));
  const auto scaled = hn::Add(hn::BitCast(ints, power), hn::ShiftLeft<23>(hn::BitCast(ints, shifted)));
  return hn::IfThenElseZero(hn::Gt(x, All(-100.0F)), hn::BitCast(floats, scaled));
}
} // namespace voxclass::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
