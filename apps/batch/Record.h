#ifndef voxclass_batch_Record_h
#define voxclass_batch_Record_h

#include "job/Job.h"

#include <filesystem>

namespace voxclass::batch
{
enum class Status : std::uint8_t
{
  Pending,
  Done,
  Failed
};

const char *
ToString(Status status);

/** What a batch folder remembers of one case. */
struct Record
{
  std::string name;

  /** The Case::stamp that the rest belongs to. */
  std::string stamp;

  Status status = Status::Pending;
  std::string error;
  int dimension = 3;
  std::vector<ClassVolume> classes;
  std::int64_t nonFiniteVoxels = 0;
  Notes notes;

  /** Its outputs, relative to the batch folder. */
  std::vector<std::string> files;

  Seconds seconds;

  std::string
  ToJSON() const;

  /** Text that a kill has cut short, or none, gives a pending record. */
  static Record
  FromJSON(const std::string & text);

  static Record
  Load(const std::filesystem::path & path);
};

/** The right to change a record and the files it stands for. Waits while another process holds it; ends with its
 * process. */
class RecordLock
{
public:
  explicit RecordLock(std::filesystem::path path);
  ~RecordLock();
  RecordLock(const RecordLock &) = delete;
  RecordLock &
  operator=(const RecordLock &) = delete;

  void
  Write(const Record & record) const;

  /** Waits until the record is on the disk. */
  void
  Flush() const;

private:
  [[noreturn]] void
  Fail() const;

  std::filesystem::path m_Path;
  int m_Descriptor;
};
} // namespace voxclass::batch

#endif
