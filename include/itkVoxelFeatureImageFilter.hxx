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
  return voxclass::ColumnNames(voxclass::CompleteFeatures(m_Recipe.features, landmarks),
                               subject.grid.dimension,
                               subject.ChannelCount(),
                               landmarks);
}

template <typename TInputImage, typename TOutputImage>
void
VoxelFeatureImageFilter<TInputImage, TOutputImage>::GenerateOutputInformation()
{
  Superclass::GenerateOutputInformation();
  this->GetOutput()->SetNumberOfComponentsPerPixel(this->GetComponentNames().size());
  if (this->HasChanged())
  {
    m_Extractor.reset();
  }
}

template <typename TInputImage, typename TOutputImage>
void
VoxelFeatureImageFilter<TInputImage, TOutputImage>::GenerateData()
{
  const voxclass::Execution execution = voxclass::ExecutionOf(*this);
  if (!m_Extractor)
  {
    m_Extractor.emplace(m_Recipe, this->MakeSubject(), this->InRequestedPieces(execution.Stage(0, 0)));
  }
  this->AllocateOutputs();
  this->m_NumberOfNonFiniteVoxels =
    m_Extractor->Compute(this->GetRequestedBox(), voxclass::ViewOf(*this->GetOutput()), execution);
  this->m_LastRead.Modified();
}

template <typename TInputImage, typename TOutputImage>
void
VoxelFeatureImageFilter<TInputImage, TOutputImage>::PrintSelf(std::ostream & os, Indent indent) const
{
  Superclass::PrintSelf(os, indent);
  os << indent << "Features: " << this->GetFeatures() << '\n';
  os << indent << "Scaling: " << m_Recipe.scaling << '\n';
}
} // namespace itk

#endif
