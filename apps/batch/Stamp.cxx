#include "batch/Stamp.h"

#include "batch/BatchFolder.h"
#include "voxclass/Error.h"

#include <itksys/MD5.h>
#include <sys/stat.h>

#include <algorithm>

namespace voxclass::batch
{
namespace fs = std::filesystem;

std::string
Digest(std::string_view text)
{
  const std::unique_ptr<itksysMD5, void (*)(itksysMD5 *)> sum(itksysMD5_New(), itksysMD5_Delete);
  itksysMD5_Initialize(sum.get());
  itksysMD5_Append(sum.get(), reinterpret_cast<const unsigned char *>(text.data()), static_cast<int>(text.size()));
  std::string digits(32, '0');
  itksysMD5_FinalizeHex(sum.get(), digits.data());
  return digits;
}

std::string
OptionsStamp(const BatchOptions & options, const std::string & model)
{
  InputStamp stamp;
  for (const std::string & text :
       { std::string(VOXCLASS_VERSION), options.format, options.job.outputs.surfaceFormat, Digest(model) })
  {
    stamp.AddText(text);
  }
  for (const auto & [name, text] : options.given)
  {
    stamp.AddText(Text(name, '=', text));
  }
  // Auto and On give the same labels.
  if (options.job.adaptation == Adaptation::Off)
  {
    stamp.AddText("adapt=off");
  }
  return stamp.GetDigest();
}

void
InputStamp::AddText(const std::string & text)
{
  m_Text.append(text).push_back('\0');
}

void
InputStamp::AddFile(const std::string & path)
{
  struct stat file{};
  std::error_code ignored;
  stat(path.c_str(), &file);
  // The time of the last status change also tells a replacement that was copied with its old modification time.
  this->AddText(
    Text(file.st_size, ' ', fs::last_write_time(path, ignored).time_since_epoch().count(), ' ', file.st_ctime));
  this->AddText(path);
  m_Bytes += file.st_size;
}

void
InputStamp::AddPath(const std::string & path)
{
  std::error_code ignored;
  const fs::path real = fs::canonical(path, ignored);
  if (!fs::is_directory(real, ignored))
  {
    this->AddFile(real.string());
    return;
  }
  for (const std::string & file : FilesBelow(real.string(), BatchFolder::IsOne))
  {
    this->AddFile(file);
  }
}

std::vector<std::string>
InputPaths(const JobInputs & inputs)
{
  std::vector<std::string> paths = inputs.images;
  paths.insert(paths.end(), inputs.priorImages.begin(), inputs.priorImages.end());
  const std::string mask = inputs.mask == "auto" || inputs.mask == "none" ? "" : inputs.mask;
  for (const std::string & path : { mask, inputs.training, inputs.regions, inputs.landmarkFile, inputs.colourTable })
  {
    if (!path.empty())
    {
      paths.push_back(path);
    }
  }
  return paths;
}
} // namespace voxclass::batch
