#ifndef voxclass_report_Surfaces_h
#define voxclass_report_Surfaces_h

#include "report/Statistics.h"

namespace voxclass::report
{
/** Throws unless surfaces of this grid can be written in this format. */
void
CheckSurfaces(const Grid & grid, const std::string & format);

/** Writes a mesh for each class that has voxels, and returns the paths. `numbers` holds ClassNumber on all of `grid`.
 */
std::vector<std::string>
WriteSurfaces(const std::string & folder,
              const std::string & format,
              const Volume & numbers,
              const Grid & grid,
              const std::vector<ClassInfo> & classes,
              const Statistics & statistics,
              const Execution & execution);
} // namespace voxclass::report

#endif
