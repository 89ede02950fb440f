#include "classifiers/kmeans/Clustering.h"

#include <hwy/contrib/sort/vqsort.h>

#include <algorithm>
#include <limits>

namespace voxclass
{
namespace
{
/** The distinct values in rising order, and running sums that give the cost of any range of them as one cluster. */
class Line
{
public:
  Line(const TrainingSet & set, Metric metric)
    : m_Metric(metric)
  {
    const float * values = set.features[0];
    std::vector<hwy::K32V32> order(set.features.count);
    for (std::size_t i = 0; i < order.size(); ++i)
    {
      const auto bits = hwy::BitCastScalar<std::uint32_t>(values[i]);
      order[i].key = (bits >> 31) != 0 ? ~bits : bits | 0x80000000U;
      order[i].value = i;
    }
    hwy::VQSort(order.data(), order.size(), hwy::SortAscending());

    // Measured from the middle, the squares keep their precision.
    m_Origin = values[order[order.size() / 2].value];
    for (std::size_t i = 0; i < order.size();)
    {
      const float value = values[order[i].value];
      double weight = 0;
      do
      {
        weight += set.weights[order[i++].value];
      } while (i < order.size() && values[order[i].value] == value);
      const double x = m_Values.emplace_back(value - m_Origin);
      m_Weights.push_back(m_Weights.back() + weight);
      m_Sums.push_back(m_Sums.back() + weight * x);
      m_Squares.push_back(m_Squares.back() + weight * x * x);
    }
  }

  int
  Size() const
  {
    return static_cast<int>(m_Values.size());
  }

  float
  Centre(int from, int to) const
  {
    return static_cast<float>(m_Origin + (m_Metric == Metric::Manhattan
                                            ? m_Values[this->Median(from, to)]
                                            : (m_Sums[to] - m_Sums[from]) / (m_Weights[to] - m_Weights[from])));
  }

  double
  Cost(int from, int to) const
  {
    if (m_Metric == Metric::Manhattan)
    {
      const int median = this->Median(from, to);
      return m_Sums[to] + m_Sums[from] - 2 * m_Sums[median] -
             m_Values[median] * (m_Weights[to] + m_Weights[from] - 2 * m_Weights[median]);
    }
    const double sum = m_Sums[to] - m_Sums[from];
    return m_Squares[to] - m_Squares[from] - sum * sum / (m_Weights[to] - m_Weights[from]);
  }

private:
  int
  Median(int from, int to) const
  {
    const auto ends = m_Weights.begin() + 1;
    return std::lower_bound(ends + from, ends + to - 1, (m_Weights[from] + m_Weights[to]) / 2) - ends;
  }

  Metric m_Metric;
  double m_Origin = 0;
  std::vector<double> m_Values;
  std::vector<double> m_Weights{ 0 };
  std::vector<double> m_Sums{ 0 };
  std::vector<double> m_Squares{ 0 };
};

/** One more cluster: for each end, the best start of the last cluster. That start never falls as the end rises. */
struct Layer
{
  const Line & line;
  const std::vector<double> & previous;
  std::vector<double> & costs;
  std::vector<int> & starts;

  void
  Solve(int firstEnd, int lastEnd, int firstStart, int lastStart) const
  {
    if (firstEnd > lastEnd)
    {
      return;
    }
    const int end = (firstEnd + lastEnd) / 2;
    double least = std::numeric_limits<double>::infinity();
    int best = firstStart;
    for (int start = firstStart; start <= std::min(lastStart, end - 1); ++start)
    {
      const double cost = previous[start] + line.Cost(start, end);
      best = cost < least ? start : best;
      least = std::min(least, cost);
    }
    costs[end] = least;
    starts[end] = best;
    this->Solve(firstEnd, end - 1, firstStart, best);
    this->Solve(end + 1, lastEnd, best, lastStart);
  }
};
} // namespace

std::vector<float>
OptimalCentres(const TrainingSet & set, Metric metric, int count)
{
  constexpr std::int64_t mostCells = std::int64_t{ 1 } << 25;
  if (set.features.count > mostCells)
  {
    return {};
  }
  const Line line(set, metric);
  const int size = line.Size();
  if (std::int64_t{ size } * count > mostCells)
  {
    return {};
  }

  std::vector<double> previous(size + 1);
  std::vector<double> costs(size + 1);
  for (int end = 1; end <= size; ++end)
  {
    previous[end] = line.Cost(0, end);
  }
  std::vector<std::vector<int>> starts(count, std::vector<int>(size + 1));
  for (int cluster = 1; cluster < count; ++cluster, previous.swap(costs))
  {
    Layer{ line, previous, costs, starts[cluster] }.Solve(
      cluster == count - 1 ? size : cluster + 1, size, cluster, size - 1);
  }

  std::vector<float> centres(count);
  for (int cluster = count - 1, end = size; cluster >= 0; end = starts[cluster--][end])
  {
    centres[cluster] = line.Centre(starts[cluster][end], end);
  }
  return centres;
}
} // namespace voxclass
