#ifndef voxclass_io_FormatCodes_h
#define voxclass_io_FormatCodes_h

#include "voxclass/Volume.h"

#include <algorithm>
#include <limits>
#include <optional>

namespace voxclass
{
/** What a file format calls each Scalar, in the order of that enumeration. */
template <typename TCode>
struct ScalarCodes
{
  std::array<TCode, 10> codes;

  constexpr TCode
  operator[](Scalar scalar) const
  {
    return codes[static_cast<int>(scalar)];
  }

  std::optional<Scalar>
  Find(TCode code) const
  {
    const auto found = std::find(codes.begin(), codes.end(), code);
    return found == codes.end() ? std::nullopt : std::optional(static_cast<Scalar>(found - codes.begin()));
  }
};

/** As NRRD spells them. */
constexpr ScalarCodes<const char *> ScalarNames{
  { "uint8", "int8", "uint16", "int16", "uint32", "int32", "uint64", "int64", "float", "double" }
};

/** Whether the value is within the range of the type. */
inline bool
Holds(Scalar scalar, double value)
{
  return VisitScalar(scalar, [value](auto zero) {
    using Limits = std::numeric_limits<decltype(zero)>;
    return !Limits::is_integer ||
           (value >= static_cast<double>(Limits::lowest()) && value <= static_cast<double>(Limits::max()));
  });
}

constexpr bool BigEndianMachine = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__;
} // namespace voxclass

#endif
