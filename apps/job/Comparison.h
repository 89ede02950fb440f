#ifndef voxclass_job_Comparison_h
#define voxclass_job_Comparison_h

#include "job/Job.h"
#include "report/Styles.h"
#include "voxclass/Evaluation.h"

namespace voxclass
{
/** A label map scored against a reference. */
struct Comparison
{
  Evaluation evaluation;
  /** The one on which they were compared. */
  Grid grid;
  Styles styles;
  Notes notes;

  /** 0 and every class. */
  std::vector<Label>
  Labels() const;
  /** The confusion matrix, with a row for each label of the reference. */
  std::vector<std::vector<std::int64_t>>
  Matrix() const;
  std::string
  Name(Label label) const;
};

Comparison
CompareFiles(const std::string & labelsPath, const std::string & referencePath, const Resources & resources);
} // namespace voxclass

#endif
