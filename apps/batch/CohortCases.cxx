#include "batch/CohortCases.h"

#include "batch/Names.h"
#include "tables/Cohort.h"
#include "tables/Text.h"
#include "voxclass/Error.h"

#include <filesystem>

namespace voxclass::batch
{
namespace fs = std::filesystem;

std::vector<Case>
CohortCases(const std::string & path, const JobInputs & common)
{
  const std::string folder = (fs::path(path).parent_path() / "").string();
  std::vector<Case> cases;
  for (const CohortRow & row : ReadCohort(path))
  {
    Case & item = cases.emplace_back();
    item.fault = row.fault;
    item.ignoredColumns = row.ignoredColumns;
    item.source = row.images.empty() ? Text("line ", row.line) : row.images.front();
    if (item.source.compare(0, folder.size(), folder) == 0)
    {
      item.source.erase(0, folder.size());
    }
    item.name = row.id.empty() ? WithoutImageExtension(item.source) : row.id;

    item.inputs = common;
    item.inputs.images = row.images;
    if (!row.series.empty())
    {
      item.inputs.series = { row.series };
    }
    if (!row.labels.empty())
    {
      item.inputs.training = row.labels;
    }
    if (!row.landmarks.empty())
    {
      item.inputs.landmarkFile = row.landmarks;
    }
    if (!row.mask.empty())
    {
      item.inputs.mask = row.mask;
    }
  }
  SettleNames(cases);
  return cases;
}

Notes
NoteIgnoredColumns(const std::vector<Case> & cases)
{
  std::set<std::string> columns;
  for (const Case & item : cases)
  {
    columns.insert(item.ignoredColumns.begin(), item.ignoredColumns.end());
  }
  if (columns.empty())
  {
    return {};
  }
  return { Text("The images in the column(s) ",
                Joined(columns, ", ", Quoted),
                " are not used; only image, image2 and so on, labels and mask are.") };
}

std::map<Label, Label>
SegmentNumbers::Renumber(const std::map<Label, std::string> & names)
{
  std::map<Label, Label> changes;
  std::map<std::string, int> repeats;
  for (const auto & [label, name] : names)
  {
    const std::string folded = Folded(name);
    const auto [entry, isNew] = m_Numbers.try_emplace({ folded, repeats[folded]++ }, label);
    Label & number = entry->second;
    if (isNew && !m_Taken.insert(number).second)
    {
      number = std::max(*m_Taken.rbegin(), names.rbegin()->first) + 1;
      m_Taken.insert(number);
    }
    if (number != label)
    {
      changes[label] = number;
    }
  }
  return changes;
}

std::map<Label, std::string>
SegmentNames(const std::string & path)
{
  std::map<Label, std::string> names;
  for (const auto & [label, style] : OpenLabels(path).styles)
  {
    if (!style.name.empty())
    {
      names[label] = style.name;
    }
  }
  return names;
}
} // namespace voxclass::batch
