#ifndef voxclass_Sampling_h
#define voxclass_Sampling_h

#include "core/Block.h"
#include "engine/ScanState.h"
#include "voxclass/Features.h"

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

struct SampleRequest
{
  FeatureList features;

  /** About the most voxels to draw. */
  std::int64_t budget = 0;
  std::uint64_t seed = 0;
};

/** An even sample of the finite voxels in the mask. Refuses a subject that has none. */
Sample
SampleMask(const Subject & subject, const ScanState & scan, const SampleRequest & request, const Execution & execution);

/** A sample of the finite training voxels in the mask. Small classes are kept whole; the others share the rest of
 * the budget equally. */
Sample
SampleTraining(const Subject & subject,
               const ScanState & scan,
               const SampleRequest & request,
               std::optional<Label> unlabelled,
               const Execution & execution);

std::int64_t
CountMask(const Subject & subject, const Execution & execution);

/** How many voxels of the mask carry each training label. */
std::map<Label, std::int64_t>
CountTraining(const Subject & subject, std::optional<Label> unlabelled, const Execution & execution);
} // namespace voxclass

#endif
