#include "engine/Census.h"

#include "core/Limits.h"
#include "engine/LabelRuns.h"

#include <numeric>

namespace voxclass
{
void
SelectLabelled(const Piece & piece, const Box & tile, std::optional<Label> unlabelled, Selection & selection)
{
  selection.SelectMasked(piece, tile);
  if (unlabelled)
  {
    selection.DropValue(piece.training, static_cast<double>(*unlabelled));
  }
}

std::int64_t
CountMask(const Subject & subject, const Execution & execution)
{
  if (!subject.mask)
  {
    return subject.grid.extent.Count();
  }
  std::vector<Selection> selections(execution.Workers());
  std::vector<std::int64_t> counts(selections.size());
  ForEachTile(
    subject, subject.grid.extent, { ReadsMask }, execution, [&](const Piece & piece, const Box & tile, int worker) {
      selections[worker].SelectMasked(piece, tile);
      counts[worker] += selections[worker].Count();
    });
  return std::accumulate(counts.begin(), counts.end(), std::int64_t{});
}

std::map<Label, std::int64_t>
CountTraining(const Subject & subject, std::optional<Label> unlabelled, const Execution & execution)
{
  const auto checkLimit = [](const auto & counts) {
    if (counts.size() > MostClasses)
    {
      throw Error("The training labels hold more than ",
                  MostClasses,
                  " values: give a label image, not intensities or instances.");
    }
  };
  std::vector<Selection> selections(execution.Workers());
  std::vector<std::map<Label, std::int64_t>> partial(selections.size());
  ForEachTile(subject,
              subject.grid.extent,
              { ReadsMask | ReadsTraining },
              execution,
              [&](const Piece & piece, const Box & tile, int worker) {
                SelectLabelled(piece, tile, unlabelled, selections[worker]);
                ForEachLabelRun(selections[worker],
                                piece.training,
                                "training labels",
                                [&](Label label, const Run & run) { partial[worker][label] += run.length; });
                checkLimit(partial[worker]);
              });
  std::map<Label, std::int64_t> counts;
  for (const auto & part : partial)
  {
    for (const auto & [label, count] : part)
    {
      counts[label] += count;
    }
  }
  checkLimit(counts);
  return counts;
}
} // namespace voxclass
