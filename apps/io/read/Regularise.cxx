#include "io/Sources.h"
#include "io/read/FileImage.h"
#include "voxclass/Error.h"

#include <algorithm>
#include <iomanip>

namespace voxclass
{
namespace
{
/** A stored slice, and where the new grid's first column and row fall in it. */
struct Contribution
{
  std::int64_t slice = 0;
  double weight = 0;
  std::array<double, 2> shift{};
};

/** For each new slice, the two stored slices around it, the nearer first. */
using Plan = std::vector<std::array<Contribution, 2>>;

/** The finest distance that recurs. A lone short step, where two blocks of slices meet, does not set the grid. */
double
ChooseStep(const std::vector<double> & heights)
{
  std::vector<double> gaps(heights.size() - 1);
  std::transform(heights.begin() + 1, heights.end(), heights.begin(), gaps.begin(), std::minus<>());
  std::sort(gaps.begin(), gaps.end());
  const double mean = heights.back() / gaps.size();
  if (gaps.back() < 1.02 * gaps.front())
  {
    return mean;
  }
  const auto recurring = std::adjacent_find(gaps.begin(), gaps.end(), [](double a, double b) { return b < 1.02 * a; });
  return std::max(recurring == gaps.end() ? gaps.front() : *recurring, mean / 4);
}

/** Widens and divides `grid` so that it holds every slice, each with half the distance to its neighbours. */
Plan
MakePlan(const std::vector<Point> & slices, Grid & grid)
{
  std::vector<double> heights;
  heights.reserve(slices.size());
  std::array<std::vector<double>, 2> shifts;
  for (const Point & slice : slices)
  {
    heights.push_back(Dot(slice - slices[0], Axis(grid, 2)));
  }
  grid.origin = slices[0];
  std::array<double, 2> first{};
  for (int axis = 0; axis < 2; ++axis)
  {
    for (const Point & slice : slices)
    {
      shifts[axis].push_back(Dot(slice - slices[0], Axis(grid, axis)) / grid.spacing[axis]);
    }
    const auto [least, most] = std::minmax_element(shifts[axis].begin(), shifts[axis].end());
    first[axis] = std::rint(*least);
    grid.extent.end[axis] += static_cast<std::int64_t>(std::min(std::rint(*most) - first[axis], 1e9));
    grid.origin = grid.origin + first[axis] * grid.spacing[axis] * Axis(grid, axis);
  }

  const std::size_t last = heights.size() - 1;
  const double step = ChooseStep(heights);
  const double bottom = -heights[1] / 2;
  const double top = heights[last] + (heights[last] - heights[last - 1]) / 2;
  grid.spacing[2] = step;
  grid.extent.end[2] = std::llround((top - bottom) / step);
  grid.origin = grid.origin + (bottom + step / 2) * Axis(grid, 2);

  Plan plan;
  for (std::int64_t z = 0; z < grid.extent.end[2]; ++z)
  {
    const double height = bottom + (z + 0.5) * step;
    const std::int64_t above = std::upper_bound(heights.begin() + 1, heights.end() - 1, height) - heights.begin();
    const double share = std::clamp((height - heights[above - 1]) / (heights[above] - heights[above - 1]), 0.0, 1.0);
    const auto from = [&](std::int64_t slice, double weight) {
      return Contribution{ slice, weight, { first[0] - shifts[0][slice], first[1] - shifts[1][slice] } };
    };
    plan.push_back({ from(above - 1, 1 - share), from(above, share) });
    if (share > 0.5)
    {
      std::swap(plan.back()[0], plan.back()[1]);
    }
  }
  return plan;
}

/** The stored voxel nearest to a new one, if the scan reaches there. */
std::optional<Index>
NearestVoxel(const Contribution & from, std::int64_t x, std::int64_t y, const Box & extent)
{
  const Index index{ x + static_cast<std::int64_t>(std::rint(from.shift[0])),
                     y + static_cast<std::int64_t>(std::rint(from.shift[1])),
                     from.slice };
  const bool inside = index[0] >= 0 && index[0] < extent.end[0] && index[1] >= 0 && index[1] < extent.end[1];
  return inside ? std::optional(index) : std::nullopt;
}

template <typename T>
void
ResampleSlice(const Volume & stored,
              const std::array<Contribution, 2> & from,
              bool nearest,
              std::int64_t z,
              const Volume & result)
{
  struct Tap
  {
    Index offset;
    double weight;
  };
  std::vector<Tap> taps;
  for (const Contribution & part : from)
  {
    for (int corner = 0; corner < 4 && !nearest; ++corner)
    {
      const double x = std::floor(part.shift[0]) + (corner & 1);
      const double y = std::floor(part.shift[1]) + (corner >> 1);
      const double weight = part.weight * (1 - std::abs(x - part.shift[0])) * (1 - std::abs(y - part.shift[1]));
      if (weight > 1e-4)
      {
        taps.push_back({ { static_cast<std::int64_t>(x), static_cast<std::int64_t>(y), part.slice }, weight });
      }
    }
  }

  const Box & extent = stored.box;
  const int components = stored.format.components;
  const T * values = static_cast<const T *>(stored.data);
  T * out = result.At<T>({ 0, 0, z });
  for (std::int64_t y = 0; y < result.box.end[1]; ++y)
  {
    for (std::int64_t x = 0; x < result.box.end[0]; ++x)
    {
      const std::optional<Index> closest = NearestVoxel(from[0], x, y, extent);
      for (int component = 0; component < components; ++component, ++out)
      {
        // The corner of a CT slice is its padding, which must not be blended into values that look like tissue.
        const T padding = nearest ? T{} : values[component];
        *out = closest ? values[extent.Offset(*closest) * components + component] : padding;
        if (*out == padding || nearest)
        {
          continue;
        }
        double sum = 0;
        double weights = 0;
        for (const Tap & tap : taps)
        {
          const Index index{ std::clamp<std::int64_t>(x + tap.offset[0], 0, extent.end[0] - 1),
                             std::clamp<std::int64_t>(y + tap.offset[1], 0, extent.end[1] - 1),
                             tap.offset[2] };
          if (const T value = values[extent.Offset(index) * components + component]; value != padding)
          {
            sum += tap.weight * value;
            weights += tap.weight;
          }
        }
        if (weights > 0)
        {
          *out = static_cast<T>(std::is_integral_v<T> ? std::rint(sum / weights) : sum / weights);
        }
      }
    }
  }
}

std::string
Irregularity(const std::vector<Point> & slices, const Grid & grid)
{
  const Point span = slices.back() - slices.front();
  const double degrees = std::acos(std::min(Dot(Unit(span), Axis(grid, 2)), 1.0)) * 180 / M_PI;
  std::vector<double> gaps;
  for (std::size_t i = 1; i < slices.size(); ++i)
  {
    gaps.push_back(Dot(slices[i] - slices[i - 1], Axis(grid, 2)));
  }
  const auto [least, most] = std::minmax_element(gaps.begin(), gaps.end());
  const std::string tilt = Text("a gantry tilt of ", std::setprecision(3), degrees, " degrees");
  const std::string uneven = Text("uneven slice distances from ", std::setprecision(3), *least, " to ", *most, " mm");
  if (degrees < 0.05)
  {
    return *most < 1.02 * *least ? "slices that are shifted against each other" : uneven;
  }
  return *most < 1.02 * *least ? tilt : tilt + " and " + uneven;
}
} // namespace

void
Regularise(FileImage & image, Content content, const Execution & execution)
{
  if (image.slices.empty())
  {
    return;
  }
  const Box stored = image.grid.extent;
  image.stack = std::make_shared<SliceStack>(SliceStack{ image.grid, image.slices });
  const auto plan = std::make_shared<const Plan>(MakePlan(image.slices, image.grid));
  const Grid grid = image.grid;
  if (1.0 * grid.extent.end[0] * grid.extent.end[1] > 16.0 * stored.end[0] * stored.end[1])
  {
    throw Error(
      "The slices of ", image.name, " lie too far beside each other to be one volume; check their positions.");
  }
  image.notes.push_back(Text(image.name,
                             " has ",
                             Irregularity(image.slices, grid),
                             "; it was resampled to ",
                             SizeText(grid.extent.end),
                             " voxels, with slices ",
                             std::setprecision(3),
                             grid.spacing[2],
                             " mm apart."));
  image.slices.clear();
  image.niftiFrame = nullptr;

  const PixelFormat format = image.source->Format();
  image.heldBytes = (stored.Count() + grid.extent.Count()) * format.Bytes();
  image.source = WholeSource(format, [=, inner = image.source] {
    const Volume voxels = inner->Load(stored);
    Volume result = Volume::Allocate(grid.extent, format);
    execution.ForEach(plan->size(), [&](std::int64_t z, int) {
      VisitScalar(format.scalar, [&](auto zero) {
        ResampleSlice<decltype(zero)>(voxels, (*plan)[z], content == Content::Labels, z, result);
      });
    });
    return result;
  });
  image.coverage = SlabSource({ Scalar::UInt8 }, grid, [=](const Volume & slab) {
    FillRows(slab, [&](const Index & start, std::int64_t count, void * row) {
      for (std::int64_t x = 0; x < count; ++x)
      {
        static_cast<std::uint8_t *>(row)[x] = NearestVoxel((*plan)[start[2]][0], x, start[1], stored).has_value();
      }
    });
  });
}
} // namespace voxclass
