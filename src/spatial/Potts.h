#ifndef voxclass_Potts_h
#define voxclass_Potts_h

#include "classifiers/Classifier.h"
#include "engine/Selection.h"

namespace voxclass
{
/** The spatial prior: mean-field sweeps of a Potts model over the face neighbours. Each thread has its own. */
class Potts
{
public:
  /** All voxels change at once in a sweep, so a voxel depends on those this many steps away and on no order. */
  static constexpr int Sweeps = 3;

  Potts(const Grid & grid, double strength, Method method);

  /** How far the sweeps reach: nowhere at strength 0. */
  static Index
  Halo(const Grid & grid, double strength);

  /** Updates the classes of the selected voxels, and their scores unless these are distances. Other voxels are nobody's
   * neighbours. */
  void
  Smooth(const Selection & selection, const Prediction & prediction);

private:
  Method m_Method;
  Index m_Reach;
  std::array<float, 3> m_Weights;
  Block m_Evidence;
  Block m_Memberships;
  std::vector<float> m_Plane;
};
} // namespace voxclass

#endif
