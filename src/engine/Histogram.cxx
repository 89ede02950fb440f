#include "engine/Histogram.h"

#include "engine/Selection.h"

#include <algorithm>
#include <cmath>

namespace voxclass
{
namespace
{
constexpr std::int64_t LargestCounted = std::int64_t{ 1 } << 21;

/** Ends the pass early. */
struct Uncountable : std::exception
{};

/** The counts of the values from -reach to reach. */
struct Counter
{
  /** Successive voxels often have the same value. In separate counts, their increments need not wait for each other. */
  static constexpr int Ways = 2;

  Selection selection;
  std::int64_t reach = 0;
  std::vector<std::int64_t> counts = std::vector<std::int64_t>(Ways);

  void
  Widen(std::int64_t needed)
  {
    if (needed > LargestCounted)
    {
      throw Uncountable();
    }
    if (needed <= reach)
    {
      return;
    }
    const std::int64_t added = std::min(2 * needed, LargestCounted) - reach;
    counts.insert(counts.begin(), added * Ways, 0);
    counts.insert(counts.end(), added * Ways, 0);
    reach += added;
  }

  template <typename TValue>
  void
  Count(const TValue * values, std::int64_t length, std::int64_t step)
  {
    if constexpr (sizeof(TValue) == 1)
    {
      this->Widen(255);
    }
    else
    {
      TValue least = 0;
      TValue most = 0;
      for (std::int64_t i = 0; i < length; ++i)
      {
        least = std::min(least, values[i * step]);
        most = std::max(most, values[i * step]);
      }
      this->Widen(
        static_cast<std::int64_t>(std::min(std::max(-static_cast<double>(least), static_cast<double>(most)), 1e18)));
    }
    std::int64_t * zero = &counts[reach * Ways];
    for (std::int64_t i = 0; i < length; ++i)
    {
      const auto value = static_cast<std::int64_t>(values[i * step]);
      if (static_cast<TValue>(value) != values[i * step])
      {
        throw Uncountable();
      }
      ++zero[value * Ways + (i & (Ways - 1))];
    }
  }
};
} // namespace

std::optional<Sample>
SampleHistogram(const Subject & subject, const Execution & execution)
{
  std::vector<Counter> counters(execution.Workers());
  try
  {
    ForEachTile(subject, subject.grid.extent, {}, execution, [&](const Piece & piece, const Box & tile, int worker) {
      Counter & counter = counters[worker];
      const Volume & image = piece.images[0];
      counter.selection.SelectMasked(piece, tile);
      counter.selection.DropNonFinite(piece);
      VisitScalar(image.format.scalar, [&](auto zero) {
        for (const Run & run : counter.selection.Runs())
        {
          counter.Count(image.At<decltype(zero)>(run.start), run.length, image.format.components);
        }
      });
    });
  }
  catch (const Uncountable &)
  {
    return std::nullopt;
  }

  Counter all;
  for (const Counter & counter : counters)
  {
    all.Widen(counter.reach);
  }
  for (const Counter & counter : counters)
  {
    for (std::size_t i = 0; i < counter.counts.size(); ++i)
    {
      all.counts[(i / Counter::Ways + all.reach - counter.reach) * Counter::Ways] += counter.counts[i];
    }
  }
  Sample sample;
  for (std::int64_t value = -all.reach; value <= all.reach; ++value)
  {
    if (const std::int64_t count = all.counts[(value + all.reach) * Counter::Ways]; count > 0)
    {
      sample.intensities.push_back(value);
      sample.weights.push_back(count);
    }
  }
  if (sample.weights.empty())
  {
    return std::nullopt;
  }
  sample.features = Block::FromRows(sample.intensities, 1);
  sample.classes.assign(sample.Count(), -1);
  return sample;
}
} // namespace voxclass
