#ifndef voxclass_Arithmetic_h
#define voxclass_Arithmetic_h

#include <cstdint>
#include <numeric>
#include <vector>

namespace voxclass
{
constexpr std::int64_t
DivideUp(std::int64_t count, std::int64_t divisor)
{
  return count / divisor + (count % divisor != 0 ? 1 : 0);
}

inline double
Total(const std::vector<double> & values)
{
  return std::accumulate(values.begin(), values.end(), 0.0);
}

/** Scaled to sum to 1. */
inline std::vector<double>
AsShares(std::vector<double> values)
{
  const double total = Total(values);
  for (double & value : values)
  {
    value /= total;
  }
  return values;
}
} // namespace voxclass

#endif
