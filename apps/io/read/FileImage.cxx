#include "io/read/FileImage.h"

#include "voxclass/Error.h"

#include <algorithm>

namespace voxclass
{
namespace
{
constexpr std::int64_t LongestAxis = 1 << 20;
constexpr std::int64_t MostComponents = 1 << 15;
constexpr double MostValues = 1LL << 36;

void
CheckSize(const std::string & name, int dimension, const std::vector<std::int64_t> & sizes, std::int64_t components)
{
  if (components < 1 || *std::min_element(sizes.begin(), sizes.end()) < 1)
  {
    throw Error(name, " is corrupt or empty: its header gives an axis no voxels; export it again.");
  }
  double voxels = 1;
  double perVoxel = components;
  for (std::size_t axis = 0; axis < sizes.size(); ++axis)
  {
    (axis < dimension ? voxels : perVoxel) *= sizes[axis];
  }
  if (*std::max_element(sizes.begin(), sizes.end()) > LongestAxis || perVoxel > MostComponents ||
      voxels * perVoxel > MostValues)
  {
    throw Error("The header of ",
                name,
                " claims ",
                voxels,
                " voxels of ",
                perVoxel,
                " value(s), beyond the limits of ",
                LongestAxis,
                " voxels an axis, ",
                MostComponents,
                " values a voxel and 2^36 values in all; check the file.");
  }
}
} // namespace

FileImage::FileImage(const std::string & path, const std::string & format)
{
  name = path;
  fileFormat = format;
  files = { path };
}

void
FileImage::SetShape(int dimension,
                    const std::vector<std::int64_t> & sizes,
                    std::int64_t components,
                    const Placement & placement)
{
  if (dimension < 2 || sizes.size() < dimension)
  {
    throw Error(name, " has fewer than two axes in space; give a 2D or 3D image.");
  }
  CheckSize(name, dimension, sizes, components);
  for (std::size_t axis = dimension; axis < sizes.size(); ++axis)
  {
    volumes *= sizes[axis];
  }
  const Index size{ sizes[0], sizes[1], dimension == 3 ? sizes[2] : 1 };

  if (!placement.IsValid())
  {
    throw Error(
      "The header of ", name, " has a voxel size or direction that is zero or not finite; repair its geometry.");
  }
  Placement upright = placement;
  if (placement.IsSheared())
  {
    const Point normal = Unit(Cross(placement.steps[0], placement.steps[1]));
    upright.steps[2] = Dot(normal, placement.steps[2]) * normal;
    if (upright.IsSheared())
    {
      throw Error(
        name,
        " has a sheared grid, whose rows and columns are not at right angles; resample it to a rectangular grid.");
    }
    for (std::int64_t z = 0; size[2] > 1 && z < size[2]; ++z)
    {
      slices.push_back(placement.origin + z * placement.steps[2]);
    }
  }
  grid = upright.ToGrid(dimension, size);

  const auto [finest, coarsest] = std::minmax_element(grid.spacing.begin(), grid.spacing.end());
  if (placed && dimension == 3 && (*finest < 0.005 || *coarsest > 100))
  {
    notes.push_back(Text("The voxels of ",
                         name,
                         " measure ",
                         grid.spacing[0],
                         " x ",
                         grid.spacing[1],
                         " x ",
                         grid.spacing[2],
                         " mm; if that is not so, the units in its header are wrong, and so are the volumes."));
  }
}

double
FileImage::MillimetresPer(const std::string & unit)
{
  static const std::map<std::string, double> units{ { "m", 1e3 },        { "cm", 10 },           { "um", 1e-3 },
                                                    { "\u00b5m", 1e-3 }, { "\u03bcm", 1e-3 },    { "micron", 1e-3 },
                                                    { "microns", 1e-3 }, { "micrometer", 1e-3 }, { "nm", 1e-6 } };
  const auto found = units.find(unit);
  if (found == units.end())
  {
    return 1;
  }
  notes.push_back(Text(name, " measures in ", unit, "; the results are in millimetres."));
  return found->second;
}
} // namespace voxclass
