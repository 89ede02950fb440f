#ifndef voxclass_io_read_TiffCheck_h
#define voxclass_io_read_TiffCheck_h

#include "voxclass/Volume.h"

#include <string>

namespace voxclass
{
/** Refuses a TIFF file that ITK, which takes its pixels to be of this format, would silently misread. */
void
CheckTiff(const std::string & path, const PixelFormat & format);
} // namespace voxclass

#endif
