#ifndef voxclass_ClassSummary_h
#define voxclass_ClassSummary_h

#include "engine/Sampling.h"
#include "voxclass/Model.h"

namespace voxclass
{
/** The weighted statistics of one class in a sample, unscaled. */
struct ClassSummary
{
  double share = 0;

  /** The mean of the first channel. */
  double intensity = 0;
  std::vector<double> mean;
  std::vector<double> deviation;

  void
  Describe(ClassInfo & info) const;
};

/** `classes` gives the class of each voxel of the sample, or -1. */
std::vector<ClassSummary>
SummariseClasses(const Sample & sample, const std::vector<std::int32_t> & classes, int count);
} // namespace voxclass

#endif
