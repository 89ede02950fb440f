#ifndef voxclass_KMeans_h
#define voxclass_KMeans_h

#include "classifiers/Classifier.h"
#include "classifiers/Distance.h"

namespace voxclass
{
/** The recipe's starting centres, scaled. */
std::vector<float>
GivenCentres(const FitContext & context, const Distance & distance);

ClassifierPointer
FitKMeans(const FitContext & context);
ClassifierPointer
LoadKMeans(const nlohmann::json & saved, int columns, int classes);
} // namespace voxclass

#endif
