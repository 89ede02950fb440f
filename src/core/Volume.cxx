#include "voxclass/Volume.h"

#ifdef __linux__
#  include <sys/mman.h>
#endif

namespace voxclass
{
namespace
{
template <typename TValue>
void
Read(const Volume & volume, const Index & start, std::int64_t count, int component, TValue * values)
{
  VisitScalar(volume.format.scalar, [&](auto zero) {
    const std::int64_t step = volume.format.components;
    const auto * row = static_cast<const decltype(zero) *>(volume.data) + volume.box.Offset(start) * step + component;
    if (step == 1)
    {
      // Apart from the strided loop, so that it is vectorised.
      for (std::int64_t i = 0; i < count; ++i)
      {
        values[i] = static_cast<TValue>(row[i]);
      }
      return;
    }
    for (std::int64_t i = 0; i < count; ++i)
    {
      values[i] = static_cast<TValue>(row[i * step]);
    }
  });
}
} // namespace

Volume
Volume::Allocate(const Box & box, const PixelFormat & format)
{
  Volume volume{ box, format, nullptr, nullptr };
  const std::shared_ptr<std::byte[]> memory(new std::byte[volume.Bytes()]);
  volume.data = memory.get();
  volume.owner = memory;
  PreferHugePages(volume.data, volume.Bytes());
  return volume;
}

void
Volume::ReadRow(const Index & start, std::int64_t count, int component, float * values) const
{
  Read(*this, start, count, component, values);
}

void
Volume::ReadRow(const Index & start, std::int64_t count, int component, double * values) const
{
  Read(*this, start, count, component, values);
}

void
PreferHugePages([[maybe_unused]] void * data, [[maybe_unused]] std::size_t bytes)
{
#ifdef __linux__
  constexpr std::size_t hugePage = std::size_t{ 2 } << 20;
  if (std::align(hugePage, hugePage, data, bytes) != nullptr)
  {
    madvise(data, bytes / hugePage * hugePage, MADV_HUGEPAGE);
  }
#endif
}
} // namespace voxclass
