#ifndef voxclass_ClusterClasses_h
#define voxclass_ClusterClasses_h

#include "classifiers/Classifier.h"
#include "engine/ClassSummary.h"

namespace voxclass
{
/** The number of clusters that the recipe asks for, or Automatic. Refuses fewer than the labelled classes. */
int
AskedClusters(const FitContext & context);

/** Records the best of the numbers of clusters from `least` on, which have these scores, and returns its position. */
std::size_t
ChooseClusterCount(const FitContext & context,
                   const std::string & criterion,
                   int least,
                   const std::vector<double> & scores);

/** Makes the clusters the model's classes, and returns the cluster behind each. The first `fixed` keep their place, and
 * labelled ones their label; the others follow by rising intensity. */
std::vector<int>
NumberClusters(const FitContext & context, const std::vector<ClassSummary> & clusters, int fixed);
} // namespace voxclass

#endif
