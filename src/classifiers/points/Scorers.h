#ifndef voxclass_Scorers_h
#define voxclass_Scorers_h

#include "classifiers/points/PointClassifier.h"

/** The SIMD searches of kNN and Parzen. A scorer keeps references to what it is given. */
namespace voxclass
{
std::unique_ptr<PacketScorer>
NewVoteScorer(const PointCloud & cloud, const Distance & distance, int neighbors, Votes votes);

/** For each centre, the cost within which at least `enough` of any voxel's `neighbors` are of class `own`. */
std::vector<float>
SafeCosts(const KdTree & tree,
          const Distance & distance,
          const std::vector<float> & centres,
          int own,
          int enough,
          int neighbors);

/** The points of one class, with what bounds the sum of a node's windows. */
struct ClassTree
{
  int classIndex;
  KdTree tree;

  /** For each node: its count, the mean squared distance of its points from their mean, and that mean. */
  std::vector<float> summaries;

  /** For each group of points in a leaf: their squared distances from the leaf's mean, 2^23 log2 of their counts, and
   * column by column their offsets from that mean. A leaf's last group is filled with points that weigh nothing. */
  std::vector<float> centred;
  std::vector<std::size_t> centredStarts;

  /** For each leaf, the largest of those squared distances. */
  std::vector<float> reaches;

  ClassTree(int index, const Points & points);

  const float *
  Centred(int leaf) const
  {
    return centred.data() + centredStarts[leaf];
  }

  const float *
  Summary(int node) const
  {
    return &summaries[static_cast<std::size_t>(node) * (tree.Sorted().columns + 2)];
  }
};

struct Windows
{
  std::shared_ptr<const std::vector<ClassTree>> trees;
  double bandwidth;

  /** For each point of the cloud's tree, a rough guess at the sum of windows there, and at the winner (-1 for none).
   * They steer effort, not results. */
  std::vector<float> crowds;
  std::vector<int> favourites;

  Windows(const PointCloud & cloud, std::shared_ptr<const std::vector<ClassTree>> classTrees, double sigma);
};

std::unique_ptr<PacketScorer>
NewWindowScorer(const PointCloud & cloud, const Windows & windows, bool posteriors);
} // namespace voxclass

#endif
