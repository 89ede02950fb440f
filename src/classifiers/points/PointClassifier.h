#ifndef voxclass_PointClassifier_h
#define voxclass_PointClassifier_h

#include "classifiers/Classifier.h"
#include "classifiers/Distance.h"
#include "classifiers/points/KdTree.h"

namespace voxclass
{
/** The training voxels that kNN and Parzen keep. Equal ones are merged, and their order leaves no trace. */
struct PointCloud
{
  /** Sorted by their values. */
  Points points;
  KdTree tree;

  /** What one voxel of each class weighs: its prior over its count, the largest being 1. */
  std::vector<float> classWeights;

  PointCloud(Points merged, std::vector<float> weights);

  static std::shared_ptr<const PointCloud>
  Of(const TrainingSet & set, const Distance & distance);
  static std::shared_ptr<const PointCloud>
  Load(const nlohmann::json & saved, int columns, int classes);
  nlohmann::json
  ToJSON() const;

  int
  ClassCount() const
  {
    return static_cast<int>(classWeights.size());
  }
};

/** Scores one packet of voxels at a time, with working memory of its own. */
class PacketScorer
{
public:
  virtual ~PacketScorer() = default;

  /** `voxels` holds a packet per column and `scores` receives one per class, each in proportion to the posterior.
   * `cells` are the voxels' cells in the cloud's tree. `retries` are zero in attempt 0; the scorer leaves
   * there zero if it is done with the voxel, or else a note to itself for the next try. */
  virtual void
  Score(const float * voxels, const std::int32_t * cells, int attempt, float * retries, float * scores) = 0;
};

/** In place of a cell: the voxel needs no search. */
constexpr std::int32_t Settled = -1;

/** What kNN and Parzen share: they gather voxels that lie close together into packets, and search once per packet. */
class PointClassifier : public Classifier
{
public:
  void
  Predict(const Prediction & prediction) const final;
  bool
  PrefersLargeBlocks() const final
  {
    return true;
  }

protected:
  PointClassifier(std::shared_ptr<const PointCloud> cloud, const Distance & distance)
    : m_Cloud(std::move(cloud))
    , m_Distance(distance)
  {}

  /** Without `posteriors`, the scores need only have the right winner. */
  virtual std::unique_ptr<PacketScorer>
  NewScorer(bool posteriors) const = 0;

  /** May classify voxels without a search, and marks their cells as Settled. */
  virtual void
  Settle(const BlockView & /*voxels*/, std::int32_t * /*cells*/, std::int32_t * /*classes*/) const
  {}

  std::shared_ptr<const PointCloud> m_Cloud;
  Distance m_Distance;

private:
  /** Classifies each distinct value of a lone feature once. False if they are too many to be worth it. */
  bool
  PredictDistinct(const Prediction & prediction) const;
  void
  PredictInPackets(const Prediction & prediction) const;
};
} // namespace voxclass

#endif
