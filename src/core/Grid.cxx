#include "voxclass/Grid.h"

#include "itk_eigen.h"
#include ITK_EIGEN(LU)

#include <algorithm>
#include <cmath>

namespace voxclass
{
bool
Box::Contains(const Box & other) const
{
  return other.Empty() || this->Intersection(other) == other;
}

Box
Box::Grown(const Index & margin) const
{
  Box grown = *this;
  for (int axis = 0; axis < 3; ++axis)
  {
    grown.begin[axis] -= margin[axis];
    grown.end[axis] += margin[axis];
  }
  return grown;
}

Box
Box::Intersection(const Box & other) const
{
  Box shared;
  for (int axis = 0; axis < 3; ++axis)
  {
    shared.begin[axis] = std::max(begin[axis], other.begin[axis]);
    shared.end[axis] = std::min(end[axis], other.end[axis]);
  }
  return shared;
}

Box
Box::Hull(const Box & other) const
{
  if (this->Empty() || other.Empty())
  {
    return this->Empty() ? other : *this;
  }
  Box hull;
  for (int axis = 0; axis < 3; ++axis)
  {
    hull.begin[axis] = std::min(begin[axis], other.begin[axis]);
    hull.end[axis] = std::max(end[axis], other.end[axis]);
  }
  return hull;
}

Point
Grid::ToPoint(const std::array<double, 3> & index) const
{
  Point point = origin;
  for (int row = 0; row < 3; ++row)
  {
    for (int axis = 0; axis < 3; ++axis)
    {
      point[row] += direction[row][axis] * spacing[axis] * index[axis];
    }
  }
  return point;
}

std::array<double, 3>
Grid::ToIndex(const Point & point) const
{
  Eigen::Matrix3d steps;
  for (int row = 0; row < 3; ++row)
  {
    for (int axis = 0; axis < 3; ++axis)
    {
      steps(row, axis) = direction[row][axis] * spacing[axis];
    }
  }
  const Eigen::Vector3d index = steps.inverse() * (Eigen::Vector3d(point.data()) - Eigen::Vector3d(origin.data()));
  return { index[0], index[1], index[2] };
}

double
Grid::VoxelVolume() const
{
  return spacing[0] * spacing[1] * (dimension == 3 ? spacing[2] : 1.0);
}

bool
Grid::Matches(const Grid & other) const
{
  if (extent != other.extent)
  {
    return false;
  }
  for (int corner = 0; corner < 8; ++corner)
  {
    std::array<double, 3> index{};
    for (int axis = 0; axis < 3; ++axis)
    {
      index[axis] = ((corner >> axis) & 1) != 0 ? extent.end[axis] - 1 : extent.begin[axis];
    }
    const auto seen = this->ToIndex(other.ToPoint(index));
    for (int axis = 0; axis < 3; ++axis)
    {
      if (!(std::abs(seen[axis] - index[axis]) <= 0.01))
      {
        return false;
      }
    }
  }
  return true;
}
} // namespace voxclass
