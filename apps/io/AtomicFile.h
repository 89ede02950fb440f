#ifndef voxclass_io_AtomicFile_h
#define voxclass_io_AtomicFile_h

#include <cstdint>
#include <string>
#include <string_view>

namespace voxclass
{
/** A file that is written beside its target under a hidden name ending in ".part", and renamed once it is whole.
 * After a kill or a full disk there is the old file or the whole new one. Every failure throws Error. */
class AtomicFile
{
public:
  /** Creates missing folders and the temporary file, so that an unwritable target is refused here. */
  explicit AtomicFile(std::string target);

  /** Without Commit(), removes the temporary file. */
  ~AtomicFile();
  AtomicFile(const AtomicFile &) = delete;
  AtomicFile &
  operator=(const AtomicFile &) = delete;

  const std::string &
  Target() const
  {
    return m_Target;
  }

  /** For a library that writes by name. The caller then checks what it wrote. */
  const std::string &
  TemporaryPath() const
  {
    return m_Temporary;
  }

  std::int64_t
  Size() const
  {
    return m_Size;
  }

  void
  Append(std::string_view bytes);
  void
  WriteAt(std::int64_t offset, std::string_view bytes);

  /** Flushes to the disk and renames. */
  void
  Commit();

private:
  [[noreturn]] void
  Fail(int code) const;

  std::string m_Target;
  std::string m_Destination;
  std::string m_Temporary;
  int m_Descriptor = -1;
  std::int64_t m_Size = 0;
};

/** Makes an interrupt, a hang-up or a request to terminate remove the temporary files before it ends the process. */
void
RemoveTemporaryFilesOnSignals();

/** Writes a whole file through an AtomicFile. */
void
WriteFile(const std::string & path, std::string_view bytes);

} // namespace voxclass

#endif
