#ifndef voxclass_job_Channels_h
#define voxclass_job_Channels_h

#include "job/Job.h"

namespace voxclass
{
/** Opens the images of a subject, each on its own grid. */
std::vector<Image>
OpenChannels(const JobInputs & paths, const Execution & execution);
} // namespace voxclass

#endif
