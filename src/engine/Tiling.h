#ifndef voxclass_Tiling_h
#define voxclass_Tiling_h

#include "voxclass/Execution.h"
#include "voxclass/Subject.h"

namespace voxclass
{
/** Which images of a subject a pass reads. */
constexpr unsigned ReadsImages = 1;
constexpr unsigned ReadsMask = 2;
constexpr unsigned ReadsTraining = 4;
constexpr unsigned ReadsRegions = 8;
constexpr unsigned ReadsPriors = 16;

/** The loaded voxels around a box. What the pass does not read, or the subject lacks, is null. */
struct Piece
{
  std::vector<Volume> images;
  Volume mask;
  Volume training;
  Volume regions;
  std::vector<Volume> priors;
};

/** Tiles of this size keep a block of features in the second-level cache. */
constexpr std::int64_t SmallTile = std::int64_t{ 1 } << 14;

/** Tiles of this size spend little on their halo, and hold many voxels with similar features. */
constexpr std::int64_t LargeTile = std::int64_t{ 1 } << 18;

/** One walk over a box: loaded slab by slab, each slab shared among the threads in tiles. */
struct Pass
{
  unsigned roles = ReadsImages | ReadsMask;
  Index halo{};

  /** Floats that a tile needs for each voxel. Where they are many, tiles are smaller. */
  int columns = 1;

  /** Whether to use large tiles although there is no halo. */
  bool largeTiles = false;
};

using TileTask = std::function<void(const Piece & piece, const Box & tile, int worker)>;

/** Runs `task` on tiles that cover `box`. Their shape and order vary, and no result may depend on either. */
void
ForEachTile(const Subject & subject,
            const Box & box,
            const Pass & pass,
            const Execution & execution,
            const TileTask & task);

} // namespace voxclass

#endif
