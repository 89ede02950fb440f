#ifndef voxclass_SafeBalls_h
#define voxclass_SafeBalls_h

#include "classifiers/points/PointClassifier.h"

#include <atomic>
#include <mutex>

namespace voxclass
{
/** Balls in feature space within which one class is sure to win the vote of the k nearest neighbours.
 *
 * Let m votes be enough. If a centre has m points of its class within f, and fewer than k - m + 1 others within e, then
 * by the triangle inequality the class wins everywhere within (e - f) / 2 of it. There is one ball for every few cells
 * of the tree. They are measured on first use, by the threads that need them. */
class SafeBalls
{
public:
  /** Keeps a reference to the cloud. */
  SafeBalls(const PointCloud & cloud, const Distance & distance, int neighbors, Votes votes);

  /** Classifies the voxels that lie in the ball of their cell, and marks their cells as Settled. */
  void
  Settle(const BlockView & voxels, std::int32_t * cells, std::int32_t * classes);

private:
  static constexpr int BallsPerChunk = 512;

  void
  Measure(int chunk);

  const PointCloud & m_Cloud;
  Distance m_Distance;
  int m_Neighbors;
  Votes m_Votes;
  int m_CellBits = 0;

  /** For each ball: its centre, then the cost at its surface. */
  std::vector<float> m_Balls;
  std::vector<std::int32_t> m_Classes;
  std::vector<std::once_flag> m_Measured;
  std::atomic<std::size_t> m_NextChunk{ 0 };
};
} // namespace voxclass

#endif
