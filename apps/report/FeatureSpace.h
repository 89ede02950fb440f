#ifndef voxclass_report_FeatureSpace_h
#define voxclass_report_FeatureSpace_h

#include "report/Intensities.h"

namespace voxclass::report
{
/** The sample and the model's decisions along one or two feature columns. */
struct FeaturePlot
{
  struct Axis
  {
    std::string name;
    Range range;

    /** Of each drawn voxel, in thousandths of the range. */
    std::vector<int> points;
  };

  /** One axis if the model has one column. */
  std::vector<Axis> axes;

  /** Of each drawn voxel. */
  std::vector<ClassNumber> classes;

  /** The class that wins at the centre of each cell, `width` to a row, from the lowest values up. */
  std::vector<ClassNumber> regions;
  int width = 0;
};

/** Plots of the pairs among the three columns that part the classes best. With more than two columns, a plot is a cut
 * along the plane that fits the sample: the other columns take their least-squares estimate from the two drawn. */
std::vector<FeaturePlot>
MakeFeaturePlots(const Model & model, const Intensities & intensities, const Execution & execution);
} // namespace voxclass::report

#endif
