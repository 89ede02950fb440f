#ifndef voxclass_Execution_h
#define voxclass_Execution_h

#include <algorithm>
#include <cstdint>
#include <functional>
#include <iterator>
#include <vector>

namespace itk
{
class MultiThreaderBase;
}

namespace voxclass
{
/** How work runs. Nothing here changes a result. */
struct Execution
{
  /** 0: ITK's global default. */
  int threads = 0;

  /** Null: a threader of ITK's default kind. */
  itk::MultiThreaderBase * threader = nullptr;

  /** The most that one piece of the inputs and outputs may take, when they are not in memory anyway. */
  std::int64_t pieceBytes = std::int64_t{ 128 } << 20;

  /** Hears the finished share of the call it was passed to, on the calling thread. Throwing from it aborts. */
  std::function<void(double)> progress;

  int
  Workers() const;

  /** Runs `task(index, worker)` for every index below `count`, with `worker` below Workers(), and reports progress.
   * Rethrows the first exception. Calls from within a task run on that task's thread. */
  void
  ForEach(std::int64_t count, const std::function<void(std::int64_t, int)> & task) const;

  /** One result of `make` for each worker, as its own working memory. */
  template <typename TMaker>
  auto
  PerWorker(TMaker make) const
  {
    std::vector<decltype(make())> each;
    each.reserve(this->Workers());
    std::generate_n(std::back_inserter(each), this->Workers(), make);
    return each;
  }

  /** The same, for a step that takes the share from `from` to `to` of this one's progress. */
  Execution
  Stage(double from, double to) const;
};
} // namespace voxclass

#endif
