#ifndef voxclass_batch_Training_h
#define voxclass_batch_Training_h

#include "job/Job.h"

namespace voxclass::batch
{
struct TrainingResult
{
  Model model;
  std::size_t subjects = 0;

  /** Each starts with its subject's name. */
  Notes notes;

  Seconds seconds;
};

/** Fits one model to the rows of a cohort table, one subject in memory at a time, and saves it as
 * `common.outputs.model`. What a row leaves out comes from `common.inputs`. */
TrainingResult
TrainOnCohort(const std::string & cohort, const Job & common);
} // namespace voxclass::batch

#endif
