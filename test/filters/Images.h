#ifndef voxclass_test_Images_h
#define voxclass_test_Images_h

#include "itkImageSource.h"
#include "itkIndexRange.h"
#include "support/Matchers.h"
#include "voxclass/Pipeline.h"

using Floats = itk::Image<float, 3>;
using Bytes = itk::Image<unsigned char, 3>;
using Vectors = itk::VectorImage<float, 3>;

/** An image of `valueAt(index, point)` on an anisotropic, oblique grid whose indices do not start at 0. */
template <typename TImage, typename TFunction>
typename TImage::Pointer
ObliqueImage(const typename TImage::SizeType & size,
             TFunction valueAt,
             std::array<double, 3> spacing = { 1, 0.8, 3 },
             unsigned components = 1)
{
  const double turned[3][3] = { { 0.6, -0.8, 0 }, { 0.48, 0.36, -0.8 }, { 0.64, 0.48, 0.6 } };
  const double flat[3][3] = { { 0.6, 0.8 }, { 0.8, -0.6 } };
  typename TImage::DirectionType direction;
  typename TImage::IndexType start;
  typename TImage::PointType origin;
  for (unsigned axis = 0; axis < TImage::ImageDimension; ++axis)
  {
    start[axis] = 4 * static_cast<int>(axis) - 3;
    origin[axis] = 83.020264 - 50 * axis;
    for (unsigned row = 0; row < TImage::ImageDimension; ++row)
    {
      direction(row, axis) = (TImage::ImageDimension == 3 ? turned : flat)[row][axis];
    }
  }
  const auto image = TImage::New();
  image->SetRegions({ start, size });
  image->SetOrigin(origin);
  image->SetSpacing(spacing.data());
  image->SetDirection(direction);
  image->SetNumberOfComponentsPerPixel(components);
  image->Allocate();
  for (const auto & index : itk::ImageRegionIndexRange<TImage::ImageDimension>(image->GetBufferedRegion()))
  {
    image->SetPixel(index, valueAt(index, image->template TransformIndexToPhysicalPoint<double>(index)));
  }
  return image;
}

/** The components of the buffered voxels. */
template <typename TImage>
auto
Values(const TImage * image)
{
  const voxclass::Volume view = voxclass::ViewOf(*image);
  const auto * first =
    static_cast<const typename itk::NumericTraits<typename TImage::PixelType>::ValueType *>(view.data);
  return std::vector(first, first + view.box.Count() * view.format.components);
}

/** Hands out an image in just the pieces that are asked for, as a streaming reader does. */
template <typename TImage>
class PieceSource : public itk::ImageSource<TImage>
{
public:
  using Self = PieceSource;
  using Pointer = itk::SmartPointer<Self>;
  itkNewMacro(Self);

  typename TImage::Pointer whole;
  int executions = 0;
  itk::SizeValueType largestPiece = 0;

protected:
  void
  GenerateOutputInformation() override
  {
    this->GetOutput()->CopyInformation(whole);
  }

  void
  GenerateData() override
  {
    this->AllocateOutputs();
    const auto region = this->GetOutput()->GetRequestedRegion();
    for (const auto & index : itk::ImageRegionIndexRange<TImage::ImageDimension>(region))
    {
      this->GetOutput()->SetPixel(index, whole->GetPixel(index));
    }
    ++executions;
    largestPiece = std::max(largestPiece, region.GetNumberOfPixels());
  }
};

template <typename TImage>
auto
InPieces(const itk::SmartPointer<TImage> & image)
{
  auto source = PieceSource<TImage>::New();
  source->whole = image;
  return source;
}

#endif
