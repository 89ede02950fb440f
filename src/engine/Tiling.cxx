#include "engine/Tiling.h"

#include "core/Arithmetic.h"
#include "voxclass/Error.h"
#include "voxclass/Segmenter.h"

#include <algorithm>

namespace voxclass
{
namespace
{
constexpr unsigned AllRoles = ReadsImages | ReadsMask | ReadsTraining | ReadsRegions | ReadsPriors;

/** Calls `visit` with each source of those roles, and its place in `piece`. */
template <typename TVisitor>
void
ForEachSource(const Subject & subject, unsigned roles, Piece & piece, TVisitor visit)
{
  const auto one = [&](unsigned role, const SourcePointer & source, Volume & volume) {
    if ((roles & role) != 0 && source)
    {
      visit(*source, volume);
    }
  };
  const auto all = [&](unsigned role, const std::vector<SourcePointer> & sources, std::vector<Volume> & volumes) {
    volumes.resize((roles & role) != 0 ? sources.size() : 0);
    for (std::size_t i = 0; i < volumes.size(); ++i)
    {
      one(role, sources[i], volumes[i]);
    }
  };
  all(ReadsImages, subject.images, piece.images);
  one(ReadsMask, subject.mask, piece.mask);
  one(ReadsTraining, subject.training, piece.training);
  one(ReadsRegions, subject.regions, piece.regions);
  all(ReadsPriors, subject.priors, piece.priors);
}

std::vector<Box>
SlabsOf(const Subject & subject,
        const Box & box,
        unsigned roles,
        const Index & halo,
        std::int64_t outputBytes,
        std::int64_t pieceBytes)
{
  std::int64_t inputBytes = 0;
  Piece unused;
  ForEachSource(subject, roles, unused, [&](const Source & source, Volume &) {
    inputBytes += source.IsResident() ? 0 : source.Format().Bytes();
  });

  const int axis = subject.grid.SlabAxis();
  const std::int64_t slice = box.Count() / box.Size(axis);
  std::int64_t depth = box.Size(axis);
  if ((inputBytes + outputBytes) * box.Count() > pieceBytes)
  {
    // However tight the budget, a slab thinner than its halo would mostly load the same slices again.
    const std::int64_t fitting = (pieceBytes / slice - 2 * halo[axis] * inputBytes) / (inputBytes + outputBytes);
    depth = std::max<std::int64_t>({ fitting, 1, halo[axis] / 4 });
  }
  const std::int64_t count = DivideUp(box.Size(axis), depth);
  std::vector<Box> slabs(count, box);
  for (std::int64_t i = 0; i < count; ++i)
  {
    slabs[i].begin[axis] = box.begin[axis] + box.Size(axis) * i / count;
    slabs[i].end[axis] = box.begin[axis] + box.Size(axis) * (i + 1) / count;
  }
  return slabs;
}

/** How many tiles lie along each axis. */
Index
TileCounts(const Box & box, const Pass & pass, int workers)
{
  constexpr std::int64_t mostFloats = std::int64_t{ 1 } << 21;
  const bool hasHalo = pass.halo != Index{};
  std::int64_t voxels = std::min(hasHalo || pass.largeTiles ? LargeTile : SmallTile, mostFloats / pass.columns);
  voxels = std::min(voxels, std::max(SmallTile, box.Count() / (2 * workers)));

  Index counts{ 1, 1, 1 };
  const auto size = [&](int axis) { return DivideUp(box.Size(axis), counts[axis]); };
  while (size(0) * size(1) * size(2) > voxels)
  {
    // Rows stay long. Without a halo tiles are runs of memory; with one they are compact, and no thinner than it.
    const auto urge = [&](int axis) {
      const bool mayCut = size(axis) > 1 && (size(axis) > 2 * pass.halo[axis] || size(axis) > 64);
      if (!mayCut)
      {
        return 0.0;
      }
      return hasHalo || pass.largeTiles ? size(axis) / ((pass.halo[axis] + 1.0) * (axis == 0 ? 8 : 1)) : axis + 1.0;
    };
    const Index axes{ 0, 1, 2 };
    const auto axis = *std::max_element(axes.begin(), axes.end(), [&](int a, int b) { return urge(a) < urge(b); });
    if (urge(axis) == 0)
    {
      break;
    }
    counts[axis] = std::min(box.Size(axis), counts[axis] + 1 + counts[axis] / 8);
  }
  return counts;
}
} // namespace

std::vector<Box>
Slabs(const Subject & subject, const Index & halo, std::int64_t outputBytes, const Execution & execution)
{
  return SlabsOf(subject, subject.grid.extent, AllRoles, halo, outputBytes, execution.pieceBytes);
}

void
ForEachTile(const Subject & subject,
            const Box & box,
            const Pass & pass,
            const Execution & execution,
            const TileTask & task)
{
  if (box.Empty())
  {
    return;
  }
  if (!subject.grid.extent.Contains(box))
  {
    throw Error("The requested region lies outside the image.");
  }
  const auto slabs = SlabsOf(subject, box, pass.roles, pass.halo, 0, execution.pieceBytes);
  for (std::size_t s = 0; s < slabs.size(); ++s)
  {
    const Box & slab = slabs[s];
    const Box needed = slab.Grown(pass.halo).Intersection(subject.grid.extent);
    Piece piece;
    ForEachSource(subject, pass.roles, piece, [&](Source & source, Volume & volume) {
      volume = source.Load(needed);
      if (!volume || !volume.box.Contains(needed))
      {
        throw Error("An input did not deliver the voxels that were asked of it.");
      }
    });

    const Box tiles{ {}, TileCounts(slab, pass, execution.Workers()) };
    const double share = 1.0 / slabs.size();
    execution.Stage(s * share, (s + 1) * share).ForEach(tiles.Count(), [&](std::int64_t number, int worker) {
      const Index place = IndexAt(tiles, number);
      Box tile;
      for (int axis = 0; axis < 3; ++axis)
      {
        tile.begin[axis] = slab.begin[axis] + slab.Size(axis) * place[axis] / tiles.end[axis];
        tile.end[axis] = slab.begin[axis] + slab.Size(axis) * (place[axis] + 1) / tiles.end[axis];
      }
      task(piece, tile, worker);
    });
  }
}
} // namespace voxclass
