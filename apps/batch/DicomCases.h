#ifndef voxclass_batch_DicomCases_h
#define voxclass_batch_DicomCases_h

#include "batch/Archive.h"
#include "batch/Workers.h"

namespace voxclass::batch
{
/** One case for each DICOM volume among the files. Headers are read in worker processes, folder by folder. A series
 * that is spread over several folders is one case; copies of a series are one each. */
std::vector<Case>
DicomCases(const std::vector<LooseFiles> & folders,
           const std::filesystem::path & root,
           const WorkerLimits & limits,
           const std::function<void(double)> & progress);

/** The volume that such a case stands for, ready to be read. */
DicomSeries
SeriesOf(const Case & item, const Execution & execution);
} // namespace voxclass::batch

#endif
