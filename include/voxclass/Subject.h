#ifndef voxclass_Subject_h
#define voxclass_Subject_h

#include "itkVoxelClassifiersEnums.h"
#include "voxclass/Volume.h"

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace voxclass
{
using Label = std::int64_t;
using Modality = itk::VoxelClassifiersEnums::Modality;

/** An image on its subject's grid that hands out its voxels piece by piece: a pipeline, a file or memory. */
class Source
{
public:
  virtual ~Source() = default;

  virtual PixelFormat
  Format() const = 0;

  /** At least the voxels of `box`, valid until the next call. Called from one thread at a time. */
  virtual Volume
  Load(const Box & box) = 0;

  /** Whether the whole image is in memory, so that loading costs neither time nor space. */
  virtual bool
  IsResident() const
  {
    return false;
  }
};

using SourcePointer = std::shared_ptr<Source>;

/** A source for a whole image in memory. */
SourcePointer
InMemory(Volume volume);

struct ClassStyle
{
  std::string name;

  /** Red, green and blue from 0 to 1. */
  std::optional<std::array<double, 3>> colour;
};

/** Everything that belongs to one scan. All images share `grid`; only `images` is required. */
struct Subject
{
  Grid grid;

  /** Every component of every image is one channel, alpha apart. */
  std::vector<SourcePointer> images;

  /** Non-zero is inside. */
  SourcePointer mask;

  /** Scribbles or a full label map: whole numbers in any pixel type. */
  SourcePointer training;

  /** Supervoxels for k-means to cluster; 0 is no region. */
  SourcePointer regions;

  /** Each component is the prior of one class, in rising label order. */
  std::vector<SourcePointer> priors;

  std::vector<Point> landmarks;

  /** The names and colours that came with the training labels. */
  std::map<Label, ClassStyle> styles;

  /** What the files say of themselves, as DICOM does. Auto: nothing. */
  Modality modality = Modality::Auto;

  int
  ChannelCount() const;
  int
  PriorCount() const;

  /** Refuses images that cannot play their roles. */
  void
  Check() const;
};
} // namespace voxclass

#endif
