#ifndef voxclass_io_Paths_h
#define voxclass_io_Paths_h

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace voxclass
{
/** The lower-case extension by which `path` is an image file, such as ".nii.gz" or ".seg.nrrd"; else empty. DICOM
 * files are not known by their names. */
std::string
ImageExtension(const std::string & path);

inline std::string
WithoutImageExtension(const std::string & path)
{
  return path.substr(0, path.size() - ImageExtension(path).size());
}

/** The last extension, with its dot, in lower case. */
std::string
LowerCaseExtension(const std::filesystem::path & path);

/** PNG or TIFF, which are held whole and have no position in space. */
bool
IsPicture(const std::string & path);

bool
HasDicomExtension(const std::filesystem::path & path);

/** Whether two paths lead to one file, through links or not, whether or not it exists yet. */
bool
IsSameFile(const std::string & first, const std::string & second);

/** The files and broken links in a folder tree, in order, through links, past hidden entries and `passedOver` folders.
 */
std::vector<std::string>
FilesBelow(const std::string & folder, const std::function<bool(const std::filesystem::path &)> & passedOver = {});
} // namespace voxclass

#endif
