#ifndef itkVoxelInputImageFilter_hxx
#define itkVoxelInputImageFilter_hxx

namespace itk
{
template <typename TInputImage, typename TOutputImage>
VoxelInputImageFilter<TInputImage, TOutputImage>::VoxelInputImageFilter()
{
  this->AddOptionalInputName("MaskImage");
}

template <typename TInputImage, typename TOutputImage>
void
VoxelInputImageFilter<TInputImage, TOutputImage>::AddChannel(const AnyImageType * image)
{
  this->SetNthInput(std::max<std::size_t>(1, this->GetNumberOfIndexedInputs()), const_cast<AnyImageType *>(image));
}

template <typename TInputImage, typename TOutputImage>
void
VoxelInputImageFilter<TInputImage, TOutputImage>::AddLandmark(const PointType & point)
{
  std::copy(point.begin(), point.end(), m_Landmarks.emplace_back().begin());
  this->Modified();
}

template <typename TInputImage, typename TOutputImage>
void
VoxelInputImageFilter<TInputImage, TOutputImage>::SetLandmarks(const std::vector<double> & coordinates)
{
  if (coordinates.size() % ImageDimension != 0)
  {
    throw voxclass::UsageError(
      "Landmarks need ", ImageDimension, " coordinates each, which ", coordinates.size(), " numbers do not make.");
  }
  m_Landmarks.clear();
  for (std::size_t i = 0; i < coordinates.size(); i += ImageDimension)
  {
    this->AddLandmark(PointType(&coordinates[i]));
  }
  this->Modified();
}

template <typename TInputImage, typename TOutputImage>
voxclass::SourcePointer
VoxelInputImageFilter<TInputImage, TOutputImage>::MakeSource(const std::string & name) const
{
  const auto * image = dynamic_cast<const AnyImageType *>(this->ProcessObject::GetInput(name));
  return image != nullptr
           ? voxclass::PipelineSource(*image, voxclass::GridOf(*this->GetInput()), name, voxclass::TryView<TInputImage>)
           : nullptr;
}

template <typename TInputImage, typename TOutputImage>
voxclass::Subject
VoxelInputImageFilter<TInputImage, TOutputImage>::MakeSubject() const
{
  voxclass::Subject subject;
  subject.grid = voxclass::GridOf(*this->GetInput());
  for (std::size_t i = 0; i < this->GetNumberOfIndexedInputs(); ++i)
  {
    if (auto source = this->MakeSource(this->MakeNameFromInputIndex(i)))
    {
      subject.images.push_back(source);
    }
  }
  subject.mask = this->MakeSource("MaskImage");
  subject.landmarks = m_Landmarks;
  return subject;
}

template <typename TInputImage, typename TOutputImage>
void
VoxelInputImageFilter<TInputImage, TOutputImage>::GenerateInputRequestedRegion()
{
  const voxclass::Box extent = voxclass::ToBox(this->GetInput()->GetLargestPossibleRegion());
  const auto region =
    voxclass::ToRegion<ImageDimension>(this->GetRequestedBox().Grown(this->GetHalo()).Intersection(extent));
  for (const auto & input : this->GetInputs())
  {
    if (auto * image = dynamic_cast<AnyImageType *>(input.GetPointer()))
    {
      image->SetRequestedRegion(region);
    }
  }
}

template <typename TInputImage, typename TOutputImage>
void
VoxelInputImageFilter<TInputImage, TOutputImage>::AllocateOutputs()
{
  Superclass::AllocateOutputs();
  const voxclass::Volume output = voxclass::ViewOf(*this->GetOutput());
  voxclass::PreferHugePages(output.data, output.Bytes());
}

template <typename TInputImage, typename TOutputImage>
void
VoxelInputImageFilter<TInputImage, TOutputImage>::PrintSelf(std::ostream & os, Indent indent) const
{
  Superclass::PrintSelf(os, indent);
  os << indent << "Landmarks: " << m_Landmarks.size() << '\n';
  os << indent << "NumberOfNonFiniteVoxels: " << m_NumberOfNonFiniteVoxels << '\n';
}
} // namespace itk

#endif
