#ifndef voxclass_Decide_h
#define voxclass_Decide_h

#include "classifiers/Classifier.h"
#include "simd/Columns.h"

namespace voxclass
{
/** Completes a prediction from log posteriors that lack only the prior images. They lie in its scores, if it has any.
 */
inline void
Decide(const BlockView & logPosteriors, const Prediction & prediction)
{
  if (prediction.priors)
  {
    AddLogPriors(prediction.priors, logPosteriors);
  }
  ArgMax(logPosteriors, prediction.classes);
  if (prediction.scores)
  {
    Softmax(logPosteriors);
  }
}
} // namespace voxclass

#endif
