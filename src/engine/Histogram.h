#ifndef voxclass_Histogram_h
#define voxclass_Histogram_h

#include "engine/Sampling.h"

namespace voxclass
{
/** Every voxel in the mask of a subject with one channel, as its distinct values weighted by their counts. They have
 * no places. Nothing if a value is not a whole number, or if they span more than about four million. */
std::optional<Sample>
SampleHistogram(const Subject & subject, const Execution & execution);
} // namespace voxclass

#endif
