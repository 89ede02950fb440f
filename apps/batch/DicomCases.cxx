#include "batch/DicomCases.h"

#include "voxclass/Error.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>

namespace voxclass
{
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DicomSeries,
                                   id,
                                   uid,
                                   modality,
                                   part,
                                   timePoints,
                                   auxiliary,
                                   problem,
                                   files,
                                   sliceKeys)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DicomContents, series, damaged)
} // namespace voxclass

namespace voxclass::batch
{
namespace
{
namespace fs = std::filesystem;
using Json = nlohmann::json;

struct Found
{
  fs::path folder;
  DicomSeries series;

  /** Whether its problem may be a damaged file, which joining it to other folders cannot cure. */
  bool besideDamage = false;
};

/** What each group of files holds. Damage that belongs to no series becomes a series with that problem. */
std::vector<std::vector<Found>>
Scan(const std::vector<LooseFiles> & groups, const WorkerLimits & limits, const std::function<void(double)> & progress)
{
  std::vector<std::vector<Found>> found(groups.size());
  std::size_t scanned = 0;
  const auto scan = [&](std::size_t index, int threads) {
    Execution execution;
    execution.threads = threads;
    // Unlike JSON text, CBOR carries paths that are not UTF-8.
    std::string reply;
    Json::to_cbor(FindDicomSeries(groups[index].files, execution), reply);
    return reply;
  };
  RunInWorkers(groups.size(), limits, scan, [&](std::size_t index, const TaskEnd & outcome) {
    DicomContents contents =
      outcome.failed ? DicomContents{ {}, { outcome.text } } : Json::from_cbor(outcome.text).get<DicomContents>();
    const auto hasProblem = [](const DicomSeries & series) { return !series.problem.empty(); };
    if (!contents.damaged.empty() && std::none_of(contents.series.begin(), contents.series.end(), hasProblem))
    {
      DicomSeries & unknown = contents.series.emplace_back();
      unknown.id = "damaged";
      unknown.problem = contents.damaged.front();
    }
    for (DicomSeries & series : contents.series)
    {
      found[index].push_back({ groups[index].folder, std::move(series), !contents.damaged.empty() });
    }
    progress(static_cast<double>(++scanned) / groups.size());
  });
  return found;
}

using Pieces = std::vector<Found *>;

bool
ShareNoSlice(const Pieces & pieces)
{
  std::map<std::size_t, const fs::path *> homes;
  for (const Found * piece : pieces)
  {
    for (const std::size_t key : piece->series.sliceKeys)
    {
      if (*homes.emplace(key, &piece->folder).first->second != piece->folder)
      {
        return false;
      }
    }
  }
  return true;
}

/** Of the volumes of one series at or below `folder`, finds the sets that span several folders and belong together. */
void
FindSplit(const Pieces & pieces, const fs::path & folder, std::vector<std::pair<fs::path, Pieces>> & split)
{
  const auto depth = std::distance(folder.begin(), folder.end());
  std::map<fs::path, Pieces> branches;
  for (Found * piece : pieces)
  {
    branches[piece->folder == folder ? fs::path() : *std::next(piece->folder.begin(), depth)].push_back(piece);
  }
  if (branches.size() > 1 && ShareNoSlice(pieces))
  {
    split.emplace_back(folder, pieces);
    return;
  }
  for (const auto & [name, branch] : branches)
  {
    if (!name.empty())
    {
      FindSplit(branch, folder / name, split);
    }
  }
}

void
JoinSplitSeries(std::vector<std::vector<Found>> & found, const WorkerLimits & limits)
{
  std::map<std::string, Pieces> byUid;
  for (std::vector<Found> & folder : found)
  {
    for (Found & piece : folder)
    {
      byUid[piece.series.uid].push_back(&piece);
    }
  }
  byUid.erase("");
  std::vector<std::pair<fs::path, Pieces>> split;
  for (const auto & entry : byUid)
  {
    FindSplit(entry.second, {}, split);
  }

  std::vector<LooseFiles> groups;
  for (const auto & [folder, pieces] : split)
  {
    std::set<std::string> files;
    for (const Found * piece : pieces)
    {
      files.insert(piece->series.files.begin(), piece->series.files.end());
    }
    groups.push_back({ folder, { files.begin(), files.end() } });
  }
  std::vector<std::vector<Found>> joined = Scan(groups, limits, [](double) {});
  for (std::size_t index = 0; index < split.size(); ++index)
  {
    for (Found * piece : split[index].second)
    {
      for (Found & whole : joined[index])
      {
        if (piece->besideDamage && !piece->series.problem.empty())
        {
          whole.series.problem = piece->series.problem;
        }
      }
      piece->series = {};
    }
  }
  std::move(joined.begin(), joined.end(), std::back_inserter(found));
}

std::string
SkipReason(const DicomSeries & series)
{
  if (series.timePoints > 1)
  {
    return Text("a time series of ", series.timePoints, " volumes");
  }
  if (series.modality == "SEG" || series.modality == "RTDOSE")
  {
    return "a DICOM segmentation or dose";
  }
  return series.auxiliary ? "a localiser or screen capture" : "";
}
} // namespace

std::vector<Case>
DicomCases(const std::vector<LooseFiles> & folders,
           const fs::path & root,
           const WorkerLimits & limits,
           const std::function<void(double)> & progress)
{
  std::vector<std::vector<Found>> found = Scan(folders, limits, progress);
  JoinSplitSeries(found, limits);

  std::map<fs::path, std::vector<DicomSeries>> byFolder;
  for (std::vector<Found> & group : found)
  {
    std::set<std::string> timeSeries;
    for (Found & volume : group)
    {
      const bool isRepeat = volume.series.timePoints > 1 && !timeSeries.insert(volume.series.uid).second;
      if (!volume.series.id.empty() && !isRepeat)
      {
        byFolder[volume.folder].push_back(std::move(volume.series));
      }
    }
  }

  std::vector<Case> cases;
  for (auto & [folder, volumes] : byFolder)
  {
    for (DicomSeries & series : volumes)
    {
      Case & item = cases.emplace_back();
      // The number names a series: its description is free text, and may identify the patient.
      item.source = (volumes.size() == 1 && !folder.empty() ? folder : folder / ("series-" + series.id)).string();
      item.name = item.source;
      item.inputs.images = { (root / folder).string() };
      item.dicomFiles = std::move(series.files);
      item.dicomPart = series.part;
      item.kind = series.modality;
      item.skipped = SkipReason(series);
      item.fault = series.problem;
    }
  }
  return cases;
}

DicomSeries
SeriesOf(const Case & item, const Execution & execution)
{
  const DicomContents contents = FindDicomSeries(item.dicomFiles, execution);
  // One multi-frame file may hold several volumes.
  for (const DicomSeries & series : contents.series)
  {
    if (contents.series.size() == 1 || series.part == item.dicomPart)
    {
      return series;
    }
  }
  throw Error("The DICOM files in ", item.inputs.images.front(), " changed while the batch ran; run it again.");
}
} // namespace voxclass::batch
