#ifndef voxclass_FeatureExtractor_h
#define voxclass_FeatureExtractor_h

#include "voxclass/Recipe.h"

namespace voxclass
{
/** Gives a subject's feature vectors as an image. What needs the whole image is measured here, once. */
class FeatureExtractor
{
public:
  /** Takes the recipe's features, scaling and weights. Scaling is fitted to a sample of the mask. */
  FeatureExtractor(const Recipe & recipe, Subject subject, const Execution & execution);

  /** Writes the features of `box` to `output`, float with one component per column. Voxels outside the mask, non-finite
   * ones, and columns that the scaling drops get zeros. Returns the number of non-finite voxels. */
  std::int64_t
  Compute(const Box & box, const Volume & output, const Execution & execution) const;

private:
  struct State;

  Subject m_Subject;
  FeatureList m_Features;
  std::shared_ptr<const State> m_State;
};
} // namespace voxclass

#endif
