#ifndef voxclass_batch_Survey_h
#define voxclass_batch_Survey_h

#include "batch/Case.h"
#include "batch/Workers.h"

namespace voxclass::batch
{
struct SurveyOptions
{
  std::string optionsStamp;

  /** Whether 4D files are skipped as time series, unless they have exactly `channels` volumes. */
  bool skipsTimeSeries = false;
  int channels = 1;

  WorkerLimits limits;
  std::function<void(double)> progress;
};

/** Looks at the headers and file times of each case: stamps it, skips time series, numbers its segments. */
void
Survey(std::vector<Case> & cases, const SurveyOptions & options);
} // namespace voxclass::batch

#endif
