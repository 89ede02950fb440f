#include "io/Geometry.h"

#include "voxclass/Error.h"

#include <algorithm>

namespace voxclass
{
namespace
{
/** The largest cosine between two axes. */
double
Shear(const std::array<Point, 3> & steps)
{
  double shear = 0;
  for (int axis = 0; axis < 3; ++axis)
  {
    shear = std::max(shear, std::abs(Dot(Unit(steps[axis]), Unit(steps[(axis + 1) % 3]))));
  }
  return shear;
}
} // namespace

Placement
Placement::Mirrored() const
{
  Placement mirrored = *this;
  for (int row = 0; row < 2; ++row)
  {
    // Subtracting, unlike negating, makes no negative zeros.
    for (Point & step : mirrored.steps)
    {
      step[row] = 0 - step[row];
    }
    mirrored.origin[row] = 0 - origin[row];
  }
  return mirrored;
}

Placement
Placement::Scaled(double factor) const
{
  return { { factor * steps[0], factor * steps[1], factor * steps[2] }, factor * origin };
}

bool
Placement::IsValid() const
{
  return std::isfinite(Length(origin)) && std::abs(Dot(Cross(Unit(steps[0]), Unit(steps[1])), Unit(steps[2]))) > 0.01;
}

bool
Placement::IsSheared() const
{
  constexpr double rounding = 0.003; // Matrices are often written with three decimals.
  return Shear(steps) > rounding;
}

Grid
Placement::ToGrid(int dimension, const Index & size) const
{
  Grid grid;
  grid.dimension = dimension;
  grid.extent.end = size;
  Placement unit;
  for (int axis = 0; axis < dimension; ++axis)
  {
    grid.spacing[axis] = Length(steps[axis]);
    grid.origin[axis] = origin[axis];
    unit.steps[axis] = Unit({ steps[axis][0], steps[axis][1], dimension == 3 ? steps[axis][2] : 0 });
  }
  if (dimension == 2 && (!unit.IsValid() || unit.IsSheared()))
  {
    unit = {};
  }

  // Newton's iteration for the orthogonal factor of a matrix.
  for (int round = 0; round < 20 && Shear(unit.steps) > 1e-9; ++round)
  {
    const auto old = unit.steps;
    const double determinant = Dot(Cross(old[0], old[1]), old[2]);
    for (int axis = 0; axis < 3; ++axis)
    {
      unit.steps[axis] = Unit(old[axis] + 1 / determinant * Cross(old[(axis + 1) % 3], old[(axis + 2) % 3]));
    }
  }
  for (int axis = 0; axis < 3; ++axis)
  {
    for (int row = 0; row < 3; ++row)
    {
      grid.direction[row][axis] = unit.steps[axis][row];
    }
  }
  return grid;
}

Placement
Placement::Of(const Grid & grid)
{
  return { { grid.spacing[0] * Axis(grid, 0), grid.spacing[1] * Axis(grid, 1), grid.spacing[2] * Axis(grid, 2) },
           grid.origin };
}

std::string
SizeText(const Index & size, int dimension)
{
  return Text(size[0], " x ", size[1], dimension == 3 ? Text(" x ", size[2]) : "");
}
} // namespace voxclass
