#ifndef voxclass_cli_Summary_h
#define voxclass_cli_Summary_h

#include "cli/JobOptions.h"
#include "job/FeatureJob.h"

namespace voxclass
{
/** These print to standard output, as text or as one JSON object. */
void
PrintResult(const JobResult & result, const Verbosity & verbosity);
void
PrintResult(const FeatureResult & result, const Verbosity & verbosity);

/** Lines on a model's method, features and automatic choices. */
std::string
DescribeModel(const ModelInfo & info);

std::string
DescribeNotes(const Notes & notes);
} // namespace voxclass

#endif
