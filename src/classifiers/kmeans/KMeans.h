#ifndef voxclass_KMeans_h
#define voxclass_KMeans_h

#include "classifiers/Classifier.h"

namespace voxclass
{
ClassifierPointer
FitKMeans(const FitContext & context);
ClassifierPointer
LoadKMeans(const nlohmann::json & saved, int columns, int classes);
} // namespace voxclass

#endif
