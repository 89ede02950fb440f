#include "io/InputFile.h"

#include "voxclass/Error.h"

#include <array>
#include <fcntl.h>
#include <filesystem>
#include <fstream>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <system_error>

namespace voxclass
{
namespace
{

[[noreturn]] void
RefuseUnreadable(const std::string & path, int code)
{
  throw Error("Cannot read ", path, ": ", std::generic_category().message(code), ".");
}
} // namespace

void
RefuseTruncated(const std::string & path)
{
  throw Error(path, " is truncated: it ends before the data that its header announces; copy or export it again.");
}

InputFile::InputFile(std::string path)
  : m_Path(std::move(path))
  , m_Descriptor(open(m_Path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK))
{
  if (m_Descriptor < 0)
  {
    RefuseUnreadable(m_Path, errno);
  }
  struct stat status{};
  if (fstat(m_Descriptor, &status) != 0 || !S_ISREG(status.st_mode))
  {
    close(m_Descriptor);
    throw Error("Cannot read ", m_Path, ": it is not an ordinary file.");
  }
  m_Size = status.st_size;
}

InputFile::~InputFile()
{
  close(m_Descriptor);
}

void
InputFile::ReadAt(std::int64_t offset, void * data, std::int64_t size) const
{
  for (std::int64_t done = 0; done < size;)
  {
    const ssize_t count = pread(
      m_Descriptor, static_cast<char *>(data) + done, std::min<std::int64_t>(size - done, 1 << 30), offset + done);
    if (count == 0)
    {
      RefuseTruncated(m_Path);
    }
    if (count < 0 && errno != EINTR)
    {
      RefuseUnreadable(m_Path, errno);
    }
    done += std::max<ssize_t>(count, 0);
  }
}

std::string
InputFile::Head(std::int64_t size) const
{
  std::string bytes(std::min(size, m_Size), '\0');
  ReadAt(0, bytes.data(), bytes.size());
  return bytes;
}

std::string
ReadFile(const std::string & path, std::size_t mebibytes)
{
  std::error_code isPipe;
  const std::uintmax_t size = std::filesystem::file_size(path, isPipe);
  std::ifstream file(path, std::ios::binary);
  std::string bytes;
  std::array<char, 1 << 14> block{};
  while (file.read(block.data(), block.size()).gcount() > 0)
  {
    bytes.append(block.data(), file.gcount());
    if ((isPipe ? bytes.size() : size) > mebibytes << 20)
    {
      throw Error(path, " is larger than the limit of ", mebibytes, " MiB; check that it is the right file.");
    }
  }
  if (!file.eof())
  {
    RefuseUnreadable(path, errno);
  }
  return bytes;
}
} // namespace voxclass
