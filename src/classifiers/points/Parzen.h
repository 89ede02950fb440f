#ifndef voxclass_Parzen_h
#define voxclass_Parzen_h

#include "classifiers/points/PointClassifier.h"

namespace voxclass
{
/** One Parzen classifier with a Gaussian window for each bandwidth; they share their trees. */
std::vector<ClassifierPointer>
MakeParzen(const std::shared_ptr<const PointCloud> & cloud, const std::vector<double> & bandwidths);

ClassifierPointer
FitParzen(const FitContext & context);
ClassifierPointer
LoadParzen(const nlohmann::json & saved, int columns, int classes);
} // namespace voxclass

#endif
