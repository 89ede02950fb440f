#ifndef voxclass_Clustering_h
#define voxclass_Clustering_h

#include "classifiers/Classifier.h"
#include "classifiers/Distance.h"

/** The steps of k-means. Centres follow one another in one vector. A labelled voxel always belongs to the cluster with
 * its class's number. */
namespace voxclass
{
struct Clustering
{
  std::vector<float> centres;
  std::vector<std::int32_t> clusters;

  /** The weighted sum of the costs. */
  double objective = 0;
};

/** Each voxel with its nearest centre. */
Clustering
Assign(const TrainingSet & set, const Distance & distance, std::vector<float> centres);

/** Lloyd's iteration, until at most the share `restless` of the voxels changes cluster in a step. */
Clustering
Refine(const TrainingSet & set, const Distance & distance, std::vector<float> centres, double restless);

/** The point with the least weighted cost to the listed voxels. */
std::vector<float>
CentreOf(const TrainingSet & set, const Distance & distance, const std::vector<std::int64_t> & voxels);

/** The best clustering of one feature under the Euclidean or Manhattan metric, by dynamic programming.
 * Empty if that would take too long. */
std::vector<float>
OptimalCentres(const TrainingSet & set, Metric metric, int count);

/** The best of the recipe's starts. */
Clustering
Cluster(const TrainingSet & set,
        const Distance & distance,
        int count,
        const Recipe & recipe,
        const Execution & execution);

/** About `count` voxels of equal weight, drawn in proportion to the set's weights. */
TrainingSet
Resample(const TrainingSet & set, std::int64_t count, std::uint64_t seed);

/** How many different feature vectors there are, counting no further than `enough`. */
int
CountDistinct(const BlockView & features, int enough);

/** Refuses features with fewer different vectors than `count` clusters need. */
void
RequireDistinct(const BlockView & features, int count);
} // namespace voxclass

#endif
