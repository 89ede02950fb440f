#ifndef voxclass_Pipeline_h
#define voxclass_Pipeline_h

#include "itkImage.h"
#include "itkRGBAPixel.h"
#include "itkRGBPixel.h"
#include "itkVectorImage.h"
#include "voxclass/Execution.h"
#include "voxclass/Subject.h"

namespace itk
{
class ProcessObject;
}

/** Between ITK's images and pipeline, and the core that knows no image templates. */
namespace voxclass
{
template <unsigned int VDimension>
Box
ToBox(const itk::ImageRegion<VDimension> & region)
{
  Box box{ {}, { 1, 1, 1 } };
  for (unsigned int axis = 0; axis < VDimension; ++axis)
  {
    box.begin[axis] = region.GetIndex(axis);
    box.end[axis] = box.begin[axis] + static_cast<std::int64_t>(region.GetSize(axis));
  }
  return box;
}

template <unsigned int VDimension>
itk::ImageRegion<VDimension>
ToRegion(const Box & box)
{
  itk::ImageRegion<VDimension> region;
  for (unsigned int axis = 0; axis < VDimension; ++axis)
  {
    region.SetIndex(axis, box.begin[axis]);
    region.SetSize(axis, box.Size(axis));
  }
  return region;
}

template <unsigned int VDimension>
Grid
GridOf(const itk::ImageBase<VDimension> & image)
{
  Grid grid;
  grid.dimension = VDimension;
  grid.extent = ToBox(image.GetLargestPossibleRegion());
  for (unsigned int axis = 0; axis < VDimension; ++axis)
  {
    grid.spacing[axis] = image.GetSpacing()[axis];
    grid.origin[axis] = image.GetOrigin()[axis];
    for (unsigned int row = 0; row < VDimension; ++row)
    {
      grid.direction[row][axis] = image.GetDirection()(row, axis);
    }
  }
  return grid;
}

/** The buffered voxels of an image, borrowed. */
template <typename TImage>
Volume
ViewOf(const TImage & image)
{
  using Pixel = typename TImage::PixelType;
  using Value = typename itk::NumericTraits<Pixel>::ValueType;
  constexpr bool alpha = std::is_same_v<Pixel, itk::RGBAPixel<Value>>;
  const PixelFormat format{ ScalarOf<Value>(),
                            static_cast<int>(image.GetNumberOfComponentsPerPixel()),
                            alpha || std::is_same_v<Pixel, itk::RGBPixel<Value>>,
                            alpha };
  return { ToBox(image.GetBufferedRegion()),
           format,
           const_cast<typename TImage::InternalPixelType *>(image.GetBufferPointer()),
           nullptr };
}

/** Gives the view of an image of one type, and nothing for any other. */
using Viewer = std::optional<Volume> (*)(const itk::DataObject & image);

template <typename TImage>
std::optional<Volume>
TryView(const itk::DataObject & image)
{
  const auto * typed = dynamic_cast<const TImage *>(&image);
  return typed != nullptr ? std::optional(ViewOf(*typed)) : std::nullopt;
}

/** A source that pulls `image` through its pipeline. The image must outlive it, and be a scalar image, a VectorImage,
 * 8-bit RGB or RGBA, or what `viewer` knows. `role` names it in refusals, as of a grid other than `grid`. */
template <unsigned int VDimension>
SourcePointer
PipelineSource(const itk::ImageBase<VDimension> & image, const Grid & grid, const std::string & role, Viewer viewer);

/** The threads of `filter`, with progress that goes to it and stops when it is aborted. */
Execution
ExecutionOf(itk::ProcessObject & filter);
} // namespace voxclass

#endif
