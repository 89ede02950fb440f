#ifndef voxclass_Sample_h
#define voxclass_Sample_h

#include "core/Block.h"
#include "voxclass/Subject.h"

namespace voxclass
{
/** Voxels to fit on, in memory order within each subject, whatever the tiling was. */
struct Sample
{
  /** Unscaled. */
  Block features;

  /** The first channel, which orders clusters. */
  std::vector<float> intensities;

  /** How many voxels each one stands for: the inverse of its sampling rate. */
  std::vector<double> weights;

  /** Each voxel's position in `labels`, or -1 if it was not drawn by its training label. */
  std::vector<int> classes;

  /** The training labels found, rising. */
  std::vector<Label> labels;

  /** Where each voxel lies: its subject, and its offset in that subject's extent. */
  std::vector<int> subjects;
  std::vector<std::int64_t> offsets;
  std::vector<Grid> grids;

  std::int64_t
  Count() const
  {
    return features.count;
  }
  Index
  Voxel(std::int64_t i) const;
};

/** The voxels of both samples. Those of `second` count as further subjects. */
Sample
Join(const Sample & first, const Sample & second);
} // namespace voxclass

#endif
