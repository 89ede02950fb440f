#ifndef voxclass_job_FeatureJob_h
#define voxclass_job_FeatureJob_h

#include "job/Job.h"

namespace voxclass
{
/** The features of one subject, from files to one image with a component for each column. */
struct FeatureJob
{
  JobInputs inputs;

  /** Its features, scaling and weights count. */
  Recipe recipe;
  std::string output;
  Resources resources;

  FeatureJob()
  {
    recipe.scaling = Scaling::NoScaling;
  }
};

struct FeatureResult
{
  std::vector<std::string> columns;
  std::int64_t nonFiniteVoxels = 0;
  Notes notes;
  Seconds seconds;
};

FeatureResult
RunFeatureJob(const FeatureJob & job);
} // namespace voxclass

#endif
