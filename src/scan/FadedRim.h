#ifndef voxclass_FadedRim_h
#define voxclass_FadedRim_h

#include "engine/Sample.h"
#include "voxclass/Execution.h"

namespace voxclass
{
/** Resampling a stripped scan blends its outermost voxels with the zeros around it. Where that shows, takes the weight
 * from those that are darker than any tissue, since a mixture would widen its darkest tissue to hold them. */
void
DiscountFadedRim(const Subject & subject, Sample & sample, const Execution & execution);
} // namespace voxclass

#endif
