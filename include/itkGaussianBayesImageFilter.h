#ifndef itkGaussianBayesImageFilter_h
#define itkGaussianBayesImageFilter_h

#include "itkVoxelClassifierImageFilter.h"

namespace itk
{
/** \class GaussianBayesImageFilter
 * \brief Gives each voxel the class with the highest prior times Gaussian density.
 *
 * The covariance is each class's own (quadratic, the default), shared (linear), diagonal (naive Bayes) or one multiple
 * of the identity (minimum distance). No class is narrower in any direction than 1e-4 of all classes' spread, and one
 * with too few voxels to span its features takes the shared covariance. Prior images replace the training shares.
 * Needs a training image.
 *
 * \ingroup VoxelClassifiers
 */
template <typename TInputImage, typename TOutputImage = Image<unsigned char, TInputImage::ImageDimension>>
class ITK_TEMPLATE_EXPORT GaussianBayesImageFilter : public VoxelClassifierImageFilter<TInputImage, TOutputImage>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(GaussianBayesImageFilter);

  using Self = GaussianBayesImageFilter;
  using Superclass = VoxelClassifierImageFilter<TInputImage, TOutputImage>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkOverrideGetNameOfClassMacro(GaussianBayesImageFilter);
  itkNewMacro(Self);

  itkVoxelRecipeMacro(Covariance, VoxelClassifiersEnums::Covariance, covariance);

protected:
  GaussianBayesImageFilter()
    : Superclass(voxclass::Method::Bayes)
  {}
  ~GaussianBayesImageFilter() override = default;

  void
  PrintSelf(std::ostream & os, Indent indent) const override
  {
    Superclass::PrintSelf(os, indent);
    os << indent << "Covariance: " << this->GetCovariance() << '\n';
  }
};
} // namespace itk

#endif
