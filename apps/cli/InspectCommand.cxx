#include "cli/Json.h"
#include "cli/Summary.h"
#include "cli/Terminal.h"
#include "io/FormatCodes.h"
#include "io/Geometry.h"
#include "io/InputFile.h"
#include "job/ValueRange.h"
#include "voxclass/Error.h"

#include <filesystem>

namespace voxclass
{
namespace
{
/** What was found, in both forms. */
struct Findings
{
  Json object = Json::object();
  std::string text;
};

std::string
Numbers(const Point & numbers, int count, const char * separator)
{
  return Text(numbers[0], separator, numbers[1], count == 3 ? Text(separator, numbers[2]) : "");
}

Json
FirstOf(const Point & numbers, int count)
{
  return std::vector<double>(numbers.begin(), numbers.begin() + count);
}

/** For each index axis, the side of the patient that it mostly points to. */
std::string
AxisLetters(const Grid & grid)
{
  std::string letters;
  for (int axis = 0; axis < grid.dimension; ++axis)
  {
    const Point along = Axis(grid, axis);
    const int steepest = SteepestAxis(along);
    letters += (along[steepest] > 0 ? "LPS" : "RAI")[steepest];
  }
  return letters;
}

void
InspectImage(const Image & image, Findings & findings)
{
  const Grid & grid = image.grid;
  const int dimension = grid.dimension;
  const PixelFormat format = image.source->Format();
  const ValueRange range = FindValueRange(image);
  Json axes = Json::array();
  std::string axesText;
  for (int axis = 0; axis < dimension; ++axis)
  {
    axes.push_back(FirstOf(Axis(grid, axis), dimension));
    axesText += '(' + Numbers(Axis(grid, axis), dimension, ", ") + ") ";
  }
  findings.object.update(
    { { "format", image.fileFormat },
      { "size", std::vector<std::int64_t>(grid.extent.end.begin(), grid.extent.end.begin() + dimension) },
      { "spacing", FirstOf(grid.spacing, dimension) },
      { "origin", FirstOf(grid.origin, dimension) },
      { "axes", axes },
      { "orientation", AxisLetters(grid) },
      { "type", ScalarNames[format.scalar] },
      { "channels", format.Channels() },
      { "minimum", range.lowest },
      { "maximum", range.highest },
      { "non_finite_values", range.nonFinite },
      { "notes", image.notes } });
  findings.text += FormatTable({ { "Format", image.fileFormat },
                                 { "Size", SizeText(grid.extent.end, dimension) },
                                 { "Spacing", Numbers(grid.spacing, dimension, " x ") + " mm" },
                                 { "Origin",
                                   Numbers(grid.origin, dimension, ", ") +
                                     (image.placed ? " mm, LPS" : " (the file has no position)") },
                                 { "Axes", axesText + "towards " + AxisLetters(grid) },
                                 { "Type", ScalarNames[format.scalar] },
                                 { "Channels",
                                   Text(format.Channels(),
                                        format.colour       ? " (colour)"
                                        : image.volumes > 1 ? " (volumes)"
                                                            : "") },
                                 { "Values",
                                   Text(range.lowest,
                                        " to ",
                                        range.highest,
                                        range.nonFinite > 0 ? Text(", and ", range.nonFinite, " not finite") : "") } },
                               "ll") +
                   DescribeNotes(image.notes);
}

void
InspectSegments(const Image & labels, Findings & findings)
{
  std::vector<std::vector<std::string>> rows{ { "Label", "Segment" } };
  for (const auto & [label, style] : labels.styles)
  {
    findings.object["segments"].push_back({ { "label", label }, { "name", style.name } });
    rows.push_back({ Text(label), style.name });
  }
  findings.text += '\n' + FormatTable(rows, "rl");
}

void
InspectDicom(const std::string & path, const std::string & choice, Findings & findings)
{
  const DicomContents contents = FindDicomSeriesIn(path);
  if (contents.series.empty())
  {
    ChooseSeries(contents, choice, path);
  }
  std::vector<std::vector<std::string>> rows{ { "Series", "Modality", "Size", "Files", "Description", "Part" } };
  Notes problems = contents.damaged;
  for (const DicomSeries & series : contents.series)
  {
    findings.object["series"].push_back({ { "id", series.id },
                                          { "uid", series.uid },
                                          { "modality", series.modality },
                                          { "size", series.size },
                                          { "files", series.files.size() },
                                          { "description", series.description },
                                          { "part", series.part },
                                          { "time_points", series.timePoints },
                                          { "auxiliary", series.auxiliary },
                                          { "problem", series.problem } });
    rows.push_back({ series.id,
                     series.modality,
                     SizeText(series.size),
                     Text(series.files.size()),
                     series.description,
                     series.part + (series.auxiliary ? " (localiser or capture)" : "") });
    if (!series.problem.empty())
    {
      problems.push_back(Text("Series ", series.id, " cannot be read: ", series.problem));
    }
  }
  findings.object["damaged"] = contents.damaged;
  findings.text += FormatTable(rows, "lllrll") + DescribeNotes(problems);
  if (!choice.empty() || (contents.series.size() == 1 && problems.empty()))
  {
    findings.text += '\n';
    InspectImage(OpenSeries(ChooseSeries(contents, choice, path), path), findings);
  }
}

void
InspectModel(const ModelInfo & info, Findings & findings)
{
  findings.object = ModelToJson(info);
  findings.object.update({ { "dimension", info.dimension },
                           { "channels", info.channels },
                           { "landmarks", info.landmarks },
                           { "prior_images", info.priorImages },
                           { "needs_regions", info.clustersRegions },
                           { "masks_padding", info.masksPadding } });
  std::vector<std::vector<std::string>> rows{ { "Label", "Name", "Prior", "Dice on held-out labels" } };
  for (const ClassInfo & entry : info.classes)
  {
    Json & object = findings.object["classes"].emplace_back(Json{ { "label", entry.label },
                                                                  { "name", entry.style.name },
                                                                  { "prior", entry.prior },
                                                                  { "mean", entry.mean },
                                                                  { "deviation", entry.deviation } });
    if (entry.dice)
    {
      object["estimated_dice"] = *entry.dice;
    }
    rows.push_back(
      { Text(entry.label), entry.style.name, Fixed(entry.prior, 3), entry.dice ? Fixed(*entry.dice, 3) : "" });
  }
  findings.text = Text(DescribeModel(info),
                       "Takes ",
                       info.channels,
                       " channel(s) in ",
                       info.dimension,
                       "D, ",
                       info.landmarks,
                       " landmark(s) and ",
                       info.priorImages,
                       " prior image(s)",
                       info.clustersRegions ? ", with regions" : "",
                       info.masksPadding ? "; leaves out padding" : "",
                       "\n\n",
                       FormatTable(rows, "rlrr"));
}

bool
IsModelFile(const std::string & path)
{
  return LowerCaseExtension(path) == ".json" || InputFile(path).Head(1) == "{";
}

class InspectCommand : public Command
{
public:
  void
  Declare(Arguments & arguments) override
  {
    arguments.Positional("PATH", "A DICOM folder, an image or a model", m_Path);
    arguments.Option("--series", "ID", "Also show the geometry and values of this DICOM series", m_Series);
    arguments.Flag("--json", "Print one JSON object", m_Json);
    arguments.Examples("  voxclass inspect study/\n"
                       "  voxclass inspect t1.nii.gz\n"
                       "  voxclass inspect brain.json --json");
  }

  int
  Run(const std::string &) override
  {
    Findings findings;
    const bool isFolder = std::filesystem::is_directory(m_Path);
    if (isFolder || (ImageExtension(m_Path).empty() && IsDicomFile(m_Path)))
    {
      InspectDicom(m_Path, m_Series, findings);
    }
    else if (ImageExtension(m_Path).empty() && IsModelFile(m_Path))
    {
      InspectModel(Model::Load(m_Path).Info(), findings);
    }
    else
    {
      const Image image = OpenImage(m_Path);
      InspectImage(image, findings);
      if (!image.segments.empty())
      {
        InspectSegments(OpenLabels(m_Path), findings);
      }
    }
    if (m_Json)
    {
      PrintJson(findings.object);
    }
    else
    {
      std::cout << findings.text;
    }
    return 0;
  }

private:
  std::string m_Path;
  std::string m_Series;
  bool m_Json = false;
};

const Registration<InspectCommand> registration(60,
                                                "inspect",
                                                "Show the series in a folder, an image's geometry or a model");
} // namespace
} // namespace voxclass
