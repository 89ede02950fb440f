#ifndef itkVoxelFeatureImageFilter_hxx
#define itkVoxelFeatureImageFilter_hxx

namespace itk
{
template <typename TInputImage, typename TOutputImage>
std::vector<std::string>
VoxelFeatureImageFilter<TInputImage, TOutputImage>::GetComponentNames() const
{
  this->VerifyPreconditions();
  const voxclass::Subject subject = this->MakeSubject();
  const std::size_t landmarks = subject.landmarks.size();
  return voxclass::ColumnNames(
    voxclass::CompleteFeatures(m_Features, landmarks), subject.grid.dimension, subject.ChannelCount(), landmarks);
}

template <typename TInputImage, typename TOutputImage>
void
VoxelFeatureImageFilter<TInputImage, TOutputImage>::GenerateOutputInformation()
{
  Superclass::GenerateOutputInformation();
  this->GetOutput()->SetNumberOfComponentsPerPixel(this->GetComponentNames().size());
}

template <typename TInputImage, typename TOutputImage>
void
VoxelFeatureImageFilter<TInputImage, TOutputImage>::GenerateData()
{
  this->AllocateOutputs();
  const voxclass::Subject subject = this->MakeSubject();
  this->m_NumberOfNonFiniteVoxels =
    voxclass::ComputeFeatures(voxclass::CompleteFeatures(m_Features, subject.landmarks.size()),
                              subject,
                              this->GetRequestedBox(),
                              voxclass::ViewOf(*this->GetOutput()),
                              voxclass::ExecutionOf(*this));
}

template <typename TInputImage, typename TOutputImage>
void
VoxelFeatureImageFilter<TInputImage, TOutputImage>::PrintSelf(std::ostream & os, Indent indent) const
{
  Superclass::PrintSelf(os, indent);
  os << indent << "Features: " << this->GetFeatures() << '\n';
}
} // namespace itk

#endif
