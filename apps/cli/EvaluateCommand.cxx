#include "cli/JobOptions.h"
#include "cli/Json.h"
#include "cli/Terminal.h"
#include "voxclass/Error.h"
#include "voxclass/Evaluation.h"

#include <algorithm>
#include <cmath>
#include <iostream>

namespace voxclass
{
namespace
{
/** Beyond this many labels the confusion matrix fits no terminal, and only --json has it. */
constexpr std::size_t MostPrintedLabels = 16;

/** The matrix grows with the square of this. */
constexpr std::size_t MostLabels = 2000;

struct Comparison
{
  Evaluation evaluation;
  bool planar = false;
  std::map<Label, ClassStyle> styles;
  Notes notes;

  /** 0 and every class. */
  std::vector<Label>
  Labels() const
  {
    std::vector<Label> labels{ 0 };
    for (const Agreement & agreement : evaluation.classes)
    {
      labels.push_back(agreement.label);
    }
    std::sort(labels.begin(), labels.end());
    return labels;
  }

  /** A row for each label of the reference. */
  std::vector<std::vector<std::int64_t>>
  Matrix() const
  {
    const std::vector<Label> labels = Labels();
    const auto position = [&](Label label) {
      return std::lower_bound(labels.begin(), labels.end(), label) - labels.begin();
    };
    std::vector matrix(labels.size(), std::vector<std::int64_t>(labels.size()));
    for (const auto & [pair, count] : evaluation.confusion)
    {
      matrix[position(pair.first)][position(pair.second)] = count;
    }
    return matrix;
  }

  std::string
  Name(Label label) const
  {
    const auto style = styles.find(label);
    return style == styles.end() || style->second.name.empty() ? Text("Class ", label) : style->second.name;
  }

  /** Millilitres, or square millimetres in 2D. */
  double
  Size(double volume) const
  {
    return planar ? volume : volume / 1000;
  }
};

Json
AsJson(const Comparison & comparison)
{

  const std::string size = comparison.planar ? "area_mm2" : "volume_ml";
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
                        { size, comparison.Size(each.volume) },
                        { "reference_" + size, comparison.Size(each.referenceVolume) } });
  }
  return { { "classes", classes },
           { "mean_dice", comparison.evaluation.MeanDice() },
           { "confusion", { { "labels", comparison.Labels() }, { "reference_by_row", comparison.Matrix() } } },
           { "notes", comparison.notes } };
}

std::string
AsText(const Comparison & comparison)
{
  const std::string unit = comparison.planar ? "mm2" : "mL";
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
                     Fixed(comparison.Size(each.volume), 2),
                     Fixed(comparison.Size(each.referenceVolume), 2) });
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
  for (const std::string & note : comparison.notes)
  {
    text += Printable(note) + '\n';
  }
  return text;
}

/** The reference's grid, grown by whole voxels until it holds the other image too, so that labels outside a cropped
 * reference count against them. */
Grid
CommonGrid(const Grid & reference, const Grid & other)
{
  Box box = reference.extent;
  for (int corner = 0; corner < 8; ++corner)
  {
    const auto side = [&](int axis) {
      return (corner >> axis & 1) == 0 ? other.extent.begin[axis] - 0.49 : other.extent.end[axis] - 0.51;
    };
    const auto index = reference.ToIndex(other.ToPoint({ side(0), side(1), side(2) }));
    for (int axis = 0; axis < reference.dimension; ++axis)
    {
      box.begin[axis] = std::min(box.begin[axis], static_cast<std::int64_t>(std::ceil(index[axis])));
      box.end[axis] = std::max(box.end[axis], static_cast<std::int64_t>(std::floor(index[axis])) + 1);
    }
  }
  Grid grid = reference;
  grid.origin = reference.ToPoint({ 1.0 * box.begin[0], 1.0 * box.begin[1], 1.0 * box.begin[2] });
  grid.extent = { {}, { box.Size(0), box.Size(1), box.Size(2) } };
  return grid;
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
    const Comparison comparison = Compare();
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
  Comparison
  Compare() const
  {
    const Execution execution = m_Resources.ToExecution();
    Image labels = OpenLabels(m_Labels, { "", 0, execution }),
          reference = OpenLabels(m_Reference, { "", 0, execution });
    // Refuses images that do not overlap, before the common grid spans the gap between them.
    Align(labels, reference, Content::Labels);
    Image common = reference;
    if (labels.placed && reference.placed && labels.grid.dimension == reference.grid.dimension)
    {
      common.grid = CommonGrid(reference.grid, labels.grid);
    }
    labels = Align(labels, common, Content::Labels);
    reference = Align(reference, common, Content::Labels);

    Comparison comparison{ {}, common.grid.dimension == 2, reference.styles, labels.notes };
    comparison.styles.insert(labels.styles.begin(), labels.styles.end());
    comparison.notes.insert(comparison.notes.end(), reference.notes.begin(), reference.notes.end());
    // Both maps are held whole, and their surfaces take about this much again.
    constexpr std::int64_t SurfaceBytes = 8;
    const std::int64_t bytes = common.grid.extent.Count() *
                               (labels.source->Format().Bytes() + reference.source->Format().Bytes() + SurfaceBytes);
    if (m_Resources.memory > 0 && bytes > m_Resources.memory)
    {
      throw Error("Comparing these images takes about ", (bytes >> 20) + 1, "M; raise --memory.");
    }
    const Volume given = labels.Load(), wanted = reference.Load();
    const std::size_t count = EvaluateOverlap(given, wanted, common.grid, execution).classes.size();
    if (count == 0 || count > MostLabels)
    {
      throw Error(m_Labels,
                  " and ",
                  m_Reference,
                  " hold ",
                  count,
                  " labels besides 0; give label maps with 1 to ",
                  MostLabels,
                  ".");
    }
    comparison.evaluation = Evaluate(given, wanted, common.grid, execution);
    return comparison;
  }

  std::string m_Labels;
  std::string m_Reference;
  Resources m_Resources;
  bool m_Json = false;
};

const Registration<EvaluateCommand> registration(40, "evaluate", "Score labels against a reference");
} // namespace
} // namespace voxclass
