#ifndef voxclass_Patch_h
#define voxclass_Patch_h

#include "features/Stencils.h"

namespace voxclass
{
/** One channel around a tile, as floats. Past the image's border the nearest voxel repeats. */
class Patch
{
public:
  /** Reads `count` voxels along x that lie within the image. */
  using RowReader = std::function<void(const Index & start, std::int64_t count, float * values)>;

  /** Holds `box`, which may reach past `extent`. */
  void
  Load(const Box & box, const Box & extent, const RowReader & read);

  /** The same, with each non-finite voxel replaced by a weighted mean of the finite ones within `reach`. */
  void
  LoadFilled(const Box & box, const Box & extent, const Index & reach, const RowReader & read);

  /** Slices past the border are not stored, as they repeat the last one. */
  const float *
  At(Index voxel) const;
  std::int64_t
  RowLength() const
  {
    return m_Box.Size(0);
  }

private:
  Box m_Box;
  std::vector<float> m_Values;
};

/** Separable filtering of some rows of one slice of a patch: along z, then y, then x.
 * Each step may be followed by the next one several times. */
class SliceFilter
{
public:
  /** The rows of `rows`, which is one slice deep. The patch must hold them with a margin of `radius`. */
  void
  Select(const Patch & patch, const Box & rows, const Index & radius);

  void
  AlongZ(const Kernel & kernel);
  void
  AlongY(const Kernel & kernel);
  void
  AlongX(const Kernel & kernel);

  /** All three steps. */
  void
  Smooth(const std::array<Kernel, 3> & kernels);

  /** Makes the result the local variance, by the law of total variance: no large sums cancel. */
  void
  Variance(const std::array<Kernel, 3> & kernels);

  /** The result at a voxel of the selected rows, and those after it. */
  const float *
  At(const Index & voxel) const
  {
    return m_Planes[0].data() + (voxel[1] - m_Rows.begin[1]) * m_Patch->RowLength() + voxel[0] - m_Rows.begin[0];
  }

private:
  using Planes = std::array<std::vector<float>, 3>;

  /** The inputs of the step along `axis`, as Convolve takes them. */
  const float * const *
  Inputs(int axis, const Planes & planes);
  std::int64_t
  Count(int axis) const;
  void
  Step(int axis, const Kernel & kernel, Planes & planes);

  const Patch * m_Patch = nullptr;
  Box m_Rows;
  Index m_Radius{};
  std::vector<const float *> m_Inputs;

  /** The results of the steps, by axis. */
  Planes m_Planes;
  Planes m_Variances;
};
} // namespace voxclass

#endif
