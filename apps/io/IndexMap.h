#ifndef voxclass_io_IndexMap_h
#define voxclass_io_IndexMap_h

#include "io/Geometry.h"

namespace voxclass
{
/** From the reference's indices to the image's. */
class IndexMap
{
public:
  IndexMap(const Grid & reference, const Grid & image)
  {
    const auto map = [&](const Point & index) { return image.ToIndex(reference.ToPoint(index)); };
    m_Map.origin = map({});
    for (Point & step : m_Map.steps)
    {
      step = map(step) - m_Map.origin;
    }

    // Grids that agree to a hundredth of a voxel, in any order and extent, are copied exactly.
    Placement whole = m_Map;
    for (int row = 0; row < 3; ++row)
    {
      whole.origin[row] = std::rint(whole.origin[row]);
      double error = std::abs(whole.origin[row] - m_Map.origin[row]);
      for (int axis = 0; axis < 3; ++axis)
      {
        whole.steps[axis][row] = std::rint(whole.steps[axis][row]);
        error += std::abs(whole.steps[axis][row] - m_Map.steps[axis][row]) * (reference.extent.Size(axis) - 1);
      }
      m_Exact = m_Exact && error <= 0.01;
    }
    for (int axis = 0; axis < 3; ++axis)
    {
      m_Exact = m_Exact && (reference.extent.Size(axis) == 1 || Length(whole.steps[axis]) == 1);
    }
    if (m_Exact)
    {
      m_Map = whole;
    }
  }

  bool
  IsExact() const
  {
    return m_Exact;
  }
  const Point &
  Step(int axis) const
  {
    return m_Map.steps[axis];
  }

  Point
  operator()(const Index & index) const
  {
    return m_Map.origin + index[2] * m_Map.steps[2] + index[1] * m_Map.steps[1] + index[0] * m_Map.steps[0];
  }

  /** From where up to where the `count` voxels of the row at `start` lie within `extent`. */
  std::pair<std::int64_t, std::int64_t>
  Within(const Box & extent, const Index & start, std::int64_t count) const
  {
    const Point at = (*this)(start);
    double first = 0;
    double last = count - 1;
    for (int axis = 0; axis < 3; ++axis)
    {
      // A step of zero gives infinite bounds, which is right.
      const double low = (-0.5 - 1e-9 - at[axis]) / Step(0)[axis];
      const double high = (extent.end[axis] - 0.5 - 1e-9 - at[axis]) / Step(0)[axis];
      first = std::max(first, std::ceil(std::min(low, high)));
      last = std::min(last, std::floor(std::max(low, high)));
    }
    if (last < first)
    {
      return { 0, 0 };
    }
    return { static_cast<std::int64_t>(first), static_cast<std::int64_t>(last) + 1 };
  }

  /** The voxels of `extent` that interpolating in `box` may read. */
  Box
  Reach(const Box & box, const Box & extent) const
  {
    Box reach;
    for (int corner = 0; corner < 8; ++corner)
    {
      Index index = box.begin;
      for (int axis = 0; axis < 3; ++axis)
      {
        if (((corner >> axis) & 1) != 0)
        {
          index[axis] = box.end[axis] - 1;
        }
      }
      const Point at = (*this)(index);
      Box cell;
      for (int axis = 0; axis < 3; ++axis)
      {
        cell.begin[axis] = static_cast<std::int64_t>(std::floor(std::clamp(at[axis], -1e15, 1e15))) - 1;
        cell.end[axis] = cell.begin[axis] + 4;
      }
      reach = reach.Hull(cell);
    }
    return reach.Intersection(extent);
  }

private:
  Placement m_Map;
  bool m_Exact = true;
};
} // namespace voxclass

#endif
