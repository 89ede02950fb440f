#ifndef voxclass_Grid_h
#define voxclass_Grid_h

#include <array>
#include <cstdint>

namespace voxclass
{
using Index = std::array<std::int64_t, 3>;

/** Millimetres, LPS. */
using Point = std::array<double, 3>;

/** The voxels from `begin` up to, not including, `end`. A 2D box is one voxel deep. */
struct Box
{
  Index begin{};
  Index end{};

  std::int64_t
  Size(int axis) const
  {
    return end[axis] - begin[axis];
  }
  bool
  Empty() const
  {
    return Size(0) <= 0 || Size(1) <= 0 || Size(2) <= 0;
  }
  std::int64_t
  Count() const
  {
    return Empty() ? 0 : Size(0) * Size(1) * Size(2);
  }

  /** The position of a voxel in a buffer that holds this box, x fastest. */
  std::int64_t
  Offset(const Index & index) const
  {
    return ((index[2] - begin[2]) * Size(1) + index[1] - begin[1]) * Size(0) + index[0] - begin[0];
  }

  bool
  operator==(const Box & other) const
  {
    return begin == other.begin && end == other.end;
  }
  bool
  operator!=(const Box & other) const
  {
    return !(*this == other);
  }

  bool
  Contains(const Box & other) const;
  Box
  Grown(const Index & margin) const;
  Box
  Intersection(const Box & other) const;

  /** The smallest box around both. An empty box adds nothing. */
  Box
  Hull(const Box & other) const;
};

/** The box that holds one voxel. */
inline Box
VoxelBox(const Index & voxel)
{
  return { voxel, { voxel[0] + 1, voxel[1] + 1, voxel[2] + 1 } };
}

/** Calls `visit` with the first voxel of each row of `box`. */
template <typename TVisitor>
void
ForEachRow(const Box & box, TVisitor && visit)
{
  for (std::int64_t z = box.begin[2]; z < box.end[2]; ++z)
  {
    for (std::int64_t y = box.begin[1]; y < box.end[1]; ++y)
    {
      visit(Index{ box.begin[0], y, z });
    }
  }
}

/** The voxel at `offset` in a buffer that holds `box`. */
inline Index
IndexAt(const Box & box, std::int64_t offset)
{
  const std::int64_t row = offset / box.Size(0);
  return { box.begin[0] + offset % box.Size(0), box.begin[1] + row % box.Size(1), box.begin[2] + row / box.Size(1) };
}

/** Where the voxels of an image lie. In 2D the third axis keeps its defaults. */
struct Grid
{
  int dimension = 3;
  Box extent;
  std::array<double, 3> spacing{ 1, 1, 1 };

  /** The centre of the voxel with index 0, as in ITK. */
  Point origin{};

  /** `direction[row][axis]`: each column is the unit vector of one index axis. */
  std::array<std::array<double, 3>, 3> direction{ { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 1 } } };

  Point
  ToPoint(const std::array<double, 3> & index) const;
  std::array<double, 3>
  ToIndex(const Point & point) const;

  /** Cubic millimetres, or square millimetres in 2D. */
  double
  VoxelVolume() const;

  /** The axis along which the image is cut into slabs. */
  int
  SlabAxis() const
  {
    return dimension - 1;
  }
  /** Whether the extents are equal and every corner agrees to a hundredth of a voxel. */
  bool
  Matches(const Grid & other) const;
};
} // namespace voxclass

#endif
