#ifndef voxclass_Clusters_h
#define voxclass_Clusters_h

#include "classifiers/Classifier.h"

/** k-means as the start of a mixture. Memberships have one column per cluster: 1 for its voxels, 0 for the others. */
namespace voxclass
{
Block
NearestMemberships(const TrainingSet & set, const std::vector<float> & centres);

/** The clusters of the labelled classes come first. */
Block
ClusterMemberships(const TrainingSet & set, int count, const Recipe & recipe);

/** For points of equal weight, quickly, with fewer clusters if the points are too few. */
Block
RoughClusters(const BlockView & points, int most);

/** The same voxels, their weights multiplied by a power of how crowded it is where they lie, which about `cells` small
 * clusters measure. */
TrainingSet
WeightedByCrowding(const TrainingSet & set, int cells, double power);
} // namespace voxclass

#endif
