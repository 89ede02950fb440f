#ifndef voxclass_batch_SkipRules_h
#define voxclass_batch_SkipRules_h

#include "io/Image.h"

#include <filesystem>
#include <string>

namespace voxclass::batch
{
/** Why a subfolder of an archive holds no cases; empty if it may. */
std::string
FolderSkipReason(const std::filesystem::path & folder);

/** Why an image file is no case, going by its path below the input folder; empty if it may be one. */
std::string
ImageSkipReason(const std::filesystem::path & relative);

/** Why an image is no case, going by its content; empty if it may be one. A case has that many channels. */
std::string
ContentSkipReason(const Image & image, int channels);

/** The contrast that a file's name tells, such as "T1w"; else empty. */
std::string
KindByName(const std::filesystem::path & file);
} // namespace voxclass::batch

#endif
