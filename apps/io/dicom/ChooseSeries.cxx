#include "io/Dicom.h"

#include "io/Geometry.h"
#include "voxclass/Error.h"

#include <algorithm>

namespace voxclass
{
namespace
{
/** One line, such as "4.2 MR 256 x 256 x 30 t2_tse (echo 2)". */
std::string
Describe(const DicomSeries & series)
{
  return Text(series.id,
              "  ",
              series.modality,
              "  ",
              SizeText(series.size),
              series.description.empty() ? "" : "  ",
              series.description,
              series.part.empty() ? "" : " (" + series.part + ")");
}

[[noreturn]] void
RefuseWithList(const std::string & sentence, const std::vector<const DicomSeries *> & listed)
{
  constexpr std::size_t longest = 40;
  std::string list;
  for (std::size_t i = 0; i < std::min(listed.size(), longest); ++i)
  {
    list += "\n  " + Describe(*listed[i]);
  }
  throw Error(sentence, list, listed.size() > longest ? "\n  and more, which voxclass inspect lists" : "");
}
} // namespace

const DicomSeries &
ChooseSeries(const DicomContents & contents, const std::string & choice, const std::string & path)
{
  if (contents.series.empty())
  {
    throw Error(contents.damaged.empty()
                  ? Text("There is no DICOM image in ", path, "; name an image file or a DICOM folder.")
                  : contents.damaged[0]);
  }
  std::vector<const DicomSeries *> all;
  std::vector<const DicomSeries *> chosen;
  for (const DicomSeries & series : contents.series)
  {
    if (series.id == choice)
    {
      return series;
    }
    all.push_back(&series);
    if (choice.empty() || series.id.rfind(choice + '.', 0) == 0 || series.uid == choice ||
        LowerCase(series.description) == LowerCase(choice))
    {
      chosen.push_back(&series);
    }
  }
  if (chosen.empty())
  {
    RefuseWithList(Text(path, " has no series ", choice, "; choose one of these with --series:"), all);
  }

  std::vector<const DicomSeries *> volumes;
  std::copy_if(chosen.begin(), chosen.end(), std::back_inserter(volumes), [](const DicomSeries * series) {
    return !series->auxiliary;
  });
  if (volumes.empty())
  {
    volumes = chosen;
  }
  const auto sharesProblem = [&](const DicomSeries * series) {
    return !series->problem.empty() && series->problem == volumes[0]->problem;
  };
  if (volumes.size() > 1 && !std::all_of(volumes.begin(), volumes.end(), sharesProblem))
  {
    RefuseWithList(Text(path,
                        " holds several series or volumes",
                        choice.empty() ? "" : " under " + choice,
                        "; choose one with --series, or several as channels:"),
                   chosen);
  }
  // A series of which no file is sound is a series all the same.
  if (choice.empty() && !contents.damaged.empty() && volumes[0]->problem.empty())
  {
    RefuseWithList(Text(contents.damaged[0], " If it is of no concern, choose a series with --series:"), chosen);
  }
  return *volumes[0];
}
} // namespace voxclass
