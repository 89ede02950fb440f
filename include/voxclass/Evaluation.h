#ifndef voxclass_Evaluation_h
#define voxclass_Evaluation_h

#include "voxclass/Execution.h"
#include "voxclass/Subject.h"

namespace voxclass
{
/** How well one label agrees with the reference. */
struct Agreement
{
  Label label = 0;
  std::int64_t voxels = 0;
  std::int64_t referenceVoxels = 0;

  /** Cubic millimetres, or square millimetres in 2D. */
  double volume = 0;
  double referenceVolume = 0;

  double dice = 0;
  double jaccard = 0;

  /** Millimetres: the larger of the two 95th percentiles of the distances from one surface to the other. A surface
   * is the centres of the voxels that share a face with another label or the image's edge. Unset where either image
   * lacks the label. */
  std::optional<double> hausdorff95;
};

struct Evaluation
{
  /** Every label but 0 that either image holds, in rising order. */
  std::vector<Agreement> classes;

  /** The number of voxels for each pair of reference label and given label that occurs, 0 included. */
  std::map<std::pair<Label, Label>, std::int64_t> confusion;

  /** Over `classes`; not a number if there are none. */
  double
  MeanDice() const;
};

/** Compares two label maps of any pixel type that cover `grid`. Refuses values that are not whole numbers. */
Evaluation
Evaluate(const Volume & labels, const Volume & reference, const Grid & grid, const Execution & execution = {});

/** The same without the surface distances, which take most of the time. */
Evaluation
EvaluateOverlap(const Volume & labels, const Volume & reference, const Grid & grid, const Execution & execution = {});
} // namespace voxclass

#endif
