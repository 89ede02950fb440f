#ifndef voxclass_Suitability_h
#define voxclass_Suitability_h

#include "voxclass/Model.h"

namespace voxclass
{
/** Refuses inputs and options that the recipe's method cannot use. Method::Auto here means its supervised search. */
void
CheckRecipeSuits(const Recipe & recipe, const Subject & subject);

/** Refuses a subject that lacks what the model was fitted with. */
void
CheckSubjectSuits(const ModelInfo & info, const Subject & subject);
} // namespace voxclass

#endif
