#ifndef voxclass_Trees_h
#define voxclass_Trees_h

#include "core/Block.h"

namespace voxclass
{
/** A sum of oblivious decision trees. Each level of a tree asks all voxels the same question, so the answers are the
 * bits of the leaf's number and a whole packet finds its leaves without branching. */
struct Trees
{
  static constexpr int MostDepth = 8;

  /** A leaf holds one score per class, padded to a multiple of this. */
  static constexpr int Group = 4;

  int classes = 0;
  int depth = 0;

  /** By tree, then level: is the value in this column above this threshold? The first answer is the highest bit. */
  std::vector<int> columns;
  std::vector<float> thresholds;

  /** By tree, then leaf, then class. */
  std::vector<float> leaves;

  int
  Count() const
  {
    return static_cast<int>(columns.size()) / depth;
  }
  int
  LeafSize() const
  {
    return (classes + Group - 1) / Group * Group;
  }
};

/** Writes the number of each voxel's leaf in one tree, in whole packets. */
void
FindLeaves(const Trees & trees, int tree, const BlockView & features, std::int32_t * leaves);

/** The sum of each voxel's leaves, one column per class. */
void
SumLeaves(const Trees & trees, const BlockView & features, const BlockView & scores);

/** Sums of gradients and curvatures, `width` floats in all, for each leaf and each bin of one column. */
struct SplitSearch
{
  std::int64_t rows;
  const float * statistics;
  const std::int32_t * leafOfRow;
  int width;
  int leaves;
  int bins;
  float ridge;
};

/** Writes, for each bin but the last, how much a Newton step gains if all leaves are split above that bin. */
void
ScoreSplits(const SplitSearch & search, const std::uint8_t * binOfRow, std::vector<float> & histogram, float * gains);
} // namespace voxclass

#endif
