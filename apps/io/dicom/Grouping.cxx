#include "io/dicom/DicomFrame.h"
#include "voxclass/Error.h"

#include <algorithm>
#include <filesystem>
#include <iomanip>
#include <set>
#include <tuple>

namespace voxclass
{
namespace fs = std::filesystem;

namespace
{
struct Part
{
  DicomFrames frames;
  std::string name;
  int timePoints = 1;
  bool auxiliary = false;
};

void
AddToName(Part & part, const std::string & words)
{
  part.name += (part.name.empty() ? "" : ", ") + words;
}

bool
SameShape(const DicomFrame & a, const DicomFrame & b)
{
  constexpr double rounding = 2e-3;
  return a.file->rows == b.file->rows && a.file->columns == b.file->columns && a.file->auxiliary == b.file->auxiliary &&
         a.placed == b.placed && Length(a.axes[0] - b.axes[0]) < rounding && Length(a.axes[1] - b.axes[1]) < rounding;
}

std::string
ShapeName(const DicomFrame & frame)
{
  return !frame.placed ? "no position" : std::array{ "sagittal", "coronal", "axial" }[SteepestAxis(frame.Normal())];
}

/** One part for each orientation and size, its frames in order along their normal. */
std::vector<Part>
SplitByShape(const DicomFrames & frames)
{
  std::vector<Part> parts;
  for (const DicomFrame & frame : frames)
  {
    auto part =
      std::find_if(parts.begin(), parts.end(), [&](const Part & known) { return SameShape(known.frames[0], frame); });
    (part != parts.end() ? *part : parts.emplace_back()).frames.push_back(frame);
  }
  const auto isVolume = [](const Part & part) { return part.frames.size() > 2; };
  const auto volume = std::find_if(parts.begin(), parts.end(), isVolume);
  for (Part & part : parts)
  {
    const DicomFrame first = part.frames[0];
    // A lone slice across a volume is a reference image, whether it says so or not.
    const bool isReference = volume != parts.end() && part.frames.size() == 1 &&
                             std::abs(Dot(first.Normal(), volume->frames[0].Normal())) < 0.9;
    part.auxiliary = first.file->auxiliary || !first.placed || isReference;
    if (parts.size() > 1)
    {
      part.name = ShapeName(first);
    }
    std::stable_sort(part.frames.begin(), part.frames.end(), [normal = first.Normal()](const auto & a, const auto & b) {
      return Dot(a.position, normal) < Dot(b.position, normal);
    });
  }
  return parts;
}

/** The most frames that share a position. */
std::size_t
Depth(const DicomFrames & frames)
{
  const Point normal = frames[0].Normal();
  std::size_t depth = 1;
  for (std::size_t i = 1, run = 1; i < frames.size() && frames[0].placed; ++i)
  {
    run = Dot(frames[i].position - frames[i - 1].position, normal) < SamePosition ? run + 1 : 1;
    depth = std::max(depth, run);
  }
  return depth;
}

/** Splits frames that share positions by each attribute, from `distinction` on, that tells their volumes apart. */
void
SplitRepeats(Part whole, int distinction, std::vector<Part> & parts)
{
  const std::size_t depth = Depth(whole.frames);
  if (distinction == DistinctionCount || (depth == 1 && distinction != EchoNumber))
  {
    return parts.push_back(std::move(whole));
  }

  std::map<std::pair<double, std::string>, DicomFrames> groups;
  for (const DicomFrame & frame : whole.frames)
  {
    const std::string & value = frame.distinctions[distinction];
    const double number = std::strtod(value.c_str(), nullptr);
    // Maps that the scanner derives from the echoes have an echo time of zero, and come after them.
    groups[{ distinction == EchoTime && number == 0 ? HUGE_VAL
             : std::isfinite(number)                ? number
                                                    : 0,
             value }]
      .push_back(frame);
  }
  // Times and acquisition numbers also change from slice to slice, and a stray copy is no volume of its own.
  const bool hasStray =
    whole.frames.size() > depth &&
    std::any_of(groups.begin(), groups.end(), [](const auto & group) { return group.second.size() == 1; });
  if (groups.size() == 1 || (distinction > TemporalPosition && (groups.size() > depth || hasStray)))
  {
    return SplitRepeats(std::move(whole), distinction + 1, parts);
  }

  const bool isTime = distinction >= TemporalPosition && distinction != InversionTime;
  int number = 0;
  for (auto & [key, frames] : groups)
  {
    Part part{
      std::move(frames), whole.name, whole.timePoints * (isTime ? static_cast<int>(groups.size()) : 1), whole.auxiliary
    };
    constexpr std::array<const char *, DistinctionCount> names{ "echo ",  "echo time ", "",
                                                                "stack ", "",           "inversion time " };
    AddToName(part, isTime ? Text("time point ", ++number) : names[distinction] + key.second);
    SplitRepeats(std::move(part), distinction + 1, parts);
  }
}

std::size_t
SliceKey(const DicomFrame & frame)
{
  std::string key;
  for (const Point & point : { frame.position, frame.axes[0], frame.axes[1] })
  {
    for (const double coordinate : point)
    {
      key += std::to_string(std::llround(100 * coordinate)) + ' ';
    }
  }
  for (const std::string & value : frame.distinctions)
  {
    key += value + ' ';
  }
  return std::hash<std::string>()(key);
}

DicomSeries
ToSeries(Part part)
{
  const DicomFile & first = *part.frames[0].file;
  DicomSeries series;
  series.uid = first.seriesUid;
  series.description = first.description;
  series.modality = first.modality;
  series.part = part.name;
  series.timePoints = part.timePoints;
  series.auxiliary = part.auxiliary;
  series.size = { first.columns, first.rows, static_cast<std::int64_t>(part.frames.size()) };
  series.problem = FindStackProblem(part.frames);
  std::set<const DicomFile *> seen;
  for (const DicomFrame & frame : part.frames)
  {
    if (seen.insert(frame.file.get()).second)
    {
      series.files.push_back(frame.file->path);
    }
  }
  std::transform(part.frames.begin(), part.frames.end(), std::back_inserter(series.sliceKeys), SliceKey);
  series.frames = std::make_shared<DicomFrames>(std::move(part.frames));
  return series;
}

std::string
FolderOf(const std::string & path)
{
  return fs::path(path).parent_path().string();
}

/** Numbers the volumes, which are in order of their series numbers. */
void
AssignIds(std::vector<DicomSeries> & all)
{
  const auto numberOf = [](const DicomSeries & series) {
    return series.frames->front().file->seriesNumber.value_or(0);
  };
  for (auto begin = all.begin(), end = begin; begin != all.end(); begin = end)
  {
    end =
      std::find_if(begin, all.end(), [&](const DicomSeries & series) { return numberOf(series) != numberOf(*begin); });
    for (auto series = begin; series != end; ++series)
    {
      series->id = Text(std::setprecision(12), numberOf(*series), end - begin > 1 ? Text('.', series - begin + 1) : "");
    }
  }
}

/** A damaged file spoils its series or, where it does not say which that is, the series in its folder. */
void
Blame(const std::vector<std::shared_ptr<const DicomFile>> & damaged, DicomContents & contents)
{
  std::set<std::string> uids;
  for (const DicomSeries & series : contents.series)
  {
    uids.insert(series.uid);
  }
  std::map<std::string, std::string> byUid;
  std::map<std::string, std::string> byFolder;
  for (const auto & file : damaged)
  {
    contents.damaged.push_back(Text(file->path, ' ', file->damage, "; copy it again."));
    // The UID itself may be cut short, unless the image's size, which comes later, was read too.
    const bool named = !file->seriesUid.empty() && (uids.count(file->seriesUid) != 0 || file->rows > 0);
    (named ? byUid[file->seriesUid] : byFolder[FolderOf(file->path)]) = contents.damaged.back();
  }
  for (DicomSeries & series : contents.series)
  {
    if (const auto own = byUid.find(series.uid); own != byUid.end())
    {
      series.problem = own->second;
    }
    else if (const auto near = byFolder.find(FolderOf(series.files[0])); near != byFolder.end())
    {
      series.problem = near->second;
    }
  }
}
} // namespace

DicomContents
FindDicomSeries(const std::vector<std::string> & files, const Execution & execution)
{
  std::vector<std::string> paths = files;
  std::sort(paths.begin(), paths.end());
  std::vector<DicomHeader> headers(paths.size());
  execution.ForEach(paths.size(), [&](std::int64_t i, int) { headers[i] = ReadDicomHeader(paths[i]); });

  // Series that were anonymised to no UID at all are told apart by their folders.
  std::map<std::tuple<double, std::string, std::string>, DicomFrames> groups;
  std::set<
    std::tuple<std::string, std::string, std::optional<double>, Point, std::array<std::string, DistinctionCount>>>
    instances;
  std::vector<std::shared_ptr<const DicomFile>> damaged;
  for (DicomHeader & header : headers)
  {
    if (!header.file)
    {
      continue;
    }
    const DicomFile & file = *header.file;
    if (!file.damage.empty())
    {
      damaged.push_back(header.file);
    }
    else if (file.instanceUid.empty() || instances
                                           .emplace(file.seriesUid,
                                                    file.instanceUid,
                                                    file.instanceNumber,
                                                    header.frames[0].position,
                                                    header.frames[0].distinctions)
                                           .second)
    {
      DicomFrames & frames =
        groups[{ file.seriesNumber.value_or(0), file.seriesUid, file.seriesUid.empty() ? FolderOf(file.path) : "" }];
      std::move(header.frames.begin(), header.frames.end(), std::back_inserter(frames));
    }
  }

  DicomContents contents;
  for (const auto & group : groups)
  {
    std::vector<Part> parts;
    for (Part & part : SplitByShape(group.second))
    {
      SplitRepeats(std::move(part), 0, parts);
    }
    std::stable_partition(parts.begin(), parts.end(), [](const Part & part) { return !part.auxiliary; });
    for (Part & part : parts)
    {
      contents.series.push_back(ToSeries(std::move(part)));
    }
  }
  AssignIds(contents.series);
  Blame(damaged, contents);
  return contents;
}

DicomContents
FindDicomSeriesIn(const std::string & path, const Execution & execution)
{
  return FindDicomSeries(fs::is_directory(path) ? FilesBelow(path) : std::vector{ path }, execution);
}
} // namespace voxclass
