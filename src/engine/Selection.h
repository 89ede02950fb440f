#ifndef voxclass_Selection_h
#define voxclass_Selection_h

#include "core/Block.h"
#include "engine/Tiling.h"

namespace voxclass
{
/** Consecutive voxels along x. */
struct Run
{
  Index start{};
  std::int64_t length = 0;

  Index
  Voxel(std::int64_t i) const
  {
    return { start[0] + i, start[1], start[2] };
  }
  Box
  Bounds() const
  {
    return { start, { start[0] + length, start[1] + 1, start[2] + 1 } };
  }
};

/** Some voxels of a tile, in memory order. Blocks hold their values in the same order. */
class Selection
{
public:
  const std::vector<Run> &
  Runs() const
  {
    return m_Runs;
  }
  std::int64_t
  Count() const
  {
    return m_Count;
  }
  Box
  Bounds() const;

  void
  Clear();
  void
  Add(const Index & start, std::int64_t length);

  /** Selects the voxels of `tile` inside the piece's mask, or all if it has none. */
  void
  SelectMasked(const Piece & piece, const Box & tile);

  /** Drops the voxels whose first component in `volume` is `value` or NaN. */
  void
  DropValue(const Volume & volume, double value);

  /** Drops the voxels that are not finite in every channel, and returns how many those were. */
  std::int64_t
  DropNonFinite(const Piece & piece);

  /** Calls `visit` with each run and the position of its first voxel in a block. */
  template <typename TVisitor>
  void
  ForEachRun(TVisitor && visit) const
  {
    std::int64_t position = 0;
    for (const Run & run : m_Runs)
    {
      visit(run, position);
      position += run.length;
    }
  }

  /** Fills `block` with every channel of `volumes`. */
  void
  Gather(const std::vector<Volume> & volumes, Block & block) const;

  /** Writes the columns of `block` as the components of the float volume `output`, and zeros in the rest of `tile`. */
  void
  Scatter(const BlockView & block, const Box & tile, const Volume & output) const;

  /** Zeroes the voxels of `tile` in `output`, unless all of them are selected and so will be written anyway. */
  void
  ClearRest(const Box & tile, const Volume & output) const;

private:
  /** `flag(run, flags)` returns true to keep the run whole, or sets each voxel's flag to 1 to keep it. */
  template <typename TFlagger>
  void
  Filter(TFlagger flag);

  std::vector<Run> m_Runs;
  std::vector<Run> m_Previous;
  std::vector<std::uint8_t> m_Flags;
  std::vector<float> m_Values;
  std::int64_t m_Count = 0;
};
} // namespace voxclass

#endif
