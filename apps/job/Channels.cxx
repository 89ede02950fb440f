#include "job/Channels.h"

#include "voxclass/Error.h"

#include <algorithm>

namespace voxclass
{
namespace
{
bool
IsDicom(const std::string & path)
{
  return std::filesystem::is_directory(path) || ImageExtension(path).empty();
}
} // namespace

std::vector<Image>
OpenChannels(const JobInputs & paths, const Execution & execution)
{
  if (paths.images.empty())
  {
    throw UsageError("No image is given; name at least one.");
  }
  std::vector<Image> channels;
  channels.reserve(paths.foundSeries.size());
  for (const DicomSeries & series : paths.foundSeries)
  {
    channels.push_back(OpenSeries(series, paths.images[std::min(channels.size(), paths.images.size() - 1)], execution));
  }
  if (!channels.empty())
  {
    return channels;
  }

  const std::size_t folders = std::count_if(paths.images.begin(), paths.images.end(), IsDicom);
  if (!paths.series.empty() && folders != 1 && folders != paths.series.size())
  {
    throw UsageError("--series has ",
                     paths.series.size(),
                     " choice(s) for ",
                     folders,
                     " DICOM folder(s); give one for each folder, in their order.");
  }
  auto choice = paths.series.begin();
  for (const std::string & path : paths.images)
  {
    if (!IsDicom(path) || paths.series.empty())
    {
      channels.push_back(OpenImage(path, { "", 0, execution }));
    }
    else
    {
      const DicomContents contents = FindDicomSeriesIn(path, execution);
      for (const auto end = folders == 1 ? paths.series.end() : choice + 1; choice != end; ++choice)
      {
        const DicomSeries & series = ChooseSeries(contents, *choice, path);
        Image & channel = channels.emplace_back(OpenSeries(series, path, execution));
        channel.name = Text("series ", series.id, " of ", path);
      }
    }
  }
  return channels;
}
} // namespace voxclass
