#ifndef voxclass_Volume_h
#define voxclass_Volume_h

#include "voxclass/Grid.h"

#include <cstddef>
#include <memory>
#include <type_traits>
#include <vector>

namespace voxclass
{
enum class Scalar : std::uint8_t
{
  UInt8,
  Int8,
  UInt16,
  Int16,
  UInt32,
  Int32,
  UInt64,
  Int64,
  Float32,
  Float64
};

template <typename T>
constexpr Scalar
ScalarOf()
{
  static_assert(std::is_arithmetic_v<T> && sizeof(T) <= 8, "Pixel components must be ordinary numbers.");
  if constexpr (std::is_floating_point_v<T>)
  {
    return sizeof(T) == 4 ? Scalar::Float32 : Scalar::Float64;
  }
  else
  {
    constexpr int doublings = (sizeof(T) > 1 ? 1 : 0) + (sizeof(T) > 2 ? 1 : 0) + (sizeof(T) > 4 ? 1 : 0);
    return static_cast<Scalar>(2 * doublings + (std::is_signed_v<T> ? 1 : 0));
  }
}

/** Calls `visitor` with a zero of the C++ type that `scalar` stands for. */
template <typename TVisitor>
decltype(auto)
VisitScalar(Scalar scalar, TVisitor && visitor)
{
  switch (scalar)
  {
    case Scalar::UInt8:
      return visitor(std::uint8_t{});
    case Scalar::Int8:
      return visitor(std::int8_t{});
    case Scalar::UInt16:
      return visitor(std::uint16_t{});
    case Scalar::Int16:
      return visitor(std::int16_t{});
    case Scalar::UInt32:
      return visitor(std::uint32_t{});
    case Scalar::Int32:
      return visitor(std::int32_t{});
    case Scalar::UInt64:
      return visitor(std::uint64_t{});
    case Scalar::Int64:
      return visitor(std::int64_t{});
    case Scalar::Float32:
      return visitor(float{});
    case Scalar::Float64:
      break;
  }
  return visitor(double{});
}

/** One voxel in memory: `components` numbers side by side. */
struct PixelFormat
{
  Scalar scalar = Scalar::Float32;
  int components = 1;

  /** RGB or RGBA. */
  bool colour = false;

  /** The last component is opacity, which is not a channel. */
  bool alpha = false;

  int
  Channels() const
  {
    return components - (alpha ? 1 : 0);
  }
  bool
  IsInteger() const
  {
    return scalar < Scalar::Float32;
  }

  std::int64_t
  Bytes() const
  {
    return components * VisitScalar(scalar, [](auto zero) { return static_cast<std::int64_t>(sizeof(zero)); });
  }
};

inline PixelFormat
FloatFormat(std::size_t components)
{
  return { Scalar::Float32, static_cast<int>(components) };
}

/** The voxels of a box in memory, x fastest. Copies share them. */
struct Volume
{
  Box box;
  PixelFormat format;
  void * data = nullptr;

  /** Keeps `data` alive; null where the memory is borrowed. */
  std::shared_ptr<const void> owner;

  /** Uninitialised voxels. */
  static Volume
  Allocate(const Box & box, const PixelFormat & format);

  explicit
  operator bool() const
  {
    return data != nullptr;
  }
  std::int64_t
  Bytes() const
  {
    return box.Count() * format.Bytes();
  }

  /** The first component of a voxel. */
  template <typename T = std::byte>
  T *
  At(const Index & index) const
  {
    return static_cast<T *>(static_cast<void *>(static_cast<std::byte *>(data) + box.Offset(index) * format.Bytes()));
  }

  /** One component of `count` voxels along x, converted. */
  void
  ReadRow(const Index & start, std::int64_t count, int component, float * values) const;
  void
  ReadRow(const Index & start, std::int64_t count, int component, double * values) const;
};

/** Calls `visit(volume, component, channel)` for each channel of the volumes, numbered across all of them. */
template <typename TVisitor>
void
ForEachChannel(const std::vector<Volume> & volumes, TVisitor && visit)
{
  int channel = 0;
  for (const Volume & volume : volumes)
  {
    for (int component = 0; component < volume.format.Channels(); ++component)
    {
      visit(volume, component, channel++);
    }
  }
}

/** Asks the system to back a large fresh buffer with huge pages, which spares most of its page faults. */
void
PreferHugePages(void * data, std::size_t bytes);
} // namespace voxclass

#endif
