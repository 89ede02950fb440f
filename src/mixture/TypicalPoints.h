#ifndef voxclass_TypicalPoints_h
#define voxclass_TypicalPoints_h

#include "core/Block.h"

namespace voxclass
{
/** The points worth fitting. Lone extreme values would each claim a tissue, and so would a pile of clipped ones. */
std::vector<std::int64_t>
TypicalPoints(const BlockView & points);
} // namespace voxclass

#endif
