#include "voxclass/Evaluation.h"

#include "evaluation/SurfaceDistance.h"
#include "voxclass/Error.h"

#include <algorithm>
#include <cmath>

namespace voxclass
{
namespace
{
using Confusion = decltype(Evaluation::confusion);
using Surfaces = std::map<Label, VoxelSet>;

Label
ToLabel(double value, const char * image)
{
  if (value != std::floor(value) || std::abs(value) > 0x1p53)
  {
    throw Error("The ", image, " holds ", value, ", which is no label; give an image of whole numbers.");
  }
  return static_cast<Label>(value);
}

void
RequireLabelMap(const Volume & volume, const Grid & grid, const char * image)
{
  if (volume.format.components != 1)
  {
    throw Error("The ", image, " has ", volume.format.components, " values per voxel; give a label map with one.");
  }
  if (!volume || !volume.box.Contains(grid.extent))
  {
    throw Error("The ", image, " does not cover the grid; resample it first.");
  }
}

Confusion
CountPairs(const Volume & labels, const Volume & reference, const Box & box, const Execution & execution)
{
  std::vector<Confusion> counts(execution.Workers());
  execution.ForEach(box.Size(2), [&](std::int64_t slice, int worker) {
    const std::int64_t width = box.Size(0);
    std::vector<double> given(width), wanted(width);
    for (Index row{ box.begin[0], box.begin[1], box.begin[2] + slice }; row[1] < box.end[1]; ++row[1])
    {
      labels.ReadRow(row, width, 0, given.data());
      reference.ReadRow(row, width, 0, wanted.data());
      for (std::int64_t start = 0, end = 1; start < width; start = end++)
      {
        while (end < width && given[end] == given[start] && wanted[end] == wanted[start])
        {
          ++end;
        }
        counts[worker][{ ToLabel(wanted[start], "reference"), ToLabel(given[start], "segmentation") }] += end - start;
      }
    }
  });
  Confusion total;
  for (const Confusion & part : counts)
  {
    for (const auto & [pair, count] : part)
    {
      total[pair] += count;
    }
  }
  return total;
}

Surfaces
FindSurfaces(const Volume & labels, const Grid & grid)
{
  // Three slices at a time, framed by zeros so that the image's edge counts as outside.
  const Box & box = grid.extent;
  const std::int64_t stride = box.Size(0) + 2;
  std::vector<double> below(stride * (box.Size(1) + 2)), here = below, above = below;
  const auto advance = [&](std::int64_t z) {
    below.swap(here);
    here.swap(above);
    if (z == box.end[2])
    {
      std::fill(above.begin(), above.end(), 0);
      return;
    }
    for (std::int64_t y = 0; y < box.Size(1); ++y)
    {
      labels.ReadRow({ box.begin[0], box.begin[1] + y, z }, box.Size(0), 0, &above[(y + 1) * stride + 1]);
    }
  };
  Surfaces surfaces;
  std::int64_t offset = 0;
  advance(box.begin[2]);
  for (std::int64_t z = box.begin[2]; z < box.end[2]; ++z)
  {
    advance(z + 1);
    for (std::int64_t y = 1; y <= box.Size(1); ++y)
    {
      for (std::int64_t at = y * stride + 1; at < (y + 1) * stride - 1; ++at, ++offset)
      {
        const double label = here[at];
        if (label != 0 &&
            (here[at - 1] != label || here[at + 1] != label || here[at - stride] != label ||
             here[at + stride] != label || (grid.dimension == 3 && (below[at] != label || above[at] != label))))
        {
          surfaces[static_cast<Label>(label)].push_back(offset);
        }
      }
    }
  }
  return surfaces;
}
} // namespace

double
Evaluation::MeanDice() const
{
  double sum = 0;
  for (const Agreement & agreement : classes)
  {
    sum += agreement.dice;
  }
  return classes.empty() ? std::nan("") : sum / classes.size();
}

Evaluation
EvaluateOverlap(const Volume & labels, const Volume & reference, const Grid & grid, const Execution & execution)
{
  RequireLabelMap(labels, grid, "segmentation");
  RequireLabelMap(reference, grid, "reference");
  Evaluation evaluation;
  evaluation.confusion = CountPairs(labels, reference, grid.extent, execution);
  std::map<Label, Agreement> classes;
  for (const auto & [pair, count] : evaluation.confusion)
  {
    classes[pair.first].referenceVoxels += count;
    classes[pair.second].voxels += count;
  }
  classes.erase(0);
  for (auto & [label, agreement] : classes)
  {
    const auto diagonal = evaluation.confusion.find({ label, label });
    const double shared = diagonal == evaluation.confusion.end() ? 0 : diagonal->second;
    const double both = agreement.voxels + agreement.referenceVoxels;
    agreement.label = label;
    agreement.volume = agreement.voxels * grid.VoxelVolume();
    agreement.referenceVolume = agreement.referenceVoxels * grid.VoxelVolume();
    agreement.dice = 2 * shared / both;
    agreement.jaccard = shared / (both - shared);
    evaluation.classes.push_back(agreement);
  }
  return evaluation;
}

Evaluation
Evaluate(const Volume & labels, const Volume & reference, const Grid & grid, const Execution & execution)
{
  Evaluation evaluation = EvaluateOverlap(labels, reference, grid, execution.Stage(0, 0.1));
  std::array<Surfaces, 2> surfaces;
  execution.Stage(0.1, 0.3).ForEach(
    2, [&](std::int64_t side, int) { surfaces[side] = FindSurfaces(side == 0 ? labels : reference, grid); });

  std::vector<std::optional<double>> directed(2 * evaluation.classes.size());
  execution.Stage(0.3, 1).ForEach(directed.size(), [&](std::int64_t task, int) {
    const Agreement & agreement = evaluation.classes[task / 2];
    if (agreement.voxels > 0 && agreement.referenceVoxels > 0)
    {
      directed[task] = DistancePercentile(
        surfaces[task % 2].at(agreement.label), surfaces[1 - task % 2].at(agreement.label), grid, 0.95);
    }
  });
  for (std::size_t position = 0; position < evaluation.classes.size(); ++position)
  {
    evaluation.classes[position].hausdorff95 = std::max(directed[2 * position], directed[2 * position + 1]);
  }
  return evaluation;
}
} // namespace voxclass
