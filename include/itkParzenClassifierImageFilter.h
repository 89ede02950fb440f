#ifndef itkParzenClassifierImageFilter_h
#define itkParzenClassifierImageFilter_h

#include "itkVoxelClassifierImageFilter.h"

namespace itk
{
/** \class ParzenClassifierImageFilter
 * \brief Gives each voxel the class with the highest prior times Parzen density (Parzen 1962).
 *
 * The window is a Gaussian in scaled feature space. The labels are those of the exact sum, however far a voxel lies
 * from the training voxels; the posteriors are within 1e-3 of it. Needs a training image.
 *
 * \ingroup VoxelClassifiers
 */
template <typename TInputImage, typename TOutputImage = Image<unsigned char, TInputImage::ImageDimension>>
class ITK_TEMPLATE_EXPORT ParzenClassifierImageFilter : public VoxelClassifierImageFilter<TInputImage, TOutputImage>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(ParzenClassifierImageFilter);

  using Self = ParzenClassifierImageFilter;
  using Superclass = VoxelClassifierImageFilter<TInputImage, TOutputImage>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkOverrideGetNameOfClassMacro(ParzenClassifierImageFilter);
  itkNewMacro(Self);

  /** The window's sigma, in scaled units. The default, 0, chooses by cross-validation on spatial blocks. */
  itkVoxelRecipeMacro(Bandwidth, double, bandwidth);

protected:
  ParzenClassifierImageFilter()
    : Superclass(voxclass::Method::Parzen)
  {}
  ~ParzenClassifierImageFilter() override = default;

  void
  PrintSelf(std::ostream & os, Indent indent) const override
  {
    Superclass::PrintSelf(os, indent);
    os << indent << "Bandwidth: " << this->GetBandwidth() << '\n';
  }
};
} // namespace itk

#endif
