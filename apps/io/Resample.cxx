#include "io/Resample.h"

#include "io/Sources.h"

#include <algorithm>
#include <cmath>

namespace voxclass
{
namespace
{
Index
Nearest(const Point & at, const Box & extent)
{
  const auto nearest = [&](int axis) {
    return std::clamp<std::int64_t>(static_cast<std::int64_t>(std::floor(at[axis] + 0.5)), 0, extent.end[axis] - 1);
  };
  return { nearest(0), nearest(1), nearest(2) };
}

template <typename T>
void
Interpolate(const Volume & volume, const Box & extent, const Point & at, float * result)
{
  const int components = volume.format.components;
  std::fill_n(result, components, 0.0F);
  for (int corner = 0; corner < 8; ++corner)
  {
    Index index;
    double weight = 1;
    for (int axis = 0; axis < 3; ++axis)
    {
      const double position = std::floor(at[axis]) + ((corner >> axis) & 1);
      weight *= 1 - std::abs(at[axis] - position);
      index[axis] = std::clamp<std::int64_t>(static_cast<std::int64_t>(position), 0, extent.end[axis] - 1);
    }
    const T * values = volume.At<T>(index);
    for (int component = 0; weight > 0 && component < components; ++component)
    {
      result[component] += static_cast<float>(weight * values[component]);
    }
  }
}
} // namespace

void
Resample(const Volume & stored,
         const Box & extent,
         const IndexMap & map,
         bool nearest,
         double outside,
         const Volume & slab)
{
  const int components = slab.format.components;
  VisitScalar(stored.format.scalar, [&](auto zero) {
    using Stored = decltype(zero);
    const auto fill = [&](auto blank, auto sample) {
      FillRows(slab, [&](const Index & index, std::int64_t count, void * row) {
        auto * result = static_cast<decltype(blank) *>(row);
        const auto [begin, end] = map.Within(extent, index, count);
        const Point start = map(index);
        std::fill(result, result + begin * components, blank);
        std::fill(result + end * components, result + count * components, blank);
        if (begin < end && map.IsExact() && slab.format.scalar == stored.format.scalar)
        {
          const std::int64_t bytes = stored.format.Bytes();
          const auto stride = static_cast<std::int64_t>(
            Dot(map.Step(0), { 1, 1.0 * stored.box.Size(0), 1.0 * stored.box.Size(0) * stored.box.Size(1) }));
          return CopyStrided(stored.At(Nearest(start + begin * map.Step(0), extent)),
                             stride * bytes,
                             result + begin * components,
                             bytes,
                             bytes,
                             end - begin);
        }
        for (std::int64_t x = begin; x < end; ++x)
        {
          sample(start + x * map.Step(0), result + x * components);
        }
      });
    };
    const auto copy = [&](const Point & at, auto * result) {
      const Stored * values =
        static_cast<const Stored *>(stored.data) + stored.box.Offset(Nearest(at, extent)) * components;
      for (int component = 0; component < components; ++component)
      {
        result[component] = static_cast<std::decay_t<decltype(*result)>>(values[component]);
      }
    };
    if (!nearest)
    {
      fill(static_cast<float>(outside),
           [&](const Point & at, float * result) { Interpolate<Stored>(stored, extent, at, result); });
    }
    else if (slab.format.scalar == stored.format.scalar)
    {
      fill(static_cast<Stored>(outside), copy);
    }
    else
    {
      fill(outside, copy);
    }
  });
}
} // namespace voxclass
