#ifndef itkGaussianMixtureImageFilter_h
#define itkGaussianMixtureImageFilter_h

#include "itkVoxelClassifierImageFilter.h"

namespace itk
{
/** \class GaussianMixtureImageFilter
 * \brief Finds tissues without training labels, despite shading, noise and mixed voxels.
 *
 * 1. On MR, a smooth multiplicative bias field is estimated for each channel and divided out.
 * 2. The channels are smoothed at their measured noise level, keeping edges (the feature "denoised").
 * 3. Expectation maximisation fits one Gaussian per tissue, and partial-volume classes between neighbouring tissues.
 * 4. Each voxel gets the tissue that is most likely its larger part, under a weak spatial prior.
 *
 * The labels are 1 to k by rising mean of the first channel, or in the order of the prior images. Training labels are
 * optional; they hold their classes in place and give them their labels. The modality is told from the values unless it
 * is set, so that CT, colour and z-scored images are left without bias correction. Mask out any padding.
 *
 * \ingroup VoxelClassifiers
 */
template <typename TInputImage, typename TOutputImage = Image<unsigned char, TInputImage::ImageDimension>>
class ITK_TEMPLATE_EXPORT GaussianMixtureImageFilter : public VoxelClassifierImageFilter<TInputImage, TOutputImage>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(GaussianMixtureImageFilter);

  using Self = GaussianMixtureImageFilter;
  using Superclass = VoxelClassifierImageFilter<TInputImage, TOutputImage>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkOverrideGetNameOfClassMacro(GaussianMixtureImageFilter);
  itkNewMacro(Self);

  using typename Superclass::FloatImageType;

  /** 3 by default, or the number of prior images or labelled classes. 0 tries 2 to 8 and keeps the most likely. */
  void
  SetNumberOfClasses(int count)
  {
    this->Set(this->m_Recipe.classes, count);
  }
  int
  GetNumberOfClasses() const
  {
    return this->m_Recipe.classes.value_or(voxclass::DefaultClasses);
  }

  itkVoxelRecipeMacro(Covariance, VoxelClassifiersEnums::Covariance, covariance);

  void
  SetComputeFractions(bool on)
  {
    this->SetNamedOutput("Fractions", on);
  }
  bool
  GetComputeFractions() const
  {
    return this->HasOutput("Fractions");
  }
  itkBooleanMacro(ComputeFractions);

  /** The expected share of each tissue in each voxel, in rising label order. */
  FloatImageType *
  GetFractions()
  {
    return this->GetNamedOutput("Fractions");
  }

  void
  SetComputeCorrected(bool on)
  {
    this->SetNamedOutput("Corrected", on);
  }
  bool
  GetComputeCorrected() const
  {
    return this->HasOutput("Corrected");
  }
  itkBooleanMacro(ComputeCorrected);

  /** The channels without their bias fields, not smoothed, and 0 outside the mask. */
  FloatImageType *
  GetCorrected()
  {
    return this->GetNamedOutput("Corrected");
  }

protected:
  GaussianMixtureImageFilter()
    : Superclass(voxclass::Method::Mixture)
  {
    this->m_Recipe.modality = voxclass::Modality::Auto;
  }
  ~GaussianMixtureImageFilter() override = default;

  void
  PrintSelf(std::ostream & os, Indent indent) const override
  {
    Superclass::PrintSelf(os, indent);
    os << indent << "NumberOfClasses: " << this->GetNumberOfClasses() << '\n';
    os << indent << "Covariance: " << this->GetCovariance() << '\n';
  }
};
} // namespace itk

#endif
