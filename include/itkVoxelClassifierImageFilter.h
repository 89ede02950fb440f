#ifndef itkVoxelClassifierImageFilter_h
#define itkVoxelClassifierImageFilter_h

#include "itkVoxelLabelImageFilter.h"

namespace itk
{
/** \class VoxelClassifierImageFilter
 * \brief The parameters that all fitting filters share.
 *
 * The defaults give the textbook method on standardised intensities: no normalisation between scans, no bias
 * correction and no spatial prior. Trained methods keep the values of the training labels.
 *
 * \ingroup VoxelClassifiers
 */
template <typename TInputImage, typename TOutputImage>
class ITK_TEMPLATE_EXPORT VoxelClassifierImageFilter : public VoxelLabelImageFilter<TInputImage, TOutputImage>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(VoxelClassifierImageFilter);

  using Self = VoxelClassifierImageFilter;
  using Superclass = VoxelLabelImageFilter<TInputImage, TOutputImage>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkOverrideGetNameOfClassMacro(VoxelClassifierImageFilter);

  using typename Superclass::AnyImageType;

  /** Scribbles or a full label map, of any pixel type that holds whole numbers. */
  itkSetInputMacro(TrainingImage, AnyImageType);
  itkGetInputMacro(TrainingImage, AnyImageType);

  /** The training value that is no class; 0 by default. */
  void
  SetUnlabelledValue(long value)
  {
    this->SetOption("unlabelled", std::to_string(value));
  }

  /** Makes every training value a class, 0 too. */
  void
  ClearUnlabelledValue()
  {
    this->SetOption("unlabelled", "none");
  }

  /** Without a mask, leaves out the constant padding around the subject, as the command line does. Off by default. */
  itkVoxelRecipeMacro(LeaveOutPadding, bool, masksPadding);
  itkBooleanMacro(LeaveOutPadding);

  itkVoxelFeatureSettingsMacro();

  /** The class priors of a trained method: the training labels' shares by default. Uniform is maximum likelihood. */
  void
  SetPriorRule(VoxelClassifiersEnums::Priors rule)
  {
    this->Set(m_Recipe.priors, rule);
  }

  /** In rising label order. They need not sum to 1. */
  void
  SetPriors(const std::vector<double> & priors)
  {
    this->Set(m_Recipe.givenPriors, priors);
    this->SetPriorRule(VoxelClassifiersEnums::Priors::Given);
  }

  /** About the most voxels to fit on; 0 for all. The default depends on the method. */
  void
  SetMaximumNumberOfSamples(SizeValueType count)
  {
    const bool all = count == 0 || count > static_cast<SizeValueType>(voxclass::AllSamples);
    this->Set(m_Recipe.samples, all ? voxclass::AllSamples : static_cast<std::int64_t>(count));
  }

  itkVoxelRecipeMacro(Seed, SizeValueType, seed);

  /** With MR, a saved model normalises each new scan. */
  itkVoxelRecipeMacro(Modality, VoxelClassifiersEnums::Modality, modality);
  itkVoxelRecipeMacro(Bias, VoxelClassifiersEnums::Bias, bias);

  /** The strength of the spatial prior; 0 for none. */
  void
  SetSmoothing(double strength)
  {
    this->Set(m_Recipe.smoothing, strength);
  }

  /** Any parameter, as the command line spells it: SetOption("metric", "minkowski:3"). */
  void
  SetOption(const std::string & name, const std::string & value)
  {
    voxclass::Recipe changed = m_Recipe;
    voxclass::SetOption(changed, name, value);
    if (changed.method != m_Recipe.method)
    {
      throw voxclass::UsageError("A filter's method is fixed: use the filter of the method ", value, ".");
    }
    m_Recipe = changed;
    this->Modified();
  }

  const voxclass::Recipe &
  GetRecipe() const
  {
    return m_Recipe;
  }

protected:
  explicit VoxelClassifierImageFilter(voxclass::Method method)
  {
    this->AddOptionalInputName("TrainingImage");
    m_Recipe.method = method;
    m_Recipe.modality = voxclass::Modality::Other;
  }
  ~VoxelClassifierImageFilter() override = default;

  void
  PrintSelf(std::ostream & os, Indent indent) const override
  {
    Superclass::PrintSelf(os, indent);
    os << indent << "Method: " << m_Recipe.method << '\n';
    os << indent << "Features: " << this->GetFeatures() << '\n';
    os << indent << "Scaling: " << m_Recipe.scaling << '\n';
    os << indent << "Modality: " << m_Recipe.modality << '\n';
    os << indent << "Bias: " << m_Recipe.bias << '\n';
    os << indent << "Seed: " << m_Recipe.seed << '\n';
  }

  voxclass::Index
  GetHalo() const override
  {
    return std::max(Superclass::GetHalo(), voxclass::FeatureHalo(m_Recipe.features, this->MakeSubject()));
  }

  voxclass::Subject
  MakeSubject() const override
  {
    voxclass::Subject subject = Superclass::MakeSubject();
    subject.training = this->MakeSource("TrainingImage");
    return subject;
  }

  voxclass::Segmenter
  MakeSegmenter(voxclass::Subject subject, const voxclass::Execution & execution) const override
  {
    voxclass::Recipe recipe = m_Recipe;
    recipe.masksPadding =
      recipe.masksPadding && voxclass::MaskPadding(subject, recipe.unlabelled, execution.Stage(0, 0));
    return { recipe, std::move(subject), execution };
  }

  voxclass::Recipe m_Recipe;
};
} // namespace itk

#endif
