#ifndef voxclass_Padding_h
#define voxclass_Padding_h

#include "voxclass/Execution.h"
#include "voxclass/Subject.h"

namespace voxclass
{
struct Padding
{
  /** Zero on the padding, 8 bits, made piece by piece. Null if nothing is to be left out. */
  SourcePointer mask;

  /** The padding's value in each channel, and how many voxels it covers. */
  std::vector<double> values;
  std::int64_t voxels = 0;

  /** The non-zero training class that lies mostly in the padding, which therefore stays in. */
  std::optional<Label> keptForClass;
};

/** Finds the runs of the corners' common value that reach the border along an axis, in all channels. */
Padding
FindPadding(const Subject & subject, std::optional<Label> unlabelled, const Execution & execution);

/** Makes that the mask of a subject that has none. Returns false if the padding stays in for a class. */
bool
MaskPadding(Subject & subject, std::optional<Label> unlabelled, const Execution & execution);
} // namespace voxclass

#endif
