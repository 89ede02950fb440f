#ifndef itkVoxelLabelImageFilter_hxx
#define itkVoxelLabelImageFilter_hxx

namespace itk
{
template <typename TInputImage, typename TOutputImage>
void
VoxelLabelImageFilter<TInputImage, TOutputImage>::SetNamedOutput(const std::string & name, bool on)
{
  if (on && !this->HasOutput(name))
  {
    this->SetOutput(name, this->MakeOutput(name));
  }
  if (!on && this->HasOutput(name))
  {
    this->RemoveOutput(name);
  }
}

template <typename TInputImage, typename TOutputImage>
auto
VoxelLabelImageFilter<TInputImage, TOutputImage>::GetNamedOutput(const std::string & name) -> FloatImageType *
{
  if (!this->HasOutput(name))
  {
    throw voxclass::Error("The output \"", name, "\" is off: call Compute", name, "On() before updating.");
  }
  return static_cast<FloatImageType *>(this->ProcessObject::GetOutput(name));
}

template <typename TInputImage, typename TOutputImage>
std::vector<long>
VoxelLabelImageFilter<TInputImage, TOutputImage>::GetLabels() const
{
  std::vector<long> labels;
  for (const auto & info : m_Model.Info().classes)
  {
    labels.push_back(info.label);
  }
  return labels;
}

template <typename TInputImage, typename TOutputImage>
voxclass::Subject
VoxelLabelImageFilter<TInputImage, TOutputImage>::MakeSubject() const
{
  voxclass::Subject subject = Superclass::MakeSubject();
  subject.regions = this->MakeSource("RegionsImage");
  for (unsigned int i = 0; i < m_NumberOfPriorImages; ++i)
  {
    if (auto source = this->MakeSource(PriorName(i)))
    {
      subject.priors.push_back(source);
    }
  }
  return subject;
}

template <typename TInputImage, typename TOutputImage>
void
VoxelLabelImageFilter<TInputImage, TOutputImage>::Fit(const voxclass::Subject & subject,
                                                      const voxclass::Execution & execution)
{
  m_Segmenter = this->MakeSegmenter(subject, execution);
  m_Model = m_Segmenter->GetModel();
  ++m_NumberOfFits;
  this->m_LastRead.Modified();
}

template <typename TInputImage, typename TOutputImage>
void
VoxelLabelImageFilter<TInputImage, TOutputImage>::GenerateOutputInformation()
{
  Superclass::GenerateOutputInformation();
  const voxclass::Subject subject = this->MakeSubject();

  if (this->HasChanged())
  {
    m_Segmenter.reset();
  }

  for (const auto & name : this->GetOutputNames())
  {
    if (this->IsIndexedOutputName(name))
    {
      continue;
    }
    if (!m_Segmenter)
    {
      this->AbortGenerateDataOff();
      this->Fit(subject, voxclass::ExecutionOf(*this));
    }
    const voxclass::ModelInfo & info = m_Model.Info();
    this->GetNamedOutput(name)->SetNumberOfComponentsPerPixel(name == "Corrected" ? info.channels
                                                                                  : info.classes.size());
  }
}

template <typename TInputImage, typename TOutputImage>
void
VoxelLabelImageFilter<TInputImage, TOutputImage>::GenerateData()
{
  const voxclass::Box box = this->GetRequestedBox();
  const voxclass::Execution execution = voxclass::ExecutionOf(*this);
  const double fitShare = m_Segmenter ? 0 : 0.3;
  if (!m_Segmenter)
  {
    this->Fit(this->MakeSubject(), this->InRequestedPieces(execution.Stage(0, fitShare)));
  }

  this->AllocateOutputs();
  const auto named = [this](const char * name) {
    return this->HasOutput(name) ? voxclass::ViewOf(*this->GetNamedOutput(name)) : voxclass::Volume{};
  };
  const voxclass::Outputs outputs{
    voxclass::ViewOf(*this->GetOutput()), named("Posteriors"), {}, named("Fractions"), named("Corrected")
  };
  this->m_NumberOfNonFiniteVoxels = m_Segmenter->Segment(box, outputs, execution.Stage(fitShare, 1)).nonFinite;
  this->m_LastRead.Modified();
}

template <typename TInputImage, typename TOutputImage>
void
VoxelLabelImageFilter<TInputImage, TOutputImage>::PrintSelf(std::ostream & os, Indent indent) const
{
  Superclass::PrintSelf(os, indent);
  os << indent << "NumberOfPriorImages: " << m_NumberOfPriorImages << '\n';
  os << indent << "NumberOfFits: " << m_NumberOfFits << '\n';
}
} // namespace itk

#endif
