#ifndef voxclass_io_write_Encoder_h
#define voxclass_io_write_Encoder_h

#include "io/ImageWriter.h"

namespace voxclass
{
/** Puts slabs into a file of one format. */
class Encoder
{
public:
  virtual ~Encoder() = default;
  virtual void
  Write(const Volume & slab) = 0;

  /** Writes what remains, so that Commit() has only to flush and rename. */
  virtual void
  Finish() = 0;
  virtual void
  Commit() = 0;
};

/** A header and then one array, as in NIfTI, NRRD and MetaImage. */
struct ArrayLayout
{
  std::string header;

  /** Whether each component is a volume of its own, rather than side by side with the others. */
  bool planar = false;

  bool gzip = false;
  bool headerInGzip = false;

  /** Where the header goes if it is a file of its own. */
  std::string headerPath;
};

ArrayLayout
NiftiLayout(const std::string & path, const Grid & grid, const PixelFormat & format, const WriteOptions & options);
ArrayLayout
NrrdLayout(const Grid & grid, const PixelFormat & format, const WriteOptions & options);

/** `dataFile` is the name of the file of voxels, or "LOCAL". */
ArrayLayout
MetaImageLayout(const Grid & grid, const PixelFormat & format, const std::string & dataFile);

std::unique_ptr<Encoder>
MakeArrayEncoder(const std::string & path,
                 const ArrayLayout & layout,
                 const Box & extent,
                 const PixelFormat & format,
                 const Execution & execution);
} // namespace voxclass

#endif
