#include "io/Paths.h"

#include "voxclass/Error.h"

#include <algorithm>
#include <set>

namespace voxclass
{
namespace fs = std::filesystem;

std::string
ImageExtension(const std::string & path)
{
  const std::string lower = LowerCase(path);
  for (const std::string_view extension :
       { ".nii.gz", ".nii", ".hdr", ".seg.nrrd", ".nrrd", ".nhdr", ".mha", ".mhd", ".png", ".tiff", ".tif" })
  {
    if (lower.size() >= extension.size() &&
        lower.compare(lower.size() - extension.size(), extension.size(), extension) == 0)
    {
      return std::string(extension);
    }
  }
  return "";
}

std::string
LowerCaseExtension(const fs::path & path)
{
  return LowerCase(path.extension().string());
}

bool
IsPicture(const std::string & path)
{
  const std::string extension = ImageExtension(path);
  return extension == ".png" || extension == ".tif" || extension == ".tiff";
}

bool
HasDicomExtension(const fs::path & path)
{
  return LowerCaseExtension(path) == ".dcm" || LowerCaseExtension(path) == ".ima";
}

bool
IsSameFile(const std::string & first, const std::string & second)
{
  std::error_code code;
  if (fs::equivalent(first, second, code))
  {
    return true;
  }
  const fs::path resolved = fs::weakly_canonical(fs::absolute(first, code), code);
  return !code && resolved == fs::weakly_canonical(fs::absolute(second, code), code);
}

std::vector<std::string>
FilesBelow(const std::string & folder, const std::function<bool(const fs::path &)> & passedOver)
{
  std::vector<std::string> files;
  std::set<fs::path> folders{ fs::canonical(folder) };
  try
  {
    for (fs::recursive_directory_iterator entry(folder, fs::directory_options::follow_directory_symlink);
         entry != fs::end(entry);
         ++entry)
    {
      // Hidden entries are such as macOS's "._" twins, which bear the names of the slices.
      const bool hidden = entry->path().filename().string()[0] == '.';
      std::error_code brokenLink;
      if (entry->is_directory(brokenLink))
      {
        if (hidden || (passedOver && passedOver(*entry)) || !folders.insert(fs::canonical(*entry)).second)
        {
          entry.disable_recursion_pending();
        }
      }
      else if (!hidden && (entry->is_regular_file(brokenLink) || brokenLink))
      {
        files.push_back(entry->path().string());
      }
    }
  }
  catch (const fs::filesystem_error & error)
  {
    throw Error("Cannot list all of ", folder, ": ", error.code().message(), "; name a folder that you may read.");
  }
  std::sort(files.begin(), files.end());
  return files;
}
} // namespace voxclass
