#ifndef itkVoxelFeatureImageFilter_h
#define itkVoxelFeatureImageFilter_h

#include "itkVoxelInputImageFilter.h"
#include "voxclass/FeatureExtractor.h"

namespace itk
{
/** \class VoxelFeatureImageFilter
 * \brief Writes the feature vector of each voxel, from the same code as the classifiers use.
 *
 * Unless scaled, the features are in their own units: intensity units, millimetres and LPS. The output is a VectorImage
 * of floats, or for a single feature any image of floats. The default feature is the intensity.
 *
 * \ingroup VoxelClassifiers
 */
template <typename TInputImage, typename TOutputImage = VectorImage<float, TInputImage::ImageDimension>>
class ITK_TEMPLATE_EXPORT VoxelFeatureImageFilter : public VoxelInputImageFilter<TInputImage, TOutputImage>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(VoxelFeatureImageFilter);

  using Self = VoxelFeatureImageFilter;
  using Superclass = VoxelInputImageFilter<TInputImage, TOutputImage>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkOverrideGetNameOfClassMacro(VoxelFeatureImageFilter);
  itkNewMacro(Self);

  /** There is no scaling by default. It is fitted once, to a sample of the whole mask. */
  itkVoxelFeatureSettingsMacro();

  /** The name of each component of the output. The inputs' information must be up to date. */
  std::vector<std::string>
  GetComponentNames() const;

protected:
  VoxelFeatureImageFilter()
  {
    m_Recipe.scaling = voxclass::Scaling::NoScaling;
  }
  ~VoxelFeatureImageFilter() override = default;

  void
  PrintSelf(std::ostream & os, Indent indent) const override;
  void
  GenerateOutputInformation() override;
  void
  GenerateData() override;
  voxclass::Index
  GetHalo() const override
  {
    return voxclass::FeatureHalo(m_Recipe.features, this->MakeSubject());
  }

private:
  voxclass::Recipe m_Recipe;
  std::optional<voxclass::FeatureExtractor> m_Extractor;
};
} // namespace itk

#ifndef ITK_MANUAL_INSTANTIATION
#  include "itkVoxelFeatureImageFilter.hxx"
#endif

#endif
