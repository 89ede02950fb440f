#ifndef voxclass_tables_Cohort_h
#define voxclass_tables_Cohort_h

#include <string>
#include <string_view>
#include <vector>

namespace voxclass
{
/** One row of a cohort table. Paths are ready to open; what the row leaves out is empty. */
struct CohortRow
{
  std::size_t line = 0;

  /** As typed: neither unique nor safe as a file name. */
  std::string id;

  std::vector<std::string> images;
  std::string labels;
  std::string landmarks;

  /** A path, "auto" or "none". */
  std::string mask;

  /** Which series of a DICOM folder. */
  std::string series;

  /** The headers of columns that are not used, although this row names an image in them. */
  std::vector<std::string> ignoredColumns;
  /** Why this row cannot be used, as a sentence. It does not spoil the other rows. */
  std::string fault;
};

/** The rows of a cohort table, at least one. Relative paths start at the table's folder. */
std::vector<CohortRow>
ReadCohort(const std::string & path);

/** The same from the text of the file at `path`. */
std::vector<CohortRow>
ParseCohort(std::string_view text, const std::string & path);
} // namespace voxclass

#endif
