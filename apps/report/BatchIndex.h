#ifndef voxclass_report_BatchIndex_h
#define voxclass_report_BatchIndex_h

#include "voxclass/Subject.h"

namespace voxclass
{
struct IndexCase
{
  struct Class
  {
    Label label = 0;
    std::string name;

    /** Millilitres, or square millimetres in 2D. */
    double size = 0;
  };

  std::string name;

  /** Empty unless the case failed. */
  std::string error;

  /** The path of the case's report, which holds its thumbnail; empty if it has none. */
  std::string report;

  int dimension = 3;
  std::vector<Class> classes;
};

/** Writes, atomically, one page that lists the cases with failures and outliers on top and links to their reports. */
void
WriteBatchIndex(const std::string & path, const std::vector<IndexCase> & cases, const std::string & command);
} // namespace voxclass

#endif
