#ifndef voxclass_batch_Archive_h
#define voxclass_batch_Archive_h

#include "batch/Case.h"

#include <filesystem>

namespace voxclass::batch
{
/** The files of one folder that no image extension names, and that may therefore be DICOM. */
struct LooseFiles
{
  /** Below the input folder. */
  std::filesystem::path folder;
  std::vector<std::string> files;
};

struct Archive
{
  /** Image files, and what is skipped or cannot be read. */
  std::vector<Case> cases;
  std::vector<LooseFiles> loose;
};

/** Walks a folder tree by names alone, through links, past hidden files and `output`. */
Archive
WalkArchive(const std::filesystem::path & root, const std::filesystem::path & output);
} // namespace voxclass::batch

#endif
