#ifndef voxclass_io_SoftBrush_h
#define voxclass_io_SoftBrush_h

#include "io/Image.h"

namespace voxclass
{
/** Refuses labels whose values mostly lie between their neighbours', as along the edges of a soft brush. Reads them
 * whole. */
void
RefuseSoftBrush(const Image & labels);
} // namespace voxclass

#endif
