#ifndef voxclass_io_Resample_h
#define voxclass_io_Resample_h

#include "io/IndexMap.h"
#include "voxclass/Volume.h"

namespace voxclass
{
/** Fills `slab` from an image of this `extent`, of which `stored` holds what the map reaches; `outside` where it
 * reaches nothing. `slab` has the type of `stored`, and takes the nearest voxels, or else is float. */
void
Resample(const Volume & stored,
         const Box & extent,
         const IndexMap & map,
         bool nearest,
         double outside,
         const Volume & slab);
} // namespace voxclass

#endif
