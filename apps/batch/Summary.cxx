#include "batch/Summary.h"

#include "io/AtomicFile.h"
#include "report/BatchIndex.h"
#include "tables/CsvWriter.h"
#include "voxclass/Text.h"

#include <algorithm>

namespace voxclass::batch
{
namespace
{
constexpr const char * SummaryFile = "summary.csv";
constexpr const char * SkippedFile = "skipped.csv";
constexpr const char * IndexFile = "index.html";

struct Overview
{
  CsvWriter table;
  std::vector<IndexCase> index;
};

void
AddRows(const Case & item, const Record & record, const BatchFolder & folder, CsvWriter & table)
{
  const std::string notes = Joined(record.notes, " ");
  const std::string output = record.status == Status::Done ? folder.OutputNames(item).front() : "";
  const auto endRow = [&] {
    table << ToString(record.status) << record.error << item.source << output << record.nonFiniteVoxels << notes;
    table.EndRow();
  };
  constexpr double none = std::numeric_limits<double>::quiet_NaN();
  for (const ClassVolume & entry : record.classes)
  {
    table << item.name << entry.label << entry.name << entry.voxels;
    table << (record.dimension == 2 ? none : entry.size) << (record.dimension == 2 ? entry.size : none);
    endRow();
  }
  if (record.classes.empty())
  {
    table << item.name << none << none << none << none << none;
    endRow();
  }
}

IndexCase
ToIndexCase(const Case & item, const Record & record, const BatchFolder & folder)
{
  IndexCase entry{ item.name,
                   record.error,
                   record.status == Status::Done ? folder.Outputs(item).report : "",
                   record.dimension,
                   record.classes };
  if (record.status == Status::Pending)
  {
    entry.error = "Not segmented yet.";
  }
  return entry;
}

Overview
Collect(const BatchOptions & options, const Plan & plan, const BatchFolder & folder)
{
  Overview overview;
  for (const char * column : { "case",
                               "label",
                               "name",
                               "voxels",
                               "volume_ml",
                               "area_mm2",
                               "status",
                               "error",
                               "input",
                               "output",
                               "non_finite_voxels",
                               "notes" })
  {
    overview.table << column;
  }
  overview.table.EndRow();
  for (std::size_t index = 0; index < plan.cases.size(); ++index)
  {
    const Case & item = plan.cases[index];
    const Record record = folder.Current(item);
    // Redoing a few cases with --include must not drop the others.
    if (!folder.HasRecord(item) && !std::binary_search(plan.selected.begin(), plan.selected.end(), index))
    {
      continue;
    }
    AddRows(item, record, folder, overview.table);
    if (options.extras.report)
    {
      overview.index.push_back(ToIndexCase(item, record, folder));
    }
  }
  return overview;
}

void
WriteSkipped(const Plan & plan, const BatchFolder & folder)
{
  CsvWriter table;
  (table << "input" << "reason").EndRow();
  for (const Case & item : plan.skipped)
  {
    (table << item.source << item.skipped).EndRow();
  }
  WriteFile(folder.PathOf(SkippedFile), table.GetText());
}
} // namespace

std::vector<std::string>
SummaryNames(const BatchOptions & options)
{
  std::vector<std::string> names{ SummaryFile, SkippedFile };
  if (options.extras.report)
  {
    names.emplace_back(IndexFile);
  }
  return names;
}

void
WriteSummary(const BatchOptions & options, const Plan & plan, const BatchFolder & folder)
{
  // Without the lock, a shard could replace another's summary by one that it had collected earlier.
  const RecordLock lock(folder.SummaryLockPath());
  const Overview overview = Collect(options, plan, folder);
  WriteFile(folder.PathOf(SummaryFile), overview.table.GetText());
  WriteSkipped(plan, folder);
  if (options.extras.report)
  {
    WriteBatchIndex(folder.PathOf(IndexFile), overview.index, options.job.command);
  }
  else if (!plan.toDo.empty() && IsBatchIndex(folder.PathOf(IndexFile)))
  {
    std::filesystem::rename(folder.PathOf(IndexFile), folder.PathOf(IndexFile) + ".old");
  }
}
} // namespace voxclass::batch
