#ifndef voxclass_report_ConfidenceSlices_h
#define voxclass_report_ConfidenceSlices_h

#include "report/Preview.h"
#include "report/Statistics.h"

namespace voxclass::report
{
/** Whether the model's confidence takes far longer than its labels. kNN and Parzen settle most labels from bounds, but
 * a confidence needs the whole search. */
bool
ConfidenceIsCostly(const ModelInfo & model);

/** Computes the confidence of a bounded number of labelled voxels, and adds it to `statistics` and `preview`: of all
 * if they are few, else of some slices of `shown` in each plane, or in 2D of the middle of the image. */
void
AddConfidenceSlices(const Segmenter & segmenter,
                    const Lattice & shown,
                    Statistics & statistics,
                    Preview & preview,
                    const Execution & execution);
} // namespace voxclass::report

#endif
