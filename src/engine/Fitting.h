#ifndef voxclass_Fitting_h
#define voxclass_Fitting_h

#include "engine/Sampling.h"
#include "voxclass/Model.h"

namespace voxclass
{
/** A model, and the state of the scan that it was fitted to. */
struct Fit
{
  Model model;
  ScanState scan;
};

Fit
FitSubject(const Recipe & recipe, const Subject & subject, const Execution & execution);

/** Estimates what a stored model needs of a new scan. Refuses a subject that does not suit the model. */
ScanState
AdaptToSubject(const Model & model, const Subject & subject, Adaptation adaptation, const Execution & execution);
} // namespace voxclass

#endif
