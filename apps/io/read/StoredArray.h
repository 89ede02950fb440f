#ifndef voxclass_io_read_StoredArray_h
#define voxclass_io_read_StoredArray_h

#include "io/Image.h"
#include "io/Inflater.h"

namespace voxclass
{
/** How NIfTI, NRRD and MetaImage all keep their voxels: one array, plain or deflated, volume after volume. */
struct StoredArray
{
  std::shared_ptr<const InputFile> file;

  /** Where the array, or the stream that holds it, begins in the file. Negative: the array ends the file. */
  std::int64_t offset = 0;

  bool deflated = false;

  /** How many inflated bytes come before the array. */
  std::int64_t skipped = 0;

  /** In place of `file`, for layouts that only the format's library reads, such as text or a file for each slice. */
  std::function<std::shared_ptr<const void>()> decode;

  /** Of one volume. */
  PixelFormat format;
  bool swapped = false;
  double slope = 1;
  double intercept = 0;
};

/** Gives an image, whose shape is set, its source. Refuses at once a file that is too short for that shape. */
void
AttachVoxels(Image & image, StoredArray array);
} // namespace voxclass

#endif
