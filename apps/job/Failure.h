#ifndef voxclass_job_Failure_h
#define voxclass_job_Failure_h

#include "voxclass/Error.h"

#include <new>

namespace voxclass
{
/** The sentence for the user. ITK's own what() adds source files and addresses. */
inline std::string
DescribeFailure(const std::exception & error)
{
  if (dynamic_cast<const std::bad_alloc *>(&error) != nullptr)
  {
    return "Memory ran out; set --memory to a size that this machine has, or in a batch lower --jobs.";
  }
  const auto * own = dynamic_cast<const itk::ExceptionObject *>(&error);
  return own != nullptr ? own->GetDescription() : error.what();
}

constexpr int Failed = 1;
constexpr int WrongUsage = 2;

inline int
ExitStatus(const std::exception & error)
{
  return dynamic_cast<const UsageError *>(&error) != nullptr ? WrongUsage : Failed;
}
} // namespace voxclass

#endif
