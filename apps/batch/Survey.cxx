#include "batch/Survey.h"

#include "batch/CohortCases.h"
#include "batch/SkipRules.h"
#include "batch/Stamp.h"
#include "voxclass/Error.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <iomanip>

namespace voxclass::batch
{
namespace
{
using Json = nlohmann::json;

void
AddSettings(const Case & item, InputStamp & stamp)
{
  const JobInputs & inputs = item.inputs;
  stamp.AddText(Text(item.fault,
                     item.dicomPart,
                     inputs.mask == "auto",
                     inputs.mask == "none",
                     inputs.images.size(),
                     ' ',
                     inputs.training.empty(),
                     inputs.regions.empty(),
                     inputs.landmarkFile.empty(),
                     inputs.colourTable.empty()));
  for (const std::string & series : inputs.series)
  {
    stamp.AddText(series);
  }
  for (const Point & point : inputs.landmarks)
  {
    stamp.AddText(Text(std::setprecision(17), point[0], ' ', point[1], ' ', point[2]));
  }
}

std::string
Inspect(const Case & item, const SurveyOptions & options)
{
  InputStamp stamp;
  AddSettings(item, stamp);
  for (const std::string & file : item.dicomFiles)
  {
    stamp.AddPath(file);
  }

  std::string skipped;
  std::map<Label, std::string> names;
  for (const std::string & path : InputPaths(item.inputs))
  {
    // For a volume of an archive the image is its folder, which may hold other cases too.
    if (!item.dicomFiles.empty() && path == item.inputs.images.front())
    {
      continue;
    }
    stamp.AddPath(path);
    if (!item.fault.empty() || ImageExtension(path).empty())
    {
      continue;
    }
    const Image image = OpenImage(path);
    for (const std::string & file : image.files)
    {
      if (file != path)
      {
        stamp.AddPath(file);
      }
    }
    if (options.skips && path == item.inputs.images.front())
    {
      skipped = ContentSkipReason(image, options.channels);
    }
    if (path == item.inputs.training)
    {
      names = SegmentNames(path);
    }
  }
  const Json reply{ stamp.GetDigest(), stamp.GetBytes(), skipped, names };
  return reply.dump(-1, ' ', false, Json::error_handler_t::replace);
}
} // namespace

void
Survey(std::vector<Case> & cases, const SurveyOptions & options)
{
  std::vector<std::map<Label, std::string>> names(cases.size());
  std::size_t surveyed = 0;
  const auto inspect = [&](std::size_t index, int) {
    return cases[index].skipped.empty() ? Inspect(cases[index], options) : "";
  };
  RunInWorkers(cases.size(), options.limits, inspect, [&](std::size_t index, const TaskEnd & outcome) {
    Case & item = cases[index];
    options.progress(static_cast<double>(++surveyed) / cases.size());
    if (outcome.failed)
    {
      item.fault = outcome.text;
    }
    if (outcome.failed || outcome.text.empty())
    {
      return;
    }
    const Json reply = Json::parse(outcome.text);
    reply[0].get_to(item.stamp);
    reply[1].get_to(item.bytes);
    reply[2].get_to(item.skipped);
    reply[3].get_to(names[index]);
  });

  SegmentNumbers numbers;
  for (std::size_t index = 0; index < cases.size(); ++index)
  {
    Case & item = cases[index];
    item.inputs.renumbering = numbers.Renumber(names[index]);
    item.stamp = Digest(options.optionsStamp + item.stamp + Json(item.inputs.renumbering).dump());
  }
}
} // namespace voxclass::batch
