#ifndef itkApplyClassifierImageFilter_h
#define itkApplyClassifierImageFilter_h

#include "itkVoxelLabelImageFilter.h"

namespace itk
{
/** \class ApplyClassifierImageFilter
 * \brief Labels an image with a model that another filter fitted or that was saved as JSON.
 *
 * The model brings its features and scaling. The inputs must be like those it was fitted on: as many channels,
 * landmarks and prior images. On the same inputs the labels are exactly those of the filter that fitted it.
 * Without a mask, a model that was fitted without the padding leaves it out here too.
 *
 * \ingroup VoxelClassifiers
 */
template <typename TInputImage, typename TOutputImage = Image<unsigned char, TInputImage::ImageDimension>>
class ITK_TEMPLATE_EXPORT ApplyClassifierImageFilter : public VoxelLabelImageFilter<TInputImage, TOutputImage>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(ApplyClassifierImageFilter);

  using Self = ApplyClassifierImageFilter;
  using Superclass = VoxelLabelImageFilter<TInputImage, TOutputImage>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkOverrideGetNameOfClassMacro(ApplyClassifierImageFilter);
  itkNewMacro(Self);

  void
  SetModel(const voxclass::Model & model)
  {
    if (!(model == this->m_Model))
    {
      this->m_Model = model;
      this->Modified();
    }
  }

  /** Refuses a damaged file, and one from a newer release. */
  void
  LoadModel(const std::string & path)
  {
    this->SetModel(voxclass::Model::Load(path));
  }

  /** Auto, the default, normalises the scan as the model asks and refuses one that is unlike the model's own. On
   * normalises any scan. Off takes intensities and positions as they are, as for a crop of the same scan. */
  itkSetEnumMacro(Adaptation, VoxelClassifiersEnums::Adaptation);
  itkGetEnumMacro(Adaptation, VoxelClassifiersEnums::Adaptation);

protected:
  ApplyClassifierImageFilter() = default;
  ~ApplyClassifierImageFilter() override = default;

  void
  PrintSelf(std::ostream & os, Indent indent) const override
  {
    Superclass::PrintSelf(os, indent);
    os << indent << "Adaptation: " << m_Adaptation << '\n';
  }

  voxclass::Segmenter
  MakeSegmenter(voxclass::Subject subject, const voxclass::Execution & execution) const override
  {
    if (this->m_Model.Info().masksPadding)
    {
      voxclass::MaskPadding(subject, 0, execution.Stage(0, 0.3));
    }
    return { this->m_Model, std::move(subject), execution.Stage(0.3, 1), m_Adaptation };
  }

private:
  VoxelClassifiersEnums::Adaptation m_Adaptation{};
};
} // namespace itk

#endif
