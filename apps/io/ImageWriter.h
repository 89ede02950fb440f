#ifndef voxclass_io_ImageWriter_h
#define voxclass_io_ImageWriter_h

#include "io/Image.h"

namespace voxclass
{
struct WriteOptions
{
  /** Makes an NRRD file a Slicer segmentation, with one segment for each entry. */
  std::optional<std::map<Label, ClassStyle>> segments;

  /** Of the input whose grid this is. */
  std::shared_ptr<const NiftiFrame> niftiFrame;
  Execution execution;
};

class Encoder;

/** Writes an image slab by slab in the format of its extension, and replaces the target only in Commit(). */
class ImageWriter
{
public:
  /** Refuses an unwritable target, and a format that cannot hold the image. */
  ImageWriter(const std::string & path,
              const Grid & grid,
              const PixelFormat & format,
              const WriteOptions & options = {});
  ~ImageWriter();

  /** The next whole slices (in 2D, rows), in order. */
  void
  Write(const Volume & slab);

  void
  Commit();

  /** The files that writing to `path` makes. Throws UsageError unless its extension is of a format that is written. */
  static std::vector<std::string>
  Files(const std::string & path);

private:
  std::unique_ptr<Encoder> m_Encoder;
  Box m_Extent;
  std::int64_t m_Written = 0;
};

/** The narrowest type for labels from `lowest` to `highest`, and 0. */
Scalar
LabelScalar(Label lowest, Label highest);
} // namespace voxclass

#endif
