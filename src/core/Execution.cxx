#include "voxclass/Execution.h"

#include "itkMultiThreaderBase.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <thread>

namespace voxclass
{
namespace
{
// A pool thread that waited for further pool tasks could wait for ever.
thread_local bool insideTask = false;
} // namespace

int
Execution::Workers() const
{
  const int asked = threads > 0 ? threads : static_cast<int>(itk::MultiThreaderBase::GetGlobalDefaultNumberOfThreads());
  return std::min(asked, static_cast<int>(itk::MultiThreaderBase::GetGlobalMaximumNumberOfThreads()));
}

void
Execution::ForEach(std::int64_t count, const std::function<void(std::int64_t, int)> & task) const
{
  const bool nested = insideTask;
  const int workers = nested ? 1 : static_cast<int>(std::min<std::int64_t>(this->Workers(), count));
  if (workers <= 1)
  {
    for (std::int64_t index = 0; index < count; ++index)
    {
      task(index, 0);
      if (progress && !nested)
      {
        progress(static_cast<double>(index + 1) / count);
      }
    }
    return;
  }

  const auto caller = std::this_thread::get_id();
  std::atomic<std::int64_t> next{ 0 };
  std::atomic<std::int64_t> finished{ 0 };
  std::mutex mutex;
  std::exception_ptr failure;
  const auto work = [&](itk::SizeValueType worker) {
    std::exception_ptr caught;
    insideTask = true;
    try
    {
      for (std::int64_t index = next++; index < count; index = next++)
      {
        task(index, static_cast<int>(worker));
        const std::int64_t done = ++finished;
        if (progress && std::this_thread::get_id() == caller)
        {
          progress(static_cast<double>(done) / count);
        }
      }
    }
    catch (...)
    {
      next = count;
      caught = std::current_exception();
    }
    insideTask = false;
    const std::scoped_lock lock(mutex);
    if (!failure)
    {
      failure = std::move(caught);
    }
  };

  itk::MultiThreaderBase::Pointer pool = threader;
  if (!pool)
  {
    pool = itk::MultiThreaderBase::New();
    pool->SetMaximumNumberOfThreads(workers);
  }
  pool->SetNumberOfWorkUnits(workers);
  pool->ParallelizeArray(0, workers, work, nullptr);

  const std::scoped_lock lock(mutex);
  if (failure)
  {
    std::rethrow_exception(failure);
  }
  if (progress)
  {
    progress(1);
  }
}

Execution
Execution::Stage(double from, double to) const
{
  Execution stage = *this;
  if (progress)
  {
    stage.progress = [whole = progress, from, to](double share) { whole(from + share * (to - from)); };
  }
  return stage;
}
} // namespace voxclass
