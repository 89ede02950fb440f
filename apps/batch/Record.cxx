#include "batch/Record.h"

#include "voxclass/Error.h"

#include <fcntl.h>
#include <nlohmann/json.hpp>
#include <sys/file.h>
#include <unistd.h>

#include <cstring>
#include <fstream>

namespace voxclass::batch
{
using Json = nlohmann::json;

const char *
ToString(Status status)
{
  constexpr std::array names{ "pending", "done", "failed" };
  return names[static_cast<int>(status)];
}

std::string
Record::ToJSON() const
{
  Json json{ { "name", name },
             { "stamp", stamp },
             { "status", ToString(status) },
             { "error", error },
             { "dimension", dimension },
             { "classes", Json::array() },
             { "non_finite_voxels", nonFiniteVoxels },
             { "notes", notes },
             { "files", files },
             { "seconds", { seconds.read, seconds.compute, seconds.write } } };
  for (const ClassVolume & entry : classes)
  {
    json["classes"].push_back(
      { { "label", entry.label }, { "name", entry.name }, { "voxels", entry.voxels }, { "size", entry.size } });
  }
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Record
Record::FromJSON(const std::string & text)
{
  try
  {
    const Json json = Json::parse(text);
    Record record;
    json.at("name").get_to(record.name);
    json.at("stamp").get_to(record.stamp);
    for (const Status status : { Status::Done, Status::Failed })
    {
      if (json.at("status") == ToString(status))
      {
        record.status = status;
      }
    }
    json.at("error").get_to(record.error);
    json.at("dimension").get_to(record.dimension);
    for (const Json & entry : json.at("classes"))
    {
      record.classes.push_back({ entry.at("label"), entry.at("name"), entry.at("voxels"), entry.at("size") });
    }
    json.at("non_finite_voxels").get_to(record.nonFiniteVoxels);
    json.at("notes").get_to(record.notes);
    json.at("files").get_to(record.files);
    const Json & times = json.at("seconds");
    record.seconds = { times.at(0), times.at(1), times.at(2) };
    return record;
  }
  catch (const Json::exception &)
  {
    return {};
  }
}

Record
Record::Load(const std::filesystem::path & path)
{
  std::string line;
  std::getline(std::ifstream(path), line);
  return line.empty() ? Record() : FromJSON(line);
}

RecordLock::RecordLock(std::filesystem::path path)
  : m_Path(std::move(path))
  , m_Descriptor(open(m_Path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666))
{
  if (m_Descriptor < 0)
  {
    this->Fail();
  }
  // Some cluster file systems have no locks. Shards need none, as no two have a case in common.
  flock(m_Descriptor, LOCK_EX);
}

RecordLock::~RecordLock()
{
  close(m_Descriptor);
}

void
RecordLock::Write(const Record & record) const
{
  // In place, since a lock belongs to a file and not to its name.
  const std::string line = record.ToJSON() + '\n';
  errno = ENOSPC;
  if (pwrite(m_Descriptor, line.data(), line.size(), 0) != line.size() || ftruncate(m_Descriptor, line.size()) != 0)
  {
    this->Fail();
  }
}

void
RecordLock::Flush() const
{
  if (fsync(m_Descriptor) != 0)
  {
    this->Fail();
  }
}

void
RecordLock::Fail() const
{
  throw Error("Cannot write ", m_Path.string(), ": ", std::strerror(errno), "; make room or choose another folder.");
}
} // namespace voxclass::batch
