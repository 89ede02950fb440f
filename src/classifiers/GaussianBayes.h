#ifndef voxclass_GaussianBayes_h
#define voxclass_GaussianBayes_h

#include "classifiers/Classifier.h"

namespace voxclass
{
/** Every class of `set` needs at least one voxel. */
ClassifierPointer
MakeGaussianBayes(const TrainingSet & set, Covariance covariance);

ClassifierPointer
FitGaussianBayes(const FitContext & context);
ClassifierPointer
LoadGaussianBayes(const nlohmann::json & saved, int columns, int classes);
} // namespace voxclass

#endif
