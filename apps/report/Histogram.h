#ifndef voxclass_report_Histogram_h
#define voxclass_report_Histogram_h

#include "report/Intensities.h"
#include "report/Statistics.h"

namespace voxclass::report
{
/** One channel's values in each class of the result. All heights are percent of the labelled voxels per bin. */
struct Histogram
{
  Range range;

  /** Per class and bin. */
  std::vector<std::vector<float>> bars;

  /** Per class, at even steps from one end of the range to the other; empty where there is nothing to fit. */
  std::vector<std::vector<float>> curves;

  /** Whether the curves are the model's own Gaussians, rather than kernel estimates from the sample. */
  bool gaussian = false;
};

/** For each voxel of the sample: its training class where it has one, else its class in the result. */
std::vector<ClassNumber>
SampleClasses(const ModelInfo & model, const Intensities & intensities);

Histogram
MakeHistogram(int channel, const Model & model, const Intensities & intensities, const Statistics & statistics);
} // namespace voxclass::report

#endif
