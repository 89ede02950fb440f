#ifndef voxclass_io_PictureIO_h
#define voxclass_io_PictureIO_h

#include "io/Image.h"

namespace voxclass
{
/** Writes PNG, or else TIFF, with ITK, to a path of any name. Returns whether the same voxels can be read back. */
bool
WritePicture(const std::string & path, bool png, const Grid & grid, const Volume & volume);
} // namespace voxclass

#endif
