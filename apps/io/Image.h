#ifndef voxclass_io_Image_h
#define voxclass_io_Image_h

#include "io/Paths.h"
#include "voxclass/Execution.h"
#include "voxclass/Subject.h"

namespace voxclass
{
/** Sentences for the user about what was done to an input, such as resampling. */
using Notes = std::vector<std::string>;

struct NiftiFrame;

/** Slices of one grid's size and orientation, and the first voxel of each. */
struct SliceStack
{
  Grid grid;
  std::vector<Point> slices;
};

/** An entry of a Slicer segmentation. */
struct Segment
{
  int layer = 0;

  /** Unset in old files, where any non-zero value of the layer is the segment. */
  std::optional<Label> value;
  ClassStyle style;
};

/** An image file or DICOM series whose header has been read and checked. */
struct Image
{
  /** The path, for messages. */
  std::string name;

  /** Such as "NIfTI" or "DICOM". */
  std::string fileFormat;

  /** Its extent begins at zero. */
  Grid grid;

  /** The voxels, read when first asked for. The volumes of a 4D file are components. */
  SourcePointer source;

  /** The length of a fourth axis that is not one of colours or vector components. */
  std::int64_t volumes = 1;

  /** The memory that `source` needs because it reads its file once, whole. 0 if it reads piece by piece. */
  std::int64_t heldBytes = 0;

  /** False where the file has no position in space, as with PNG. It then fits any image of its size. */
  bool placed = true;

  /** Set where the file's voxels lie on no rectangular grid (tilted CT), so that `source` resamples them: 8 bits, zero
   * where the scan does not reach. */
  SourcePointer coverage;

  /** With `coverage`: the slices as the file stores them. */
  std::shared_ptr<const SliceStack> stack;
  Modality modality = Modality::Auto;
  /** The patient's names and numbers in the header, so that no output repeats them from a path. */
  std::vector<std::string> identifiers;

  /** As the file lists them, and by the label that OpenLabels() gives each. */
  std::vector<Segment> segments;
  std::map<Label, ClassStyle> styles;

  Notes notes;

  /** Every file that the voxels come from. */
  std::vector<std::string> files;

  /** The qform and sform of a NIfTI file, which outputs on its grid repeat. */
  std::shared_ptr<const NiftiFrame> niftiFrame;

  /** All the voxels. */
  Volume
  Load() const
  {
    return source->Load(grid.extent);
  }
};

struct ReadOptions
{
  /** Chooses among the series of a DICOM folder: an id as `inspect` shows it, a UID or a description. */
  std::string series;

  /** What OpenLabels() makes of a voxel that is transparent, not a number or in two segments. None: NaN. */
  std::optional<Label> unlabelled = 0;
  Execution execution;
};

/** Opens a NIfTI, NRRD, MetaImage, PNG, TIFF or DICOM file, or a DICOM folder, and reads no voxels yet. */
Image
OpenImage(const std::string & path, const ReadOptions & options = {});

/** The same for labels: one whole number for each voxel, the layers of a Slicer segmentation merged, with `styles`. */
Image
OpenLabels(const std::string & path, const ReadOptions & options = {});

/** The same for a mask: one component, which is non-zero wherever any layer or colour is. */
Image
OpenMask(const std::string & path, const ReadOptions & options = {});

/** The labels and their styles under other numbers. Values that are not listed stay. */
Image
Renumber(Image labels, const std::map<Label, Label> & numbers);

/** The image with all its voxels in memory. */
Image
Resident(Image image);

/** What the values of an image mean, which decides how it may be resampled. */
enum class Content : std::uint8_t
{
  /** Nearest neighbour; `unlabelled` where the image does not reach. */
  Labels,

  /** Linear; NaN where the image does not reach, so that those voxels are left out. */
  Intensities,

  /** Linear; 0 where the image does not reach. */
  Probabilities
};

/** The image on the grid of `reference`, in physical space. Adds a note if it resamples; refuses no overlap. */
Image
Align(Image image, const Image & reference, Content content, Label unlabelled = 0);

} // namespace voxclass

#endif
