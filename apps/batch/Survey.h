#ifndef voxclass_batch_Survey_h
#define voxclass_batch_Survey_h

#include "batch/Case.h"
#include "batch/Workers.h"

namespace voxclass::batch
{
struct SurveyOptions
{
  std::string optionsStamp;

  /** Whether the cases were found rather than listed, so that time series and masks among them are skipped. */
  bool skips = false;
  int channels = 1;

  WorkerLimits limits;
  std::function<void(double)> progress;
};

/** Looks at the headers and file times of each case: stamps or skips it, and numbers its segments. */
void
Survey(std::vector<Case> & cases, const SurveyOptions & options);
} // namespace voxclass::batch

#endif
