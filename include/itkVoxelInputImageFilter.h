#ifndef itkVoxelInputImageFilter_h
#define itkVoxelInputImageFilter_h

#include "itkImageToImageFilter.h"
#include "voxclass/Error.h"
#include "voxclass/Pipeline.h"

/** The setter and getter of one field of the recipe. */
#define itkVoxelRecipeMacro(name, type, field)                                                                         \
  void Set##name(const type & value)                                                                                   \
  {                                                                                                                    \
    this->Set(this->m_Recipe.field, value);                                                                            \
  }                                                                                                                    \
  type Get##name() const                                                                                               \
  {                                                                                                                    \
    return this->m_Recipe.field;                                                                                       \
  }                                                                                                                    \
  ITK_MACROEND_NOOP_STATEMENT

/** SetFeatures takes a list such as "intensity,gradient:1.5": intensity, smooth:S, gradient:S, direction:S,
 * laplacian:S, hessian:S, texture:S, denoised, position, landmark. S is the sigma of a Gaussian in millimetres.
 * FeatureWeights multiply the scaled features: one for each component, or for each entry of the list. */
#define itkVoxelFeatureSettingsMacro()                                                                                 \
  void SetFeatures(const std::string & features)                                                                       \
  {                                                                                                                    \
    this->Set(this->m_Recipe.features, voxclass::ParseFeatures(features));                                             \
  }                                                                                                                    \
  std::string GetFeatures() const                                                                                      \
  {                                                                                                                    \
    return voxclass::ToString(this->m_Recipe.features);                                                                \
  }                                                                                                                    \
  itkVoxelRecipeMacro(Scaling, VoxelClassifiersEnums::Scaling, scaling);                                               \
  itkVoxelRecipeMacro(FeatureWeights, std::vector<double>, weights)

namespace itk
{
/** \class VoxelInputImageFilter
 * \brief The inputs that all filters of this module share, and their streaming.
 *
 * Every component of every channel image is one channel, alpha apart. The mask and the further channels may have any
 * ordinary pixel type. All inputs must have the first one's largest possible region and lie on its grid, to a hundredth
 * of a voxel. Voxels outside the mask, and those that are not finite in every channel, are 0 in every output.
 *
 * \ingroup VoxelClassifiers
 */
template <typename TInputImage, typename TOutputImage>
class ITK_TEMPLATE_EXPORT VoxelInputImageFilter : public ImageToImageFilter<TInputImage, TOutputImage>
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(VoxelInputImageFilter);

  using Self = VoxelInputImageFilter;
  using Superclass = ImageToImageFilter<TInputImage, TOutputImage>;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  itkOverrideGetNameOfClassMacro(VoxelInputImageFilter);

  static constexpr unsigned int ImageDimension = TInputImage::ImageDimension;
  static_assert(ImageDimension == 2 || ImageDimension == 3, "Images must be 2D or 3D.");

  using AnyImageType = ImageBase<ImageDimension>;
  using PointType = Point<double, ImageDimension>;

  /** Adds an image after the input and the channels so far. */
  void
  AddChannel(const AnyImageType * image);

  /** Non-zero is inside. Without a mask, every voxel is. */
  itkSetInputMacro(MaskImage, AnyImageType);
  itkGetInputMacro(MaskImage, AnyImageType);

  /** A physical point, whose distance in millimetres becomes a feature. */
  void
  AddLandmark(const PointType & point);

  /** Replaces all landmarks: the coordinates of one point after another. */
  void
  SetLandmarks(const std::vector<double> & coordinates);

  /** Inside the mask, in the region that was generated last. */
  itkGetConstMacro(NumberOfNonFiniteVoxels, SizeValueType);

protected:
  VoxelInputImageFilter();
  ~VoxelInputImageFilter() override = default;

  void
  PrintSelf(std::ostream & os, Indent indent) const override;

  /** Making the subject compares the grids, with a tolerance that survives a round trip through a file. */
  void
  VerifyInputInformation() const override
  {}

  void
  GenerateInputRequestedRegion() override;
  void
  AllocateOutputs() override;

  /** How many voxels around the requested region are needed. */
  virtual voxclass::Index
  GetHalo() const = 0;

  virtual voxclass::Subject
  MakeSubject() const;

  /** Null if the input of that name is not set. */
  voxclass::SourcePointer
  MakeSource(const std::string & name) const;

  voxclass::Box
  GetRequestedBox() const
  {
    return voxclass::ToBox(this->GetOutput()->GetRequestedRegion());
  }

  /** Whether a setting or an input changed after m_LastRead. Streaming modifies the inputs with every piece, so only
   * that is a real change. */
  bool
  HasChanged() const
  {
    return this->GetOutput()->GetPipelineMTime() > m_LastRead.GetMTime();
  }

  /** For a pass over the whole image, in pieces no larger than the requested region. */
  voxclass::Execution
  InRequestedPieces(voxclass::Execution execution) const
  {
    execution.pieceBytes = std::min(
      execution.pieceBytes, this->GetRequestedBox().Count() * voxclass::ViewOf(*this->GetInput()).format.Bytes());
    return execution;
  }

  /** Sets a field. The same value again causes no new run. */
  template <typename TField, typename TValue>
  void
  Set(TField & field, const TValue & value)
  {
    if (!(field == value))
    {
      field = value;
      this->Modified();
    }
  }

  TimeStamp m_LastRead;
  SizeValueType m_NumberOfNonFiniteVoxels{};

private:
  std::vector<voxclass::Point> m_Landmarks;
};
} // namespace itk

#ifndef ITK_MANUAL_INSTANTIATION
#  include "itkVoxelInputImageFilter.hxx"
#endif

#endif
