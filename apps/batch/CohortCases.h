#ifndef voxclass_batch_CohortCases_h
#define voxclass_batch_CohortCases_h

#include "batch/Case.h"

#include <set>

namespace voxclass::batch
{
/** One case for each row of a cohort table. What a row leaves out comes from `common`. */
std::vector<Case>
CohortCases(const std::string & path, const JobInputs & common);

/** A sentence on the columns that name images and are not used, if there are any. */
Notes
NoteIgnoredColumns(const std::vector<Case> & cases);

/** Slicer numbers segments in the order they were drawn. This gives each name one number in all scans: the number that
 * it has where it first appears, unless an earlier name took that. */
class SegmentNumbers
{
public:
  /** The changes to the next scan's label values. */
  std::map<Label, Label>
  Renumber(const std::map<Label, std::string> & names);

private:
  /** By the name in lower case, and how often it stood before in the same scan. */
  std::map<std::pair<std::string, int>, Label> m_Numbers;
  std::set<Label> m_Taken;
};

/** The names that a file of training labels gives its values. */
std::map<Label, std::string>
SegmentNames(const std::string & path);
} // namespace voxclass::batch

#endif
