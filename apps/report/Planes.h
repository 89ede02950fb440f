#ifndef voxclass_report_Planes_h
#define voxclass_report_Planes_h

#include "voxclass/Grid.h"

#include <string>
#include <vector>

namespace voxclass::report
{
/** How the slices across one index axis are laid on the screen. */
struct Plane
{
  std::string name;

  /** The index axes that run to the right, downwards and through the screen. */
  std::array<int, 3> axes{};

  /** Whether the first two run against their index. */
  std::array<bool, 2> reversed{};

  /** At the left, right, top and bottom; empty in 2D. */
  std::string letters;
};

/** The axial, coronal and sagittal planes of the grid's own slices, as radiologists view them, less those that are
 * only a line. There is always one. */
std::vector<Plane>
PlanesOf(const Grid & grid);

/** The largest angle in degrees between an index axis and the anatomical axis that it stands for. */
double
Obliquity(const Grid & grid);
} // namespace voxclass::report

#endif
