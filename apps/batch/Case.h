#ifndef voxclass_batch_Case_h
#define voxclass_batch_Case_h

#include "job/Job.h"

namespace voxclass::batch
{
/** One scan of a batch, or something that was found and is skipped. */
struct Case
{
  /** A relative path that is safe below the output folder and unique there. */
  std::string name;

  /** Where it was found: a path below the input folder, or a cohort's first image. */
  std::string source;

  JobInputs inputs;

  /** A cohort's labels, where the method or model needs none. Like any input, they are never overwritten. */
  std::string unusedLabels;

  /** As CohortRow has them. */
  std::vector<std::string> ignoredColumns;
  /** For a volume found in a DICOM archive: its files, and which of the volumes in them it is. */
  std::vector<std::string> dicomFiles;
  std::string dicomPart;

  /** The contrast or modality, as far as its name or DICOM tells. */
  std::string kind;

  /** Why it is not segmented; empty for a real case. */
  std::string skipped;

  /** Why it is bound to fail. */
  std::string fault;

  /** Changes whenever the inputs or the options do. */
  std::string stamp;

  /** The size of the inputs, as a measure of the work. */
  std::int64_t bytes = 0;
};
} // namespace voxclass::batch

#endif
