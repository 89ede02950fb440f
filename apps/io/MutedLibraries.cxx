#include "io/MutedLibraries.h"

#include <fcntl.h>
#include <unistd.h>

#include <mutex>

namespace voxclass
{
namespace
{
std::mutex mutex;
int depth = 0;
int original = -1;
} // namespace

MutedLibraries::MutedLibraries()
{
  const std::lock_guard lock(mutex);
  if (depth++ == 0)
  {
    original = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
    const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    dup2(nowhere, STDERR_FILENO);
    close(nowhere);
  }
}

MutedLibraries::~MutedLibraries()
{
  const std::lock_guard lock(mutex);
  if (--depth == 0)
  {
    dup2(original, STDERR_FILENO);
    close(original);
  }
}
} // namespace voxclass
