#ifndef voxclass_job_PhantomFiles_h
#define voxclass_job_PhantomFiles_h

#include "job/Job.h"
#include "voxclass/Phantom.h"

namespace voxclass
{
/** Writes the phantom's six images slab by slab, and returns their paths. */
std::vector<std::string>
WritePhantom(const PhantomOptions & phantomOptions,
             const std::string & folder,
             const std::string & extension,
             const Resources & resources);
} // namespace voxclass

#endif
