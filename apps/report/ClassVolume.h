#ifndef voxclass_report_ClassVolume_h
#define voxclass_report_ClassVolume_h

#include "voxclass/Subject.h"

namespace voxclass
{
struct ClassVolume
{
  Label label = 0;

  /** The user's name, else "Class 3". */
  std::string name;
  std::int64_t voxels = 0;

  /** Millilitres, or square millimetres in 2D. */
  double size = 0;
};

/** Millilitres, or square millimetres in 2D. */
inline double
SizeOf(double voxels, const Grid & grid)
{
  return voxels * grid.VoxelVolume() / (grid.dimension == 3 ? 1000 : 1);
}

/** What tables and JSON call that size. */
inline std::string
SizeKey(int dimension)
{
  return dimension == 3 ? "volume_ml" : "area_mm2";
}
} // namespace voxclass

#endif
