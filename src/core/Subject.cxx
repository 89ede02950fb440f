#include "voxclass/Subject.h"

#include "voxclass/Error.h"

#include <algorithm>
#include <cmath>

namespace voxclass
{
namespace
{
class MemorySource : public Source
{
public:
  explicit MemorySource(Volume volume)
    : m_Volume(std::move(volume))
  {}
  PixelFormat
  Format() const override
  {
    return m_Volume.format;
  }
  Volume
  Load(const Box &) override
  {
    return m_Volume;
  }
  bool
  IsResident() const override
  {
    return true;
  }

private:
  Volume m_Volume;
};

int
CountChannels(const std::vector<SourcePointer> & sources)
{
  int count = 0;
  for (const auto & source : sources)
  {
    count += source->Format().Channels();
  }
  return count;
}
} // namespace

SourcePointer
InMemory(Volume volume)
{
  return std::make_shared<MemorySource>(std::move(volume));
}

int
Subject::ChannelCount() const
{
  return CountChannels(images);
}

int
Subject::PriorCount() const
{
  return CountChannels(priors);
}

void
Subject::Check() const
{
  if (this->ChannelCount() == 0 || grid.extent.Empty())
  {
    throw Error("There is no image to work on, or it has no voxels.");
  }
  for (const auto & [source, role] :
       { std::pair(mask, "mask"), std::pair(training, "training labels"), std::pair(regions, "regions") })
  {
    if (source && source->Format().components != 1)
    {
      throw Error("The ",
                  role,
                  " must have one value for each voxel, not ",
                  source->Format().components,
                  ": save a plain label image.");
    }
  }
  for (const Point & landmark : landmarks)
  {
    if (!std::all_of(landmark.begin(), landmark.end(), [](double coordinate) { return std::abs(coordinate) < 1e12; }))
    {
      throw Error("A landmark is not a finite point: give its position in millimetres.");
    }
  }
}
} // namespace voxclass
