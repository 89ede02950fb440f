#ifndef voxclass_KNN_h
#define voxclass_KNN_h

#include "classifiers/points/PointClassifier.h"

namespace voxclass
{
/** Exact k nearest neighbours. The voxels tied at the k-th distance share the remaining votes equally, and of classes
 * with equal votes the first wins. The cloud must have been made with the same distance. */
ClassifierPointer
MakeKNN(std::shared_ptr<const PointCloud> cloud, const Distance & distance, int neighbors, Votes votes);

ClassifierPointer
FitKNN(const FitContext & context);
ClassifierPointer
LoadKNN(const nlohmann::json & saved, int columns, int classes);
} // namespace voxclass

#endif
