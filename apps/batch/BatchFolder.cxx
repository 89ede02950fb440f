#include "batch/BatchFolder.h"

#include "batch/Names.h"
#include "batch/Stamp.h"
#include "io/AtomicFile.h"
#include "io/InputFile.h"
#include "voxclass/Error.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace voxclass::batch
{
namespace
{
namespace fs = std::filesystem;

constexpr const char * StateFolder = ".voxclass";
constexpr const char * FormatFile = ".voxclass/batch.json";
constexpr const char * RecordFolder = ".voxclass/cases";

struct ExtraKind
{
  bool ExtraOutputs::* asked;
  std::string JobOutputs::* path;

  /** None is the end of another, so the files of two cases never share a name. */
  const char * suffix;
  bool isImage;

  std::string
  Name(const Case & item, const std::string & labelFormat) const
  {
    return item.name + suffix + (!isImage ? "" : labelFormat == ".seg.nrrd" ? ".nrrd" : labelFormat);
  }
};

constexpr ExtraKind ExtraKinds[] = { { &ExtraOutputs::posteriors, &JobOutputs::posteriors, "_posteriors", true },
                                     { &ExtraOutputs::confidence, &JobOutputs::confidence, "_confidence", true },
                                     { &ExtraOutputs::fractions, &JobOutputs::fractions, "_fractions", true },
                                     { &ExtraOutputs::corrected, &JobOutputs::corrected, "_corrected", true },
                                     { &ExtraOutputs::stats, &JobOutputs::stats, "_stats.csv", false },
                                     { &ExtraOutputs::surfaces, &JobOutputs::surfaces, "_surfaces", false },
                                     { &ExtraOutputs::report, &JobOutputs::report, "_report.html", false },
                                     { &ExtraOutputs::model, &JobOutputs::model, "_model.json", false } };

bool
Holds(const std::vector<std::string> & list, const std::string & entry)
{
  return std::find(list.begin(), list.end(), entry) != list.end();
}

void
AddMissing(std::vector<std::string> & list, const std::vector<std::string> & entries)
{
  std::copy_if(entries.begin(), entries.end(), std::back_inserter(list), [&](const std::string & entry) {
    return !Holds(list, entry);
  });
}

bool
Exists(const fs::path & path)
{
  std::error_code ignored;
  return fs::exists(path, ignored);
}

/** A record's file names are checked before anything is done to them, as the record may have been edited. */
bool
BelongsTo(const Case & item, const std::string & file)
{
  return file.rfind(item.name + '_', 0) == 0 && file.find("/../") == std::string::npos;
}
} // namespace

BatchFolder::BatchFolder(const BatchOptions & options)
  : m_Root(options.output)
  , m_Format(options.format)
  , m_SurfaceFormat(options.job.outputs.surfaceFormat)
  , m_Extras(options.extras)
{
  if (!Exists(m_Root / FormatFile))
  {
    return;
  }
  auto format = nlohmann::json::parse(ReadFile(this->PathOf(FormatFile)), nullptr, false);
  if (!format.is_object() || !format["version"].is_number_integer())
  {
    throw Error(this->PathOf(FormatFile), " is damaged; delete it and run again.");
  }
  if (format["version"] != FormatVersion)
  {
    throw Error(options.output,
                " is a batch folder of format ",
                format["version"].get<std::int64_t>(),
                ", and this program knows format ",
                FormatVersion,
                "; use the program that wrote it, or another folder.");
  }
}

bool
BatchFolder::IsOne(const fs::path & folder)
{
  return Exists(folder / StateFolder);
}

void
BatchFolder::Create() const
{
  std::error_code error;
  if (fs::create_directories(m_Root / RecordFolder, error); error)
  {
    throw Error("Cannot write to the folder ", m_Root.string(), ": ", error.message(), "; choose another.");
  }
  WriteFile(this->PathOf(FormatFile), Text(R"({"format":"voxclass-batch","version":)", FormatVersion, "}\n"));
}

std::string
BatchFolder::ClassesPath(const std::string & optionsStamp) const
{
  return (m_Root / StateFolder / Text("classes-", optionsStamp)).string();
}

fs::path
BatchFolder::SummaryLockPath() const
{
  return m_Root / StateFolder / "summary.lock";
}

fs::path
BatchFolder::RecordPath(const Case & item) const
{
  return m_Root / RecordFolder / (Digest(item.name) + ".json");
}

JobOutputs
BatchFolder::Outputs(const Case & item) const
{
  JobOutputs outputs;
  outputs.labels = this->PathOf(this->OutputNames(item).front());
  outputs.surfaceFormat = m_SurfaceFormat;
  for (const ExtraKind & kind : ExtraKinds)
  {
    if (m_Extras.*kind.asked)
    {
      outputs.*kind.path = this->PathOf(kind.Name(item, m_Format));
    }
  }
  return outputs;
}

std::vector<std::string>
BatchFolder::OutputNames(const Case & item) const
{
  std::vector<std::string> names{ item.name + "_labels" + m_Format };
  for (const ExtraKind & kind : ExtraKinds)
  {
    if (m_Extras.*kind.asked)
    {
      names.push_back(kind.Name(item, m_Format));
    }
  }
  return names;
}

void
BatchFolder::CheckOwnership(const Case & item) const
{
  const Record record = Record::Load(this->RecordPath(item));
  // A record that a kill has cut short lists nothing, and outdated folders of surfaces are not set aside.
  const auto owns = [&](const std::string & name) {
    return Holds(record.files, name) ||
           (this->HasRecord(item) && (record.name.empty() || fs::is_directory(m_Root / name)));
  };
  for (const std::string & name : this->OutputNames(item))
  {
    if (Exists(m_Root / name) && !owns(name))
    {
      throw Error(this->PathOf(name),
                  " exists and is not from a batch in this folder; move it, or choose another output folder.");
    }
  }
}

bool
BatchFolder::HasRecord(const Case & item) const
{
  return Exists(this->RecordPath(item));
}

Record
BatchFolder::Current(const Case & item) const
{
  Record record = Record::Load(this->RecordPath(item));
  const auto isListed = [&](const std::string & name) { return Holds(record.files, name); };
  const auto isLost = [&](const std::string & file) {
    const auto isUnasked = [&](const ExtraKind & kind) {
      return !(m_Extras.*kind.asked) && file.rfind(kind.Name(item, m_Format), 0) == 0;
    };
    return !Exists(m_Root / file) && std::none_of(std::begin(ExtraKinds), std::end(ExtraKinds), isUnasked);
  };
  const std::vector<std::string> asked = this->OutputNames(item);
  const bool isWhole =
    std::all_of(asked.begin(), asked.end(), isListed) && std::none_of(record.files.begin(), record.files.end(), isLost);
  return record.stamp == item.stamp && (record.status != Status::Done || isWhole) ? record : Record();
}

Record
BatchFolder::Update(const Case & item, const std::function<Record()> & attempt) const
{
  const RecordLock lock(this->RecordPath(item));
  if (Record current = this->Current(item); current.status == Status::Done)
  {
    return current;
  }

  Record previous = Record::Load(this->RecordPath(item));
  previous.name = item.name;
  previous.files.erase(std::remove_if(previous.files.begin(),
                                      previous.files.end(),
                                      [&](const std::string & file) { return !BelongsTo(item, file); }),
                       previous.files.end());
  if (previous.status == Status::Pending)
  {
    this->RemoveUnfinishedFiles(previous);
  }

  // From here on the outputs may be a mixture of old and new, and must not pass for done after a kill.
  Record started;
  started.name = item.name;
  started.stamp = previous.stamp == item.stamp ? item.stamp : "";
  started.files = previous.files;
  AddMissing(started.files, this->OutputNames(item));
  lock.Write(started);
  if (previous.status == Status::Done)
  {
    lock.Flush();
  }

  Record finished = attempt();
  finished.name = item.name;
  finished.stamp = item.stamp;
  if (finished.status == Status::Done)
  {
    AddMissing(finished.files, this->OutputNames(item));
  }
  this->SetAsideStaleFiles(started, finished);
  lock.Write(finished);
  return finished;
}

void
BatchFolder::RemoveUnfinishedFiles(const Record & interrupted) const
{
  if (interrupted.files.empty())
  {
    return;
  }
  const auto removeParts = [](const fs::path & folder, const std::vector<std::string> & starts) {
    std::error_code ignored;
    for (const fs::path & file : fs::directory_iterator(folder, ignored))
    {
      const auto begins = [&](const std::string & start) { return file.filename().string().rfind(start, 0) == 0; };
      if (file.extension() == ".part" && std::any_of(starts.begin(), starts.end(), begins))
      {
        fs::remove(file, ignored);
      }
    }
  };
  std::vector<std::string> starts;
  for (const fs::path name : interrupted.files)
  {
    starts.push_back(Text('.', name.filename().string(), '.'));
    starts.push_back(Text('.', WithoutImageExtension(name.filename().string()), "_resampled."));
    removeParts(m_Root / name, { "." });
  }
  removeParts((m_Root / interrupted.name).parent_path(), starts);
}

void
BatchFolder::SetAsideStaleFiles(const Record & started, Record & finished) const
{
  for (const std::string & name : started.files)
  {
    const fs::path path = m_Root / name;
    const fs::path aside = path.string() + ".old";
    std::error_code ignored;
    if (Holds(finished.files, name) || !Exists(path))
    {
      continue;
    }
    if (started.stamp == finished.stamp)
    {
      finished.files.push_back(name);
    }
    else if (fs::is_regular_file(path, ignored))
    {
      fs::rename(path, aside, ignored);
    }
  }
}
} // namespace voxclass::batch
