#ifndef voxclass_batch_Plan_h
#define voxclass_batch_Plan_h

#include "batch/BatchFolder.h"
#include "batch/Workers.h"

namespace voxclass::batch
{
using Progress = std::function<void(double share, const std::string & text)>;

/** What a batch is about to do. Making it writes nothing. */
struct Plan
{
  /** With the model loaded. */
  Job job;
  std::string optionsStamp;
  WorkerLimits limits;

  /** Every case of the input, in the same order for every shard. */
  std::vector<Case> cases;
  std::vector<Case> skipped;

  /** Positions in `cases`: those that the patterns select, this shard's share of them, and what is left to do of that.
   */
  std::vector<std::size_t> selected;
  std::vector<std::size_t> share;
  std::vector<std::size_t> toDo;

  Notes notes;
};

Plan
MakePlan(const BatchOptions & options, const BatchFolder & folder, const Progress & progress);

/** Whether the patterns of --include and --exclude let the case through. */
bool
IsSelected(const Case & item, const BatchOptions & options);
} // namespace voxclass::batch

#endif
