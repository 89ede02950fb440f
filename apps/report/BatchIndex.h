#ifndef voxclass_report_BatchIndex_h
#define voxclass_report_BatchIndex_h

#include "report/ClassVolume.h"

namespace voxclass
{
struct IndexCase
{

  std::string name;

  /** Empty unless the case failed. */
  std::string error;

  /** The path of the case's report, which holds its thumbnail; empty if it has none. */
  std::string report;

  int dimension = 3;
  std::vector<ClassVolume> classes;
};

/** Writes, atomically, one page that lists the cases with failures and outliers on top and links to their reports. */
void
WriteBatchIndex(const std::string & path, const std::vector<IndexCase> & cases, const std::string & command);

/** Whether the file is such a page. */
bool
IsBatchIndex(const std::string & path);
} // namespace voxclass

#endif
