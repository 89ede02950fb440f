#ifndef voxclass_BoostedTrees_h
#define voxclass_BoostedTrees_h

#include "classifiers/Classifier.h"
#include "tuning/Boosting.h"

namespace voxclass
{
/** Each class counts as its prior says, however many voxels it has in `set`. */
ClassifierPointer
MakeBoostedTrees(const TrainingSet & set, const BoostingOptions & options);

/** Deeper and more trees for more voxels. */
BoostingOptions
BoostingFor(std::int64_t voxels, std::uint64_t seed);

ClassifierPointer
FitBoostedTrees(const FitContext & context);
ClassifierPointer
LoadBoostedTrees(const nlohmann::json & saved, int columns, int classes);
} // namespace voxclass

#endif
