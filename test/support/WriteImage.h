#ifndef voxclass_WriteImage_h
#define voxclass_WriteImage_h

#include "io/ImageWriter.h"

namespace voxclass
{
inline void
WriteImage(const std::string & path, const Grid & grid, const Volume & volume, const WriteOptions & options = {})
{
  ImageWriter writer(path, grid, volume.format, options);
  writer.Write(volume);
  writer.Commit();
}
} // namespace voxclass

#endif
