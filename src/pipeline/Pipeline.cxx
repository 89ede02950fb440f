#include "voxclass/Pipeline.h"

#include "itkMultiThreaderBase.h"
#include "itkProcessObject.h"
#include "voxclass/Error.h"

#include <cstring>

namespace voxclass
{
namespace
{
template <unsigned int VDimension, typename... TValues>
Viewer
FindViewer(const itk::DataObject & image, Viewer own)
{
  for (const Viewer viewer : { own,
                               &TryView<itk::Image<TValues, VDimension>>...,
                               &TryView<itk::VectorImage<TValues, VDimension>>...,
                               &TryView<itk::Image<itk::RGBPixel<unsigned char>, VDimension>>,
                               &TryView<itk::Image<itk::RGBAPixel<unsigned char>, VDimension>> })
  {
    if (viewer(image))
    {
      return viewer;
    }
  }
  return nullptr;
}

template <unsigned int VDimension>
class ImageSource : public Source
{
public:
  ImageSource(const itk::ImageBase<VDimension> & image, Viewer viewer)
    : m_Image(const_cast<itk::ImageBase<VDimension> &>(image))
    , m_View(viewer)
  {}

  PixelFormat
  Format() const override
  {
    return m_View(m_Image)->format;
  }

  bool
  IsResident() const override
  {
    const bool current = m_Image.GetUpdateMTime() >= m_Image.GetPipelineMTime() && !m_Image.GetDataReleased();
    return !m_Image.GetSource() || (current && m_Image.GetBufferedRegion() == m_Image.GetLargestPossibleRegion());
  }

  Volume
  Load(const Box & box) override
  {
    if (!this->IsResident())
    {
      m_Image.SetRequestedRegion(ToRegion<VDimension>(box));
      m_Image.PropagateRequestedRegion();
      m_Image.UpdateOutputData();
    }
    Volume buffered = *m_View(m_Image);
    if (this->IsResident() || !buffered.box.Contains(box))
    {
      return buffered;
    }

    // Pulling the next input may run the same upstream filters again, and overwrite this one's buffer.
    Volume copy = Volume::Allocate(box, buffered.format);
    ForEachRow(box, [&](const Index & start) {
      std::memcpy(copy.At(start), buffered.At(start), box.Size(0) * copy.format.Bytes());
    });
    return copy;
  }

private:
  itk::ImageBase<VDimension> & m_Image;
  Viewer m_View;
};
} // namespace

template <unsigned int VDimension>
SourcePointer
PipelineSource(const itk::ImageBase<VDimension> & image, const Grid & grid, const std::string & role, Viewer viewer)
{
  if (!grid.Matches(GridOf(image)))
  {
    throw Error("The input \"",
                role,
                "\" does not lie on the first input's grid, to a hundredth of a voxel: resample it onto that grid.");
  }
  viewer = FindViewer<VDimension,
                      unsigned char,
                      signed char,
                      char,
                      unsigned short,
                      short,
                      unsigned int,
                      int,
                      unsigned long,
                      long,
                      unsigned long long,
                      long long,
                      float,
                      double>(image, viewer);
  if (viewer == nullptr)
  {
    throw Error("The input \"",
                role,
                "\" has an unusual pixel type: cast it to a scalar image, a VectorImage or the first input's type.");
  }
  return std::make_shared<ImageSource<VDimension>>(image, viewer);
}

template SourcePointer
PipelineSource<2>(const itk::ImageBase<2> &, const Grid &, const std::string &, Viewer);
template SourcePointer
PipelineSource<3>(const itk::ImageBase<3> &, const Grid &, const std::string &, Viewer);

Execution
ExecutionOf(itk::ProcessObject & filter)
{
  Execution execution;
  execution.threader = filter.GetMultiThreader();
  execution.threads =
    static_cast<int>(std::min(filter.GetNumberOfWorkUnits(), execution.threader->GetMaximumNumberOfThreads()));
  execution.progress = [&filter](double share) {
    if (share > filter.GetProgress())
    {
      filter.UpdateProgress(static_cast<float>(share));
    }
    if (filter.GetAbortGenerateData())
    {
      throw itk::ProcessAborted(__FILE__, __LINE__);
    }
  };
  return execution;
}
} // namespace voxclass
