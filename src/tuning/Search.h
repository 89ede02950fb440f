#ifndef voxclass_Search_h
#define voxclass_Search_h

#include "engine/Evidence.h"
#include "model/ModelParts.h"

namespace voxclass
{
/** Method::Auto with training labels. On entry `parts` describes the features on offer and the classes; on return it is
 * the whole model of the winning candidate. */
void
SearchAndFit(const Recipe & recipe,
             const Cohort & cohort,
             const Evidence & evidence,
             const std::vector<double> & columnWeights,
             ModelParts & parts,
             const Execution & execution);

/** Cross-validates a named method whose parameters are all given, and notes each class's Dice in `parts`. */
void
EstimateDice(const Recipe & recipe,
             const Evidence & evidence,
             const std::vector<double> & columnWeights,
             ModelParts & parts,
             const Execution & execution);
} // namespace voxclass

#endif
