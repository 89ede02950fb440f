#ifndef voxclass_batch_BatchFolder_h
#define voxclass_batch_BatchFolder_h

#include "batch/Case.h"
#include "batch/Options.h"
#include "batch/Record.h"

namespace voxclass::batch
{
/** The output folder of a batch: where each file goes, and which cases are done. docs/batch.md gives its format. */
class BatchFolder
{
public:
  static constexpr int FormatVersion = 1;

  /** Refuses a folder of another format version. Writes nothing. */
  explicit BatchFolder(const BatchOptions & options);

  static bool
  IsOne(const std::filesystem::path & folder);

  /** Refuses a folder that cannot be written. */
  void
  Create() const;

  std::string
  PathOf(const std::string & relative) const
  {
    return (m_Root / relative).string();
  }

  /** Where the number of classes chosen for these options is kept. */
  std::string
  ClassesPath(const std::string & optionsStamp) const;

  std::filesystem::path
  SummaryLockPath() const;

  JobOutputs
  Outputs(const Case & item) const;

  /** The files and folders that Outputs() names, relative to this folder; the labels first. */
  std::vector<std::string>
  OutputNames(const Case & item) const;

  /** Refuses if an output of the case exists, though no batch in this folder wrote it. */
  void
  CheckOwnership(const Case & item) const;

  /** Whether the case was ever begun here, with any options. */
  bool
  HasRecord(const Case & item) const;

  /** Pending if the inputs or options have changed, or an output is missing. */
  Record
  Current(const Case & item) const;

  /** Stores what `attempt` returns as the case's result, unless the case is done by now. */
  Record
  Update(const Case & item, const std::function<Record()> & attempt) const;

private:
  std::filesystem::path
  RecordPath(const Case & item) const;

  void
  RemoveUnfinishedFiles(const Record & interrupted) const;

  void
  SetAsideStaleFiles(const Record & started, Record & finished) const;

  std::filesystem::path m_Root;
  std::string m_Format;
  std::string m_SurfaceFormat;
  ExtraOutputs m_Extras;
};
} // namespace voxclass::batch

#endif
