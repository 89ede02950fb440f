#ifndef voxclass_Likeness_h
#define voxclass_Likeness_h

#include "engine/Sample.h"
#include "voxclass/Model.h"

namespace voxclass
{
/** What tells whether a scan is of the kind that a model was fitted to. */
struct Likeness
{
  static constexpr int ShapePoints = 10;

  /** Whether the model is of a default method. A named one classifies any values, as its textbook does. */
  bool strict = false;
  /** The finest spacing, in millimetres. */
  double voxel = 0;
  /** For each channel, the least and the greatest value, but for a thousandth of the voxels at each end. */
  std::vector<double> ranges;
  /** MR only: the cubic (in 2D, square) millimetres of the mask that are not background, and for each channel the
   * normalised mean of each tenth of those voxels, by brightness. */
  double volume = 0;
  std::vector<double> shapes;
  /** MR only: how each channel correlates with the squared distance from the middle. A T1 brain darkens outwards, and a
   * T2 brain brightens. */
  std::vector<double> trends;
};

/** All but what only MR has. `sample` holds the intensities. */
Likeness
MeasureLikeness(const Grid & grid, const Sample & sample);

/** Adds a channel of MR, from its values at the sample's voxels and their SortedForeground(). */
void
AddShape(const Grid & grid,
         const Sample & sample,
         const std::vector<float> & values,
         const std::vector<float> & foreground,
         Likeness & likeness);

/** Refuses a scan whose labels from this model would mean nothing. */
void
RequireLikeness(const Likeness & fitted, const Likeness & own, const ModelInfo & info);
} // namespace voxclass

#endif
