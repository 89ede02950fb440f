#include "cli/Summary.h"

#include "cli/Json.h"
#include "cli/Terminal.h"
#include "voxclass/Error.h"

#include <algorithm>
#include <iomanip>

namespace voxclass
{
namespace
{
Notes
WithNonFinite(Notes notes, std::int64_t voxels)
{
  if (voxels > 0)
  {
    notes.push_back(
      Text(voxels, " non-finite voxel(s) (NaN, infinite or beyond a channel's edge) were left out and set to 0."));
  }
  return notes;
}

/** Lists the candidates only of the numbers that a user might set by hand. JSON and the report have them all. */
std::string
DescribeChoice(const Choice & choice)
{
  const bool lists =
    choice.parameter == "classes" || choice.parameter == "neighbors" || choice.parameter == "bandwidth";
  std::string line = Text("Chose ", choice.parameter, ' ', choice.chosen);
  std::vector<std::vector<std::string>> rows;
  for (const Choice::Candidate & candidate : choice.candidates)
  {
    const std::string score = Text(std::setprecision(4), candidate.score);
    if (candidate.value == choice.chosen)
    {
      line += Text(" (", choice.criterion, ' ', score, ')');
    }
    if (lists)
    {
      rows.push_back({ "", candidate.value, score });
    }
  }
  return line + '\n' + FormatTable(rows, "lrl");
}

std::string
ClassTable(const JobResult & result)
{
  const auto & infos = result.model.Info().classes;
  const bool validated = result.fitted && result.model.Info().IsValidated();
  std::vector<std::vector<std::string>> rows{ { "Label",
                                                "Name",
                                                "Voxels",
                                                result.grid.dimension == 3 ? "Volume (mL)" : "Area (mm2)",
                                                validated ? "Dice on held-out labels" : "" } };
  for (std::size_t i = 0; i < infos.size(); ++i)
  {
    const ClassVolume & summary = result.classes[i];
    rows.push_back(
      { Text(summary.label),
        summary.name,
        Text(summary.voxels),
        summary.size > 0 && summary.size < 1 ? Text(std::setprecision(3), summary.size) : Fixed(summary.size, 2),
        validated && infos[i].dice ? Fixed(*infos[i].dice, 3) : "" });
  }
  return FormatTable(rows, "rlrrr");
}

Json
ClassesToJson(const JobResult & result)
{
  Json classes = Json::array();
  for (std::size_t i = 0; i < result.classes.size(); ++i)
  {
    const ClassInfo & info = result.model.Info().classes[i];
    Json & entry = classes.emplace_back(ClassToJson(result.classes[i], result.grid.dimension));
    entry["mean"] = info.mean;
    if (info.dice)
    {
      entry["estimated_dice"] = *info.dice;
    }
  }
  return classes;
}
} // namespace

std::string
DescribeNotes(const Notes & notes)
{
  std::string text;
  for (const std::string & note : notes)
  {
    text += "Note: " + Printable(note) + '\n';
  }
  return text;
}

std::string
DescribeModel(const ModelInfo & info)
{
  std::string text = Text("Method ",
                          info.method,
                          ", modality ",
                          info.modality,
                          info.channels > 1 ? Text(", ", info.channels, " channels") : "",
                          ", features ",
                          ToString(info.features),
                          info.correctsBias ? ", bias corrected" : "",
                          info.smoothing > 0 ? Text(", smoothing ", info.smoothing) : "",
                          info.objective ? Text(", objective ", *info.objective) : "",
                          '\n');
  for (const Choice & choice : info.choices)
  {
    text += DescribeChoice(choice);
  }
  return Printable(text);
}

Json
ModelToJson(const ModelInfo & info)
{
  Json choices = Json::array();
  for (const Choice & choice : info.choices)
  {
    Json candidates = Json::array();
    for (const Choice::Candidate & candidate : choice.candidates)
    {
      candidates.push_back({ { "value", candidate.value }, { "score", candidate.score } });
    }
    choices.push_back({ { "parameter", choice.parameter },
                        { "chosen", choice.chosen },
                        { "criterion", choice.criterion },
                        { "candidates", candidates } });
  }
  Json object{
    { "method", Text(info.method) }, { "modality", Text(info.modality) },     { "features", ToString(info.features) },
    { "columns", info.Columns() },   { "bias_corrected", info.correctsBias }, { "smoothing", info.smoothing },
    { "choices", choices }
  };
  if (info.objective)
  {
    object["objective"] = *info.objective;
  }
  return object;
}

void
PrintResult(const JobResult & result, const Verbosity & verbosity)
{
  const Notes notes = WithNonFinite(result.notes, result.nonFiniteVoxels);
  if (verbosity.json)
  {
    Json object = ModelToJson(result.model.Info());
    object.update({ { "classes", ClassesToJson(result) },
                    { "padding_voxels", result.paddingVoxels },
                    { "non_finite_voxels", result.nonFiniteVoxels },
                    { "notes", notes },
                    { "written", result.written },
                    { "seconds", SecondsToJson(result.seconds) } });
    PrintJson(object);
  }
  else if (!verbosity.quiet)
  {
    std::cout << DescribeNotes(notes) << DescribeModel(result.model.Info()) << '\n' << ClassTable(result);
  }
}

void
PrintResult(const FeatureResult & result, const Verbosity & verbosity)
{
  const Notes notes = WithNonFinite(result.notes, result.nonFiniteVoxels);
  if (verbosity.json)
  {
    PrintJson({ { "columns", result.columns },
                { "non_finite_voxels", result.nonFiniteVoxels },
                { "notes", notes },
                { "seconds", SecondsToJson(result.seconds) } });
  }
  else if (!verbosity.quiet)
  {
    std::vector<std::vector<std::string>> rows{ { "Component", "Feature" } };
    for (const std::string & column : result.columns)
    {
      rows.push_back({ Text(rows.size() - 1), column });
    }
    std::cout << DescribeNotes(notes) << FormatTable(rows, "rl");
  }
}
} // namespace voxclass
