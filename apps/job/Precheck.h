#ifndef voxclass_job_Precheck_h
#define voxclass_job_Precheck_h

#include "job/Inputs.h"
#include "report/ResultWriter.h"

namespace voxclass
{
/** What the checks before the work settle. */
struct Preparation
{
  MemoryNeeds::Plan plan;
  std::string resampledPath;
  Notes notes;
};

ResultRequest
RequestOf(const JobOutputs & outputs);

/** Refuses, before any voxel is read, outputs that cannot be written and work that does not fit the memory. */
Preparation
Prepare(const Job & job, const Model & model, Inputs & inputs);
} // namespace voxclass

#endif
