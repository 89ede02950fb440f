#ifndef voxclass_batch_Options_h
#define voxclass_batch_Options_h

#include "job/Job.h"

namespace voxclass::batch
{
/** The further outputs that each case gets. */
struct ExtraOutputs
{
  bool posteriors = false;
  bool confidence = false;
  bool fractions = false;
  bool corrected = false;
  bool stats = false;
  bool surfaces = false;
  bool report = false;
  bool model = false;
};

struct BatchOptions
{
  /** A folder tree or a cohort table. */
  std::string input;
  std::string output;

  /** What all cases share. Its images and output paths are not used; its resources are for all cases together. */
  Job job;

  /** The name and text of each option of the recipe that was given. */
  std::map<std::string, std::string> given;

  /** The extension of the label images. */
  std::string format = ".nii.gz";
  ExtraOutputs extras;

  std::vector<std::string> include;
  std::vector<std::string> exclude;
  std::size_t shard = 0;
  std::size_t shards = 1;

  /** Cases at a time; 0 for one per thread, as far as the memory allows. */
  int jobs = 0;

  /** Seconds for each case; 0 for no limit. */
  unsigned timeout = 0;
};
} // namespace voxclass::batch

#endif
