#ifndef voxclass_Sampling_h
#define voxclass_Sampling_h

#include "engine/Sample.h"
#include "engine/ScanState.h"
#include "voxclass/Features.h"

namespace voxclass
{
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
} // namespace voxclass

#endif
