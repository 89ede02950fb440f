#ifndef voxclass_io_read_FileImage_h
#define voxclass_io_read_FileImage_h

#include "io/Geometry.h"
#include "io/Image.h"

namespace voxclass
{
/** An image as its format describes it, before it is made regular or taken as labels. */
struct FileImage : Image
{
  /** Where slices are shifted against each other or unevenly far apart: the first voxel of each. */
  std::vector<Point> slices;

  FileImage(const std::string & path, const std::string & format);

  /** Sets `grid`, `volumes` and, for a tilted stack, `slices`. `sizes` has an entry for each axis of the file, those
   * of space first. Refuses what is beyond the limits or cannot be a grid. */
  void
  SetShape(int dimension,
           const std::vector<std::int64_t> & sizes,
           std::int64_t components,
           const Placement & placement);

  /** The length of a unit that NRRD or MetaImage names. Notes one that is not the millimetre, since ITK ignores it. */
  double
  MillimetresPer(const std::string & unit);
};

FileImage
OpenNifti(const std::string & path);
FileImage
OpenNrrd(const std::string & path);
FileImage
OpenMetaImage(const std::string & path);

/** PNG or TIFF. For labels, a palette's indices are the values and its colours the styles. */
FileImage
OpenPicture(const std::string & path, Content content);

/** Any format, on a rectangular grid. */
FileImage
OpenAnyFormat(const std::string & path, const ReadOptions & options, Content content);

/** If the image has `slices`, resamples it to a rectangular grid and notes that. */
void
Regularise(FileImage & image, Content content, const Execution & execution);
} // namespace voxclass

#endif
