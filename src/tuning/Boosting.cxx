#include "tuning/Boosting.h"

#include "core/Arithmetic.h"
#include "core/Random.h"
#include "simd/Elementwise.h"
#include "simd/Columns.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace voxclass
{
namespace
{
constexpr float Ridge = 3;
constexpr float LargestStep = 3;

/** The thresholds on offer in one column, and how many of them each voxel is above. */
struct BinnedColumn
{
  std::vector<float> cuts;
  std::vector<std::uint8_t> bins;

  BinnedColumn(const float * values, std::int64_t count, int most)
    : bins(count)
  {
    std::vector<float> sorted;
    for (std::int64_t i = 0, stride = DivideUp(count, 32 * most); i < count; i += stride)
    {
      sorted.push_back(values[i]);
    }
    std::sort(sorted.begin(), sorted.end());
    for (int bin = 1; bin < most; ++bin)
    {
      const auto above = std::upper_bound(sorted.begin(), sorted.end(), sorted[(sorted.size() * bin - 1) / most]);
      if (above != sorted.end())
      {
        cuts.push_back(above[-1] + (*above - above[-1]) / 2);
      }
    }
    cuts.erase(std::unique(cuts.begin(), cuts.end()), cuts.end());
    for (const float cut : cuts)
    {
      std::transform(values, values + count, bins.begin(), bins.begin(), [cut](float value, std::uint8_t bin) {
        return static_cast<std::uint8_t>(bin + (value > cut ? 1 : 0));
      });
    }
  }
};

class Booster
{
public:
  Booster(const BlockView & features,
          const std::vector<int> & classes,
          int classCount,
          const std::vector<double> & weights,
          const BoostingOptions & options)
    : m_Features(features)
    , m_Classes(classes)
    , m_Options(options)
    , m_Scores(classCount, features.count)
    , m_Shares(classCount, features.count)
    , m_Leaves(WholePackets(features.count))
  {
    m_Trees.classes = classCount;
    m_Trees.depth = options.depth;
    const double mean = Total(weights) / weights.size();
    for (const double weight : weights)
    {
      m_Weights.push_back(static_cast<float>(weight / mean));
    }
    for (int column = 0; column < features.columns; ++column)
    {
      m_Columns.emplace_back(features[column], features.count, features.count > 50'000 ? 64 : 32);
    }
    Fill(m_Scores, 0);
  }

  Trees
  Run()
  {
    for (int tree = 0; tree < m_Options.count; ++tree)
    {
      std::copy_n(m_Scores.data, m_Scores.columns * m_Scores.stride, m_Shares.data);
      Softmax(m_Shares);
      this->DrawRows(Hash(tree, m_Options.seed));
      this->ChooseSplits(Hash(tree, m_Options.seed + 1));
      this->FitLeaves(tree);
    }
    return m_Trees;
  }

private:
  /** Adds the loss's negative gradients, then its curvatures, for one voxel. */
  void
  AddStatistics(std::int64_t voxel, float weight, float * statistics) const
  {
    for (int k = 0, size = m_Trees.LeafSize(); k < m_Trees.classes; ++k)
    {
      const float share = m_Shares[k][voxel];
      statistics[k] -= weight * share;
      statistics[size + k] += weight * share * (1 - share);
    }
    statistics[m_Classes[voxel]] += weight;
  }

  /** Voxels that are already right say little about where to split, so each is drawn in proportion to its error. */
  void
  DrawRows(std::uint64_t seed)
  {
    const auto error = [&](std::int64_t i) { return m_Weights[i] * (1.02F - m_Shares[m_Classes[i]][i]); };
    double total = 0;
    for (std::int64_t i = 0; i < m_Features.count; ++i)
    {
      total += error(i);
    }
    const auto rate = static_cast<float>(std::max<std::int64_t>(2000, m_Features.count / 6) / total);
    const int width = 2 * m_Trees.LeafSize();
    m_Rows.clear();
    m_Statistics.clear();
    auto due = static_cast<float>(HashShare(0, seed));
    for (std::int64_t i = 0; i < m_Features.count; ++i)
    {
      const float chance = std::min(1.0F, rate * error(i));
      due += chance;
      if (due < 1)
      {
        continue;
      }
      due -= 1;
      m_Rows.push_back(i);
      m_Statistics.resize(m_Rows.size() * width);
      this->AddStatistics(i, m_Weights[i] / chance, &m_Statistics[m_Statistics.size() - width]);
    }
  }

  void
  ChooseSplits(std::uint64_t seed)
  {
    const auto rows = static_cast<std::int64_t>(m_Rows.size());
    std::vector<std::uint8_t> bins(rows * m_Columns.size());
    std::vector<int> order;
    for (int column = 0; column < m_Features.columns; ++column)
    {
      std::transform(m_Rows.begin(),
                     m_Rows.end(),
                     bins.begin() + column * rows,
                     [all = m_Columns[column].bins.data()](std::int64_t voxel) { return all[voxel]; });
      if (!m_Columns[column].cuts.empty())
      {
        order.push_back(column);
      }
    }
    std::vector<std::int32_t> leafOfRow(rows);
    std::array<float, 256> gains{};
    for (int level = 0; level < m_Options.depth; ++level)
    {
      // Each level sees some of the columns, which makes the trees differ and bounds the work.
      std::sort(
        order.begin(), order.end(), [&](int a, int b) { return Hash(a, seed + level) < Hash(b, seed + level); });
      const std::size_t offered = std::min(order.size(), std::clamp<std::size_t>(order.size() / 2, 3, 16));
      float best = -1;
      int chosen = 0;
      int cut = 255;
      for (std::size_t i = 0; i < offered; ++i)
      {
        const auto cuts = static_cast<int>(m_Columns[order[i]].cuts.size());
        const SplitSearch search{
          rows, m_Statistics.data(), leafOfRow.data(), 2 * m_Trees.LeafSize(), 1 << level, cuts + 1, Ridge
        };
        ScoreSplits(search, bins.data() + order[i] * rows, m_Histogram, gains.data());
        const auto * top = std::max_element(gains.data(), gains.data() + cuts);
        if (*top > best)
        {
          best = *top;
          chosen = order[i];
          cut = static_cast<int>(top - gains.data());
        }
      }
      m_Trees.columns.push_back(chosen);
      m_Trees.thresholds.push_back(best < 0 ? LargestValue : m_Columns[chosen].cuts[cut]);
      for (std::int64_t row = 0; row < rows; ++row)
      {
        leafOfRow[row] = 2 * leafOfRow[row] + (bins[chosen * rows + row] > cut ? 1 : 0);
      }
    }
  }

  /** A shortened Newton step in each leaf, from all voxels. */
  void
  FitLeaves(int tree)
  {
    const int size = m_Trees.LeafSize();
    FindLeaves(m_Trees, tree, m_Features, m_Leaves.data());
    std::vector<float> sums(2 * size << m_Options.depth);
    for (std::int64_t i = 0; i < m_Features.count; ++i)
    {
      this->AddStatistics(i, m_Weights[i], &sums[m_Leaves[i] * 2 * size]);
    }
    const float rate = 0.3F * (m_Trees.classes - 1) / m_Trees.classes;
    const std::size_t first = m_Trees.leaves.size();
    for (int leaf = 0; leaf < 1 << m_Options.depth; ++leaf)
    {
      for (int k = 0; k < size; ++k)
      {
        m_Trees.leaves.push_back(
          rate *
          std::clamp(sums[2 * leaf * size + k] / (sums[(2 * leaf + 1) * size + k] + Ridge), -LargestStep, LargestStep));
      }
    }
    for (int k = 0; k < m_Trees.classes; ++k)
    {
      for (std::int64_t i = 0; i < m_Features.count; ++i)
      {
        m_Scores[k][i] += m_Trees.leaves[first + m_Leaves[i] * size + k];
      }
    }
  }

  BlockView m_Features;
  const std::vector<int> & m_Classes;
  BoostingOptions m_Options;
  std::vector<float> m_Weights;
  std::vector<BinnedColumn> m_Columns;

  Trees m_Trees;
  Block m_Scores;
  Block m_Shares;
  std::vector<std::int32_t> m_Leaves;

  /** The voxels drawn for the current tree, and their statistics. */
  std::vector<std::int64_t> m_Rows;
  std::vector<float> m_Statistics;
  std::vector<float> m_Histogram;
};
} // namespace

Trees
Boost(const BlockView & features,
      const std::vector<int> & classes,
      int classCount,
      const std::vector<double> & weights,
      const BoostingOptions & options)
{
  return Booster(features, classes, classCount, weights, options).Run();
}
} // namespace voxclass
