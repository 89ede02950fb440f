#ifndef voxclass_GaussianMixture_h
#define voxclass_GaussianMixture_h

#include "classifiers/Classifier.h"
#include "mixture/Mixture.h"

namespace voxclass
{
ClassifierPointer
MakeGaussianMixture(Mixture mixture);

ClassifierPointer
FitGaussianMixture(const FitContext & context);
ClassifierPointer
LoadGaussianMixture(const nlohmann::json & saved, int columns, int classes);
} // namespace voxclass

#endif
