#ifndef voxclass_batch_Names_h
#define voxclass_batch_Names_h

#include "batch/Case.h"

namespace voxclass::batch
{
/** A relative path that stays below its folder on any system, is not hidden and starts no formula or option. */
std::string
SafeName(std::string_view text);

/** Makes the name of every case that is not skipped safe, and unique even where letter case does not count. */
void
SettleNames(std::vector<Case> & cases);

/** Whether the shell pattern matches a run of whole parts of the path. "*" also crosses folders. */
bool
Matches(const std::string & pattern, const std::string & path);

} // namespace voxclass::batch

#endif
