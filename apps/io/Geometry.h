#ifndef voxclass_io_Geometry_h
#define voxclass_io_Geometry_h

#include "voxclass/Grid.h"

#include <algorithm>
#include <cmath>
#include <string>

namespace voxclass
{
inline Point
operator+(const Point & a, const Point & b)
{
  return { a[0] + b[0], a[1] + b[1], a[2] + b[2] };
}
inline Point
operator-(const Point & a, const Point & b)
{
  return { a[0] - b[0], a[1] - b[1], a[2] - b[2] };
}
inline Point
operator*(double factor, const Point & a)
{
  return { factor * a[0], factor * a[1], factor * a[2] };
}
inline double
Dot(const Point & a, const Point & b)
{
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}
inline double
Length(const Point & a)
{
  return std::sqrt(Dot(a, a));
}
inline Point
Unit(const Point & a)
{
  return 1 / Length(a) * a;
}
inline Point
Cross(const Point & a, const Point & b)
{
  return { a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0] };
}

/** The axis of space along which a vector is longest. */
inline int
SteepestAxis(const Point & a)
{
  return static_cast<int>(
    std::max_element(a.begin(), a.end(), [](double x, double y) { return std::abs(x) < std::abs(y); }) - a.begin());
}

/** The unit vector of an index axis. */
inline Point
Axis(const Grid & grid, int axis)
{
  return { grid.direction[0][axis], grid.direction[1][axis], grid.direction[2][axis] };
}

/** Where a file says that its voxels lie, in LPS millimetres. */
struct Placement
{
  /** The step from one voxel to the next along each index axis. */
  std::array<Point, 3> steps{ { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } } };
  Point origin{};

  /** Between RAS and LPS. */
  Placement
  Mirrored() const;
  Placement
  Scaled(double factor) const;

  /** Whether every number is finite and the steps span space. */
  bool
  IsValid() const;

  /** Whether the axes are further from right angles than rounding explains. */
  bool
  IsSheared() const;

  /** The nearest rectangular grid. In 2D, of what the placement says about x and y. */
  Grid
  ToGrid(int dimension, const Index & size) const;

  static Placement
  Of(const Grid & grid);
};

/** Such as "181 x 217 x 180". */
std::string
SizeText(const Index & size, int dimension = 3);
} // namespace voxclass

#endif
