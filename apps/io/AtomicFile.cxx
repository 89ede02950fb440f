#include "io/AtomicFile.h"

#include "voxclass/Error.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <filesystem>
#include <random>
#include <utility>

namespace voxclass
{
namespace fs = std::filesystem;

namespace
{
/** The temporary files in progress, in a form that a signal handler may read. */
std::array<std::atomic<const char *>, 64> inProgress{};

void
ReplaceInProgress(const char * from, const char * to)
{
  for (auto & slot : inProgress)
  {
    if (const char * expected = from; slot.compare_exchange_strong(expected, to))
    {
      return;
    }
  }
}

void
RemoveAndRaise(int number)
{
  for (const auto & slot : inProgress)
  {
    if (const char * path = slot)
    {
      unlink(path);
    }
  }
  std::signal(number, SIG_DFL);
  std::raise(number);
}
} // namespace

void
RemoveTemporaryFilesOnSignals()
{
  for (const int number : { SIGINT, SIGHUP, SIGTERM })
  {
    if (std::signal(number, RemoveAndRaise) == SIG_IGN)
    {
      std::signal(number, SIG_IGN); // As under nohup.
    }
  }
}

AtomicFile::AtomicFile(std::string target)
  : m_Target(std::move(target))
{
  std::error_code code;
  // A link is followed, as an ordinary write would.
  const fs::path destination = fs::weakly_canonical(fs::absolute(m_Target, code), code);
  if (code)
  {
    Fail(code.value());
  }
  m_Destination = destination.string();

  struct stat old{};
  const bool replaces = stat(m_Destination.c_str(), &old) == 0;
  if (!destination.has_filename() || (replaces && !S_ISREG(old.st_mode)))
  {
    throw Error("Cannot write ", m_Target, ": it is a folder or a device; name a file.");
  }
  if (replaces && access(m_Destination.c_str(), W_OK) != 0)
  {
    Fail(errno);
  }
  fs::create_directories(destination.parent_path(), code);
  if (code)
  {
    Fail(code.value());
  }

  constexpr std::size_t longestStem = 100;
  std::string stem = destination.filename().string();
  if (stem.size() > longestStem)
  {
    stem = "output";
  }
  m_Temporary = (destination.parent_path() / Text('.', stem, '.', std::hex, std::random_device()(), ".part")).string();
  m_Descriptor = open(m_Temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (m_Descriptor < 0)
  {
    Fail(errno);
  }
  ReplaceInProgress(nullptr, m_Temporary.c_str());
  if (replaces)
  {
    fchmod(m_Descriptor, (old.st_mode & 0777) | S_IWUSR);
  }
}

AtomicFile::~AtomicFile()
{
  if (m_Descriptor >= 0)
  {
    close(m_Descriptor);
  }
  if (!m_Temporary.empty())
  {
    unlink(m_Temporary.c_str());
    ReplaceInProgress(m_Temporary.c_str(), nullptr);
  }
}

void
AtomicFile::Fail(int code) const
{
  throw Error("Cannot write ", m_Target, ": ", std::generic_category().message(code), "; choose another place.");
}

void
AtomicFile::Append(std::string_view bytes)
{
  WriteAt(m_Size, bytes);
}

void
AtomicFile::WriteAt(std::int64_t offset, std::string_view bytes)
{
  while (!bytes.empty())
  {
    const ssize_t written = pwrite(m_Descriptor, bytes.data(), bytes.size(), offset);
    if (written < 0)
    {
      if (errno == EINTR)
      {
        continue;
      }
      Fail(errno);
    }
    bytes.remove_prefix(written);
    offset += written;
  }
  m_Size = std::max(m_Size, offset);
}

void
AtomicFile::Commit()
{
  if (fsync(m_Descriptor) != 0 || close(std::exchange(m_Descriptor, -1)) != 0 ||
      rename(m_Temporary.c_str(), m_Destination.c_str()) != 0)
  {
    Fail(errno);
  }
  ReplaceInProgress(m_Temporary.c_str(), nullptr);
  m_Temporary.clear();
}

void
WriteFile(const std::string & path, std::string_view bytes)
{
  AtomicFile file(path);
  file.Append(bytes);
  file.Commit();
}

} // namespace voxclass
