#ifndef voxclass_batch_Workers_h
#define voxclass_batch_Workers_h

#include <functional>
#include <string>

namespace voxclass::batch
{
struct WorkerLimits
{
  int processes = 1;

  /** For all processes together. */
  int threads = 1;

  /** For each task; 0 for no limit. */
  unsigned seconds = 0;
};

struct TaskEnd
{
  /** What the task returned, or else why it did not: its exception's message, or how its process ended. */
  std::string text;
  bool failed = false;
};

/** Runs `task(index, threads)` for each index below `count` in forked processes, so that a crash costs only that task.
 * `finished` hears each outcome in this process, which must not have started threads. */
void
RunInWorkers(std::size_t count,
             const WorkerLimits & limits,
             const std::function<std::string(std::size_t, int)> & task,
             const std::function<void(std::size_t, const TaskEnd &)> & finished);
} // namespace voxclass::batch

#endif
