#include "job/Job.h"

#include <algorithm>

namespace voxclass
{
Execution
Resources::ToExecution() const
{
  Execution execution;
  execution.threads = threads;
  if (memory > 0)
  {
    execution.pieceBytes = std::min(execution.pieceBytes, memory / 4);
  }
  return execution;
}
} // namespace voxclass
