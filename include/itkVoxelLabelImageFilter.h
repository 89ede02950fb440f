#ifndef itkVoxelLabelImageFilter_h
#define itkVoxelLabelImageFilter_h

#include "itkVoxelInputImageFilter.h"
#include "voxclass/Padding.h"
#include "voxclass/Segmenter.h"

namespace itk
{
/** \class VoxelLabelImageFilter
 * \brief Labels voxels with a model that it makes once and keeps until a parameter or an input changes.
 *
 * Making the model may read all of the inputs. It does so in pieces no larger than the requested region, unless they
 * are in memory already, so any number of streamed output pieces costs one fit. The labels are the same for any number
 * of threads and pieces.
 *
 * The labels are the only indexed output. The others are named, and exist only when switched on. Their number of
 * components follows from the model, so with one of them on, the model is made in UpdateOutputInformation().
 *
 * \ingroup VoxelClassifiers
 */
template <typename TInputImage, typename TOutputImage>
class ITK_TEMPLATE_EXPORT VoxelLabelImageFilter : public VoxelInputImageFilter<TInputImage, TOutputImage>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(VoxelLabelImageFilter);

  using Self = VoxelLabelImageFilter;
  using Superclass = VoxelInputImageFilter<TInputImage, TOutputImage>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkOverrideGetNameOfClassMacro(VoxelLabelImageFilter);

  using typename Superclass::AnyImageType;
  using FloatImageType = VectorImage<float, TInputImage::ImageDimension>;

  /** Adds the priors of the next class, or of several as the components of one image, in rising label order.
   * For Gaussian Bayes and the mixture. */
  void
  AddPriorImage(const AnyImageType * image)
  {
    this->ProcessObject::SetInput(PriorName(m_NumberOfPriorImages++), const_cast<AnyImageType *>(image));
  }

  /** Supervoxels or other regions, which k-means then clusters in place of voxels. 0 is no region. */
  itkSetInputMacro(RegionsImage, AnyImageType);
  itkGetInputMacro(RegionsImage, AnyImageType);

  void
  SetComputePosteriors(bool on)
  {
    this->SetNamedOutput("Posteriors", on);
  }
  bool
  GetComputePosteriors() const
  {
    return this->HasOutput("Posteriors");
  }
  itkBooleanMacro(ComputePosteriors);

  /** One component for each class, in rising label order. For k-means, the distances to the centres. */
  FloatImageType *
  GetPosteriors()
  {
    return this->GetNamedOutput("Posteriors");
  }

  /** The model of the last update. It owns its data, and outlives the filter and its inputs. */
  const voxclass::Model &
  GetModel() const
  {
    return m_Model;
  }
  void
  SaveModel(const std::string & path) const
  {
    m_Model.Save(path);
  }

  /** The model's labels, rising. */
  std::vector<long>
  GetLabels() const;

  /** How many models this filter has made or prepared. */
  itkGetConstMacro(NumberOfFits, SizeValueType);

protected:
  VoxelLabelImageFilter()
  {
    this->AddOptionalInputName("RegionsImage");
  }
  ~VoxelLabelImageFilter() override = default;

  void
  PrintSelf(std::ostream & os, Indent indent) const override;
  void
  GenerateOutputInformation() override;
  void
  GenerateData() override;
  voxclass::Index
  GetHalo() const override
  {
    return m_Segmenter ? m_Segmenter->Halo() : voxclass::Index{};
  }
  voxclass::Subject
  MakeSubject() const override;

  using Superclass::MakeOutput;
  DataObject::Pointer
  MakeOutput(const DataObject::DataObjectIdentifierType & name) override
  {
    return this->IsIndexedOutputName(name) ? Superclass::MakeOutput(name) : FloatImageType::New().GetPointer();
  }

  virtual voxclass::Segmenter
  MakeSegmenter(voxclass::Subject subject, const voxclass::Execution & execution) const = 0;

  /** The names are "Posteriors", "Fractions" and "Corrected". */
  void
  SetNamedOutput(const std::string & name, bool on);
  FloatImageType *
  GetNamedOutput(const std::string & name);

  voxclass::Model m_Model;

private:
  static std::string
  PriorName(unsigned int number)
  {
    return "PriorImage" + std::to_string(number);
  }

  void
  Fit(const voxclass::Subject & subject, const voxclass::Execution & execution);

  std::optional<voxclass::Segmenter> m_Segmenter;

  unsigned int m_NumberOfPriorImages{};
  SizeValueType m_NumberOfFits{};
};
} // namespace itk

#ifndef ITK_MANUAL_INSTANTIATION
#  include "itkVoxelLabelImageFilter.hxx"
#endif

#endif
