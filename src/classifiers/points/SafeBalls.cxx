#include "classifiers/points/SafeBalls.h"

#include "classifiers/points/Scorers.h"
#include "core/Arithmetic.h"

#include <algorithm>

namespace voxclass
{
SafeBalls::SafeBalls(const PointCloud & cloud, const Distance & distance, int neighbors, Votes votes)
  : m_Cloud(cloud)
  , m_Distance(distance)
  , m_Neighbors(neighbors)
  , m_Votes(votes)
{
  // More balls would cost more to measure than they settle.
  const int count = std::clamp(cloud.tree.CellCount() / 4, std::min(cloud.tree.CellCount(), 1 << 10), 1 << 13);
  while ((count << m_CellBits) < cloud.tree.CellCount())
  {
    ++m_CellBits;
  }
  m_Balls.resize(count * (cloud.points.columns + 1));
  m_Classes.resize(count);
  m_Measured = std::vector<std::once_flag>(DivideUp(count, BallsPerChunk));
}

void
SafeBalls::Measure(int chunk)
{
  const KdTree & tree = m_Cloud.tree;
  const Points & points = tree.Sorted();
  const int columns = points.columns;
  std::map<int, std::vector<int>> ballsOfClass;
  for (int ball = chunk * BallsPerChunk; ball < std::min<int>((chunk + 1) * BallsPerChunk, m_Classes.size()); ++ball)
  {
    const int first = tree.PointOfCell(ball << m_CellBits);
    const int end = tree.PointOfCell((ball + 1) << m_CellBits);
    std::map<int, float> votes;
    for (int point = first; point < end; ++point)
    {
      votes[points.classes[point]] += points.counts[point] * m_Cloud.classWeights[points.classes[point]];
      for (int column = 0; column < columns; ++column)
      {
        m_Balls[ball * (columns + 1) + column] += points.Row(point)[column] / (end - first);
      }
    }
    m_Classes[ball] = std::max_element(votes.begin(), votes.end(), [](const auto & a, const auto & b) {
                        return a.second < b.second;
                      })->first;
    ballsOfClass[m_Classes[ball]].push_back(ball);
  }

  for (const auto & [own, balls] : ballsOfClass)
  {
    std::vector<float> rivals = m_Cloud.classWeights;
    rivals[own] = 0;
    const double rival = *std::max_element(rivals.begin(), rivals.end());
    const auto enough = static_cast<int>(m_Neighbors * rival / (rival + m_Cloud.classWeights[own]) + 1.001);
    std::vector<float> centres;
    for (const int ball : balls)
    {
      std::copy_n(&m_Balls[ball * (columns + 1)], columns, std::back_inserter(centres));
    }
    const auto costs = SafeCosts(tree,
                                 m_Distance,
                                 centres,
                                 own,
                                 m_Votes == Votes::Distance ? m_Neighbors : std::min(enough, m_Neighbors),
                                 m_Neighbors);
    for (std::size_t i = 0; i < balls.size(); ++i)
    {
      m_Balls[balls[i] * (columns + 1) + columns] = costs[i];
    }
  }
}

void
SafeBalls::Settle(const BlockView & voxels, std::int32_t * cells, std::int32_t * classes)
{
  // A few voxels are searched for sooner than the balls are measured.
  if (m_NextChunk == 0 && voxels.count < 4 * m_Classes.size())
  {
    return;
  }
  const auto measure = [this](std::size_t chunk) { std::call_once(m_Measured[chunk], [&] { this->Measure(chunk); }); };
  for (std::size_t chunk = m_NextChunk++; chunk < m_Measured.size(); chunk = m_NextChunk++)
  {
    measure(chunk);
  }
  for (std::size_t chunk = 0; chunk < m_Measured.size(); ++chunk)
  {
    measure(chunk);
  }

  const int width = voxels.columns + 1;
  const int bits = m_CellBits;
  const std::vector<float> origin(voxels.columns);
  Block offsets;
  std::array<float, CachedVoxels> costs{};
  for (std::int64_t first = 0; first < voxels.count;
       first += CachedVoxels, cells += CachedVoxels, classes += CachedVoxels)
  {
    const BlockView part = voxels.Voxels(first, CachedVoxels);
    offsets.Resize(part.columns, part.count);
    for (int column = 0; column < part.columns; ++column)
    {
      std::transform(
        cells,
        cells + part.count,
        part[column],
        offsets[column],
        [&, centres = &m_Balls[column]](int cell, float value) { return value - centres[(cell >> bits) * width]; });
    }
    m_Distance.Costs(offsets, origin.data(), costs.data());
    for (std::int64_t i = 0; i < part.count; ++i)
    {
      const int ball = cells[i] >> bits;
      classes[i] = m_Classes[ball];
      cells[i] |= Settled * static_cast<int>(costs[i] < m_Balls[ball * width + part.columns]);
    }
  }
}
} // namespace voxclass
