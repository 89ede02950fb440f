#ifndef voxclass_Census_h
#define voxclass_Census_h

#include "engine/Selection.h"

namespace voxclass
{
/** Selects the voxels of `tile` in the mask that carry a training label. */
void
SelectLabelled(const Piece & piece, const Box & tile, std::optional<Label> unlabelled, Selection & selection);

std::int64_t
CountMask(const Subject & subject, const Execution & execution);

/** How many voxels of the mask carry each training label. */
std::map<Label, std::int64_t>
CountTraining(const Subject & subject, std::optional<Label> unlabelled, const Execution & execution);
} // namespace voxclass

#endif
