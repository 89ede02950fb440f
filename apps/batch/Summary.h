#ifndef voxclass_batch_Summary_h
#define voxclass_batch_Summary_h

#include "batch/Plan.h"

namespace voxclass::batch
{
/** The files that stand for the whole batch, relative to its folder. */
std::vector<std::string>
SummaryNames(const BatchOptions & options);

/** Writes those files from the records of all shards. Any number of processes may do so at once. */
void
WriteSummary(const BatchOptions & options, const Plan & plan, const BatchFolder & folder);
} // namespace voxclass::batch

#endif
