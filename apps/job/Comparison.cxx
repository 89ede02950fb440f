#include "job/Comparison.h"

#include "voxclass/Error.h"

#include <algorithm>
#include <cmath>
#include <iomanip>

namespace voxclass
{
namespace
{
/** The matrix grows with the square of this. */
constexpr std::size_t MostLabels = 2000;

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

/** Clusters are numbered by brightness, which the reference's classes need not be. */
void
NoteOtherNumbering(Comparison & comparison)
{
  std::map<Label, Agreement> classes;
  for (const Agreement & each : comparison.evaluation.classes)
  {
    classes[each.label] = each;
  }
  for (const auto & [pair, count] : comparison.evaluation.confusion)
  {
    const auto [wanted, given] = pair;
    if (wanted == 0 || given == 0)
    {
      continue;
    }
    const double dice = 2.0 * count / (classes[wanted].referenceVoxels + classes[given].voxels);
    if (dice > std::max(0.5, 2 * classes[given].dice))
    {
      comparison.notes.push_back(Text("Label ",
                                      given,
                                      " matches the reference's ",
                                      wanted,
                                      " better (Dice ",
                                      std::setprecision(2),
                                      dice,
                                      "); the two may number their classes differently."));
    }
  }
}
} // namespace

std::vector<Label>
Comparison::Labels() const
{
  std::vector<Label> labels{ 0 };
  for (const Agreement & agreement : evaluation.classes)
  {
    labels.push_back(agreement.label);
  }
  std::sort(labels.begin(), labels.end());
  return labels;
}

std::vector<std::vector<std::int64_t>>
Comparison::Matrix() const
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
Comparison::Name(Label label) const
{
  const auto style = styles.find(label);
  return ClassName(label, style == styles.end() ? ClassStyle() : style->second);
}

Comparison
CompareFiles(const std::string & labelsPath, const std::string & referencePath, const Resources & resources)
{
  const Execution execution = resources.ToExecution();
  Image labels = OpenLabels(labelsPath, { "", 0, execution }),
        reference = OpenLabels(referencePath, { "", 0, execution });
  // Refuses images that do not overlap, before the common grid spans the gap between them.
  Align(labels, reference, Content::Labels);
  Image common = reference;
  if (labels.placed && reference.placed && labels.grid.dimension == reference.grid.dimension)
  {
    common.grid = CommonGrid(reference.grid, labels.grid);
  }
  labels = Align(labels, common, Content::Labels);
  reference = Align(reference, common, Content::Labels);

  Comparison comparison{ {}, common.grid, reference.styles, labels.notes };
  comparison.styles.insert(labels.styles.begin(), labels.styles.end());
  comparison.notes.insert(comparison.notes.end(), reference.notes.begin(), reference.notes.end());
  // Both maps are held whole, and their surfaces take about this much again.
  constexpr std::int64_t SurfaceBytes = 8;
  const std::int64_t bytes =
    common.grid.extent.Count() * (labels.source->Format().Bytes() + reference.source->Format().Bytes() + SurfaceBytes);
  if (resources.memory > 0 && bytes > resources.memory)
  {
    throw Error("Comparing these images takes about ", (bytes >> 20) + 1, "M; raise --memory.");
  }
  const Volume given = labels.Load(), wanted = reference.Load();
  const std::size_t count = EvaluateOverlap(given, wanted, common.grid, execution).classes.size();
  if (count == 0 || count > MostLabels)
  {
    throw Error(labelsPath,
                " and ",
                referencePath,
                " hold ",
                count,
                " labels besides 0; give label maps with 1 to ",
                MostLabels,
                ".");
  }
  comparison.evaluation = Evaluate(given, wanted, common.grid, execution);
  NoteOtherNumbering(comparison);
  return comparison;
}
} // namespace voxclass
