#ifndef voxclass_batch_Run_h
#define voxclass_batch_Run_h

#include "batch/Plan.h"

namespace voxclass::batch
{
/** For `--classes auto`: settles on one number for the whole batch, so that label numbers compare, and keeps it in the
 * folder for later runs and other shards. Returns it. */
int
SettleClassCount(Plan & plan, const BatchFolder & folder);

struct CaseEnd
{
  const Case & item;
  const Record & record;

  /** How many of the cases to do have ended, and their share of the work. */
  std::size_t count;
  double share;
};

/** Segments the cases that are left to do. A failure is recorded and stops no other case. */
void
RunCases(const Plan & plan, const BatchFolder & folder, const std::function<void(const CaseEnd &)> & ended);
} // namespace voxclass::batch

#endif
