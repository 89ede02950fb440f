#ifndef voxclass_Random_h
#define voxclass_Random_h

#include <cstdint>

namespace voxclass
{
/** Element `index` of the SplitMix64 sequence that `seed` picks. */
constexpr std::uint64_t
Hash(std::uint64_t index, std::uint64_t seed)
{
  std::uint64_t bits = (index + 1) * 0x9E3779B97F4A7C15U + seed * 0xD1B54A32D192ED03U;
  bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
  bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
  return bits ^ (bits >> 31);
}

/** The same number as a share from 0 up to, not including, 1. The standard distributions differ between libraries. */
constexpr double
HashShare(std::uint64_t index, std::uint64_t seed)
{
  return static_cast<double>(static_cast<std::int64_t>(Hash(index, seed) >> 11)) * 0x1p-53;
}

/** Of each `stride` consecutive positions one is picked, so each has the same chance and the picks spread evenly. */
constexpr std::int64_t
PickOfStratum(std::int64_t stratum, std::int64_t stride, std::uint64_t seed)
{
  return stratum * stride + static_cast<std::int64_t>(HashShare(stratum, seed) * static_cast<double>(stride));
}

} // namespace voxclass

#endif
