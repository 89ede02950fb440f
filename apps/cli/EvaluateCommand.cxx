#include "cli/JobOptions.h"
#include "cli/Json.h"
#include "cli/Summary.h"
#include "cli/Terminal.h"
#include "job/Comparison.h"
#include "voxclass/Error.h"

#include <algorithm>
#include <cmath>
#include <iostream>

namespace voxclass
{
namespace
{
/** Beyond this many labels the confusion matrix fits no terminal, and only --json has it. */
constexpr std::size_t MostPrintedLabels = 16;

Json
AsJson(const Comparison & comparison)
{

  const std::string size = SizeKey(comparison.grid.dimension);
  Json classes = Json::array();
  for (const Agreement & each : comparison.evaluation.classes)
  {
    classes.push_back({ { "label", each.label },
                        { "name", comparison.Name(each.label) },
                        { "dice", each.dice },
                        { "jaccard", each.jaccard },
                        { "hausdorff95_mm", each.hausdorff95 ? Json(*each.hausdorff95) : Json() },
                        { "voxels", each.voxels },
                        { "reference_voxels", each.referenceVoxels },
                        { size, SizeOf(each.voxels, comparison.grid) },
                        { "reference_" + size, SizeOf(each.referenceVoxels, comparison.grid) } });
  }
  return { { "classes", classes },
           { "mean_dice", comparison.evaluation.MeanDice() },
           { "confusion", { { "labels", comparison.Labels() }, { "reference_by_row", comparison.Matrix() } } },
           { "notes", comparison.notes } };
}

std::string
AsText(const Comparison & comparison)
{
  const std::string unit = comparison.grid.dimension == 2 ? "mm2" : "mL";
  std::vector<std::vector<std::string>> rows{
    { "Label", "Name", "Dice", "Jaccard", "HD95 mm", unit, "Reference " + unit }
  };
  for (const Agreement & each : comparison.evaluation.classes)
  {
    rows.push_back({ Text(each.label),
                     Printable(comparison.Name(each.label)),
                     Fixed(each.dice, 4),
                     Fixed(each.jaccard, 4),
                     each.hausdorff95 ? Fixed(*each.hausdorff95, 2) : "-",
                     Fixed(SizeOf(each.voxels, comparison.grid), 2),
                     Fixed(SizeOf(each.referenceVoxels, comparison.grid), 2) });
  }
  std::string text = FormatTable(rows, "rlrrrrr") + "Mean Dice " + Fixed(comparison.evaluation.MeanDice(), 4) + "\n\n";
  const std::vector<Label> labels = comparison.Labels();
  if (labels.size() > MostPrintedLabels)
  {
    text += "For the confusion matrix, add --json.\n";
  }
  else
  {
    rows = { { "Reference" } };
    const auto matrix = comparison.Matrix();
    for (std::size_t row = 0; row < labels.size(); ++row)
    {
      rows.front().push_back(Text("as ", labels[row]));
      rows.push_back({ Text(labels[row]) });
      std::transform(matrix[row].begin(), matrix[row].end(), std::back_inserter(rows.back()), [](std::int64_t count) {
        return Text(count);
      });
    }
    text += FormatTable(rows, std::string(labels.size() + 1, 'r'));
  }
  return text + DescribeNotes(comparison.notes);
}

class EvaluateCommand : public Command
{
public:
  void
  Declare(Arguments & arguments) override
  {
    arguments.Positional("LABELS", "The segmentation to score", m_Labels);
    arguments.Positional("REFERENCE", "The labels taken as true; 0 is background in both", m_Reference);
    DeclareResources(arguments, m_Resources);
    arguments.Flag("--json", "Print one JSON object in place of the tables", m_Json);
    arguments.Examples(
      "  voxclass evaluate labels.nii.gz truth.nii.gz\n  voxclass evaluate result.seg.nrrd drawn.seg.nrrd --json");
  }

  int
  Run(const std::string &) override
  {
    const Comparison comparison = CompareFiles(m_Labels, m_Reference, m_Resources);
    if (m_Json)
    {
      PrintJson(AsJson(comparison));
    }
    else
    {
      std::cout << AsText(comparison);
    }
    return 0;
  }

private:
  std::string m_Labels;
  std::string m_Reference;
  Resources m_Resources;
  bool m_Json = false;
};

const Registration<EvaluateCommand> registration(40, "evaluate", "Score labels against a reference");
} // namespace
} // namespace voxclass
