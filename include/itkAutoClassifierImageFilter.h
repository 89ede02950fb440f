#ifndef itkAutoClassifierImageFilter_h
#define itkAutoClassifierImageFilter_h

#include "itkVoxelClassifierImageFilter.h"

namespace itk
{
/** \class AutoClassifierImageFilter
 * \brief The best pipeline for the inputs, as "voxclass segment" chooses it.
 *
 * With a training image it picks the features, their weights, the classifier, its parameter and the spatial prior by
 * spatially blocked cross-validation, and takes the class priors from the image, not from the strokes. What is set is
 * kept. GetModel().Info() tells what was chosen and why. It refuses where most voxels resemble no class, until the
 * unlabelled value is set or cleared. Without a training image it is GaussianMixtureImageFilter.
 *
 * \ingroup VoxelClassifiers
 */
template <typename TInputImage, typename TOutputImage = Image<unsigned char, TInputImage::ImageDimension>>
class ITK_TEMPLATE_EXPORT AutoClassifierImageFilter : public VoxelClassifierImageFilter<TInputImage, TOutputImage>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(AutoClassifierImageFilter);

  using Self = AutoClassifierImageFilter;
  using Superclass = VoxelClassifierImageFilter<TInputImage, TOutputImage>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkOverrideGetNameOfClassMacro(AutoClassifierImageFilter);
  itkNewMacro(Self);

  /** The cross-validated Dice of each class, in rising label order. Not a number where nothing could be held out. */
  std::vector<double>
  GetEstimatedDice() const
  {
    std::vector<double> dice;
    for (const auto & info : this->GetModel().Info().classes)
    {
      dice.push_back(info.dice.value_or(std::numeric_limits<double>::quiet_NaN()));
    }
    return dice;
  }

protected:
  AutoClassifierImageFilter()
    : Superclass(voxclass::Method::Auto)
  {
    this->m_Recipe.modality = voxclass::Modality::Auto;
  }
  ~AutoClassifierImageFilter() override = default;
};
} // namespace itk

#endif
