#ifndef voxclass_Denoiser_h
#define voxclass_Denoiser_h

#include "engine/Selection.h"
#include "features/Patch.h"

namespace voxclass
{
/** Edge-preserving smoothing: non-local means over the face neighbours, compared by their 3x3x3 surroundings. */
class Denoiser
{
public:
  static constexpr int Radius = 2;

  explicit Denoiser(const Grid & grid);

  /** `noise` is a standard deviation; at 0 the values are copied. */
  void
  Compute(const Patch & patch, double noise, const Selection & selection, float * output);

private:
  /** Leaves in m_Result the smoothed voxels of `rows`, which is one slice deep, with the patch's row length. */
  void
  SmoothSlice(const Patch & patch, const Box & rows, float sensitivity);

  std::array<float, 3> m_Weights;
  Index m_Reach;

  /** 1 along the axes that the compared surroundings span. Thick slices do not look alike, so they are left out. */
  Index m_Span{};

  std::array<std::vector<float>, 4> m_Similarities;
  std::vector<float> m_Result;
};
} // namespace voxclass

#endif
