#include "engine/Sampling.h"

#include "core/Arithmetic.h"
#include "core/Random.h"
#include "engine/Census.h"
#include "engine/LabelRuns.h"
#include "features/TileFeatures.h"

#include <algorithm>
#include <limits>

namespace voxclass
{
namespace
{
/** One voxel in `stride` is drawn from the mask, or from each training label. */
struct Strides
{
  std::int64_t mask = 1;
  bool byTraining = false;
  std::optional<Label> unlabelled;
  std::map<Label, std::int64_t> labels;
};

void
AddPicks(const Run & run, const Box & extent, std::int64_t stride, std::uint64_t seed, Selection & picks)
{
  if (stride == 1)
  {
    picks.Add(run.start, run.length);
    return;
  }
  const std::int64_t first = extent.Offset(run.start);
  for (std::int64_t stratum = first / stride; stratum * stride < first + run.length; ++stratum)
  {
    const std::int64_t pick = PickOfStratum(stratum, stride, seed) - first;
    if (pick >= 0 && pick < run.length)
    {
      picks.Add(run.Voxel(pick), 1);
    }
  }
}

/** What one thread draws. */
struct Collector
{
  TileFeatures computer;
  Selection candidates;
  Selection picks;
  Block block;

  std::vector<std::vector<float>> columns;
  std::vector<float> intensities;
  std::vector<std::int64_t> offsets;
  std::vector<Label> labels;

  Collector(const FeatureList & features, const Subject & subject, const ScanState & scan)
    : computer(features, subject, scan)
    , columns(computer.Columns())
  {}

  void
  Draw(const Piece & piece, const Box & tile, const Box & extent, const Strides & strides, std::uint64_t seed)
  {
    picks.Clear();
    if (strides.byTraining)
    {
      SelectLabelled(piece, tile, strides.unlabelled, candidates);
      ForEachLabelRun(candidates, piece.training, "training labels", [&](Label label, const Run & run) {
        AddPicks(run, extent, strides.labels.at(label), seed, picks);
      });
    }
    else
    {
      candidates.SelectMasked(piece, tile);
      for (const Run & run : candidates.Runs())
      {
        AddPicks(run, extent, strides.mask, seed, picks);
      }
    }
    picks.DropNonFinite(piece);

    computer.Compute(piece, picks, block);
    for (int column = 0; column < block.columns; ++column)
    {
      columns[column].insert(columns[column].end(), block[column], block[column] + block.count);
    }
    intensities.resize(intensities.size() + block.count);
    computer.ReadChannel(piece, 0, picks, intensities.data() + offsets.size());
    for (const Run & run : picks.Runs())
    {
      for (std::int64_t i = 0, first = extent.Offset(run.start); i < run.length; ++i)
      {
        offsets.push_back(first + i);
      }
    }
    if (strides.byTraining)
    {
      ForEachLabelRun(picks, piece.training, "training labels", [&](Label label, const Run & run) {
        labels.insert(labels.end(), run.length, label);
      });
    }
  }
};

/** A stretch of one collector's voxels with rising offsets. */
struct Stretch
{
  const Collector * collector;
  std::size_t next;
  std::size_t end;
};

/** Merges the collectors' voxels into memory order. */
template <typename TVisitor>
void
ForEachInOrder(const std::vector<Collector> & collectors, TVisitor visit)
{
  // Tiles that are runs of memory leave one stretch in each collector.
  std::vector<Stretch> heap;
  for (const Collector & collector : collectors)
  {
    const auto & offsets = collector.offsets;
    for (auto from = offsets.begin(), to = from; from != offsets.end(); from = to)
    {
      to = std::is_sorted_until(from, offsets.end());
      heap.push_back({ &collector,
                       static_cast<std::size_t>(from - offsets.begin()),
                       static_cast<std::size_t>(to - offsets.begin()) });
    }
  }
  const auto later = [](const Stretch & a, const Stretch & b) {
    return a.collector->offsets[a.next] > b.collector->offsets[b.next];
  };
  std::make_heap(heap.begin(), heap.end(), later);
  while (!heap.empty())
  {
    std::pop_heap(heap.begin(), heap.end(), later);
    Stretch & stretch = heap.back();
    do
    {
      visit(*stretch.collector, stretch.next++);
    } while (stretch.next < stretch.end && !later(stretch, heap.front()));
    if (stretch.next == stretch.end)
    {
      heap.pop_back();
    }
    else
    {
      std::push_heap(heap.begin(), heap.end(), later);
    }
  }
}

Sample
Draw(const Subject & subject,
     const ScanState & scan,
     const SampleRequest & request,
     const Strides & strides,
     const Execution & execution)
{
  auto collectors = execution.PerWorker([&] { return Collector(request.features, subject, scan); });
  const int columns = collectors[0].computer.Columns();
  const Box & extent = subject.grid.extent;
  const Pass pass{ ReadsImages | ReadsMask | (strides.byTraining ? ReadsTraining : 0U),
                   FeatureHalo(request.features, subject),
                   columns };
  ForEachTile(subject, extent, pass, execution, [&](const Piece & piece, const Box & tile, int worker) {
    collectors[worker].Draw(piece, tile, extent, strides, request.seed);
  });

  Sample sample;
  std::size_t count = 0;
  for (const auto & collector : collectors)
  {
    count += collector.offsets.size();
  }
  for (const auto & entry : strides.labels)
  {
    const auto drew = [&](const Collector & collector) {
      return std::find(collector.labels.begin(), collector.labels.end(), entry.first) != collector.labels.end();
    };
    if (std::any_of(collectors.begin(), collectors.end(), drew))
    {
      sample.labels.push_back(entry.first);
    }
  }
  sample.features.Resize(columns, count);
  sample.intensities.resize(count);
  sample.offsets.resize(count);
  sample.weights.assign(count, strides.mask);
  sample.classes.assign(count, -1);
  sample.subjects.assign(count, 0);
  sample.grids = { subject.grid };
  std::size_t to = 0;
  ForEachInOrder(collectors, [&](const Collector & collector, std::size_t from) {
    for (int column = 0; column < columns; ++column)
    {
      sample.features[column][to] = collector.columns[column][from];
    }
    sample.intensities[to] = collector.intensities[from];
    sample.offsets[to] = collector.offsets[from];
    if (strides.byTraining)
    {
      const Label label = collector.labels[from];
      sample.classes[to] = std::lower_bound(sample.labels.begin(), sample.labels.end(), label) - sample.labels.begin();
      sample.weights[to] = strides.labels.at(label);
    }
    ++to;
  });
  return sample;
}

/** The most voxels that one class may give, so that all together keep to the budget. */
std::int64_t
ShareOfBudget(const std::map<Label, std::int64_t> & counts, std::int64_t budget)
{
  // Below this a class could miss every pick.
  constexpr std::int64_t least = 64;
  std::vector<std::int64_t> sizes;
  sizes.reserve(counts.size());
  for (const auto & entry : counts)
  {
    sizes.push_back(entry.second);
  }
  std::sort(sizes.begin(), sizes.end());
  for (std::size_t i = 0; i < sizes.size(); budget -= sizes[i++])
  {
    const std::int64_t share = budget / static_cast<std::int64_t>(sizes.size() - i);
    if (sizes[i] > share)
    {
      return std::max(share, least);
    }
  }
  return std::numeric_limits<std::int64_t>::max();
}

} // namespace

Sample
SampleMask(const Subject & subject, const ScanState & scan, const SampleRequest & request, const Execution & execution)
{
  const std::int64_t inside = CountMask(subject, execution.Stage(0, 0.2));
  if (inside == 0)
  {
    throw Error("The mask is empty: give one that is non-zero where voxels are to be labelled.");
  }
  Strides strides;
  strides.mask = DivideUp(inside, request.budget);
  Sample sample = Draw(subject, scan, request, strides, execution.Stage(0.2, 1));

  // Where most voxels are not finite, too few were drawn.
  while (strides.mask > 1 && sample.Count() < request.budget / 4 + 1)
  {
    strides.mask = std::min(strides.mask / 2, DivideUp((sample.Count() + 1) * strides.mask, request.budget));
    sample = Draw(subject, scan, request, strides, execution.Stage(1, 1));
  }
  if (sample.Count() == 0)
  {
    throw Error("No voxel inside the mask is finite: check the image and the mask.");
  }
  return sample;
}

Sample
SampleTraining(const Subject & subject,
               const ScanState & scan,
               const SampleRequest & request,
               std::optional<Label> unlabelled,
               const Execution & execution)
{
  Strides strides{ 1, true, unlabelled, CountTraining(subject, unlabelled, execution.Stage(0, 0.2)) };
  const std::int64_t share = ShareOfBudget(strides.labels, request.budget);
  for (auto & entry : strides.labels)
  {
    entry.second = DivideUp(entry.second, share);
  }
  return Draw(subject, scan, request, strides, execution.Stage(0.2, 1));
}
} // namespace voxclass
