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

/** The one volume of which the images are the slices, as when a shell has expanded "*.dcm". */
std::optional<DicomSeries>
AsSlices(const JobInputs & paths, const Execution & execution)
{
  const auto isFile = [](const std::string & path) { return IsDicom(path) && std::filesystem::is_regular_file(path); };
  if (paths.images.size() < 2 || !paths.series.empty() ||
      !std::all_of(paths.images.begin(), paths.images.end(), isFile))
  {
    return {};
  }
  const DicomContents contents = FindDicomSeries(paths.images, execution);
  const bool isOneSeries = contents.series.size() == 1 && contents.series.front().files.size() == paths.images.size();
  return isOneSeries ? std::optional(contents.series.front()) : std::nullopt;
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

  if (const std::optional<DicomSeries> series = AsSlices(paths, execution))
  {
    return { OpenSeries(*series, Text("the series of ", paths.images.front()), execution) };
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
