#include "classifiers/points/Scorers.h"

#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "classifiers/points/WindowScorer.cxx"
#include <hwy/foreach_target.h>

#include "classifiers/points/Neighbors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace voxclass::HWY_NAMESPACE
{
/** Bounds each class's sum of windows from below and above, and opens the nodes with the widest gaps, round by round,
 * until the winner is certain. Each voxel opens its own nodes only, so its sums do not depend on its packet. */
class WindowScorer : public PacketScorer
{
public:
  WindowScorer(const PointCloud & cloud, const std::vector<ClassTree> & trees, double bandwidth, bool posteriors)
    : m_Nearest(cloud.tree, {}, 1)
    , m_Cloud(cloud)
    , m_Trees(trees)
    , m_Rate(static_cast<float>(0.5 / (std::log(2.0) * bandwidth * bandwidth)))
    , m_Posteriors(posteriors)
    , m_Sums(trees.size())
  {}

  void
  Score(const float * voxels, const std::int32_t * cells, float * scores) override
  {
    m_Voxels = voxels;
    this->ChooseReference(cells);
    Packet everyone;
    everyone.Fill(1);
    m_Threshold.Fill(std::numeric_limits<float>::infinity());
    std::fill(m_Sums.begin(), m_Sums.end(), Sums{});
    m_Kept.clear();
    for (int tree = 0; tree < m_Trees.size(); ++tree)
    {
      this->Visit(tree, 1, everyone);
    }

    std::fill_n(scores, m_Cloud.ClassCount() * PacketSize, 0.0F);
    for (Packet undecided = everyone; this->Judge(undecided, scores);)
    {
      m_Kept.swap(m_Previous);
      m_Kept.clear();
      for (Sums & sums : m_Sums)
      {
        sums.low = sums.gap = sums.widest = Packet{};
      }
      for (Closed & closed : m_Previous)
      {
        this->KeepOrOpen(closed);
      }
    }
  }

private:
  /** A node, and its bounds for the voxels that have not opened it; zero for the others. */
  struct Closed
  {
    Packet low;
    Packet gap;
    int tree;
    int node;
  };

  /** Of one class: the sum over the opened leaves, and the bounds on the rest. */
  struct Sums
  {
    Packet exact;
    Packet low;
    Packet gap;
    Packet widest;
  };

  /** Far from all points every window would underflow, so there they are taken relative to the nearest point's. */
  void
  ChooseReference(const std::int32_t * cells)
  {
    constexpr float farExponent = 40;
    const Points & points = m_Cloud.tree.Sorted();
    bool searched = false;
    m_Reference.Fill(0);
    for (int lane = 0; lane < PacketSize; ++lane)
    {
      const float * point = points.Row(m_Cloud.tree.PointOfCell(cells[lane]));
      float cost = 0;
      for (int column = 0; column < points.columns; ++column)
      {
        cost += (m_Voxels[column * PacketSize + lane] - point[column]) *
                (m_Voxels[column * PacketSize + lane] - point[column]);
      }
      if (cost * m_Rate < farExponent)
      {
        continue;
      }
      if (!searched)
      {
        m_Nearest.Search(m_Voxels);
      }
      searched = true;
      m_Reference.lanes[lane] = m_Nearest.Nearest().lanes[lane];
    }
  }

  HWY_INLINE Floats
  Exponent(Floats cost, int vector) const
  {
    return hn::Mul(hn::Sub(m_Reference[vector], cost), All(m_Rate));
  }

  /** The window is convex in the squared distance: at the points' mean of that, its value bounds their average from
   * below (Jensen), and its chord across the box from above. */
  void
  Visit(int tree, int node, const Packet & wanted)
  {
    const ClassTree & own = m_Trees[tree];
    const float * bounds = own.tree.Bounds(node);
    const float * summary = own.Summary(node);
    const int columns = own.tree.Sorted().columns;
    const Floats weight = All(summary[0] * m_Cloud.classWeights[own.classIndex]);
    Closed closed;
    closed.tree = tree;
    closed.node = node;
    for (int v = 0; v < VectorsPerPacket; ++v)
    {
      Floats least = hn::Zero(floats);
      Floats most = hn::Zero(floats);
      Floats mean = All(summary[1]);
      for (int column = 0; column < columns; ++column)
      {
        const Floats value = Voxels(m_Voxels, column, v);
        const Floats below = hn::Sub(All(bounds[2 * column]), value);
        const Floats above = hn::Sub(value, All(bounds[2 * column + 1]));
        least = SquaredCost{}.Add(least, hn::Max(hn::Max(below, above), hn::Zero(floats)));
        most = SquaredCost{}.Add(most, hn::Min(below, above));
        mean = SquaredCost{}.Add(mean, hn::Sub(value, All(summary[2 + column])));
      }
      // No point is nearer than the reference.
      least = hn::Max(least, m_Reference[v]);
      mean = hn::Clamp(mean, least, hn::Max(most, least));
      const Floats low = Exp2(this->Exponent(mean, v));
      const Floats farShare = hn::Div(hn::Sub(mean, least), hn::Max(hn::Sub(most, least), All(1e-30F)));
      const Floats nearest = Exp2(this->Exponent(least, v));
      const Floats high = hn::MulAdd(farShare, hn::Sub(Exp2(this->Exponent(most, v)), nearest), nearest);
      // Where the exponents are so large that their rounding matters, the chord is not to be trusted.
      const Floats sure = hn::IfThenElse(hn::Gt(hn::Mul(m_Reference[v], All(m_Rate)), All(1000)), nearest, high);
      const auto mine = hn::Gt(wanted[v], hn::Zero(floats));
      closed.low.Set(v, hn::IfThenElseZero(mine, hn::Mul(weight, low)));
      closed.gap.Set(v, hn::IfThenElseZero(hn::And(mine, hn::Gt(sure, low)), hn::Mul(weight, hn::Sub(sure, low))));
    }
    this->KeepOrOpen(closed);
  }

  void
  KeepOrOpen(Closed & closed)
  {
    Sums & sums = m_Sums[closed.tree];
    Packet opening;
    auto anyOpens = hn::MaskFalse(floats);
    auto anyStays = hn::MaskFalse(floats);
    for (int v = 0; v < VectorsPerPacket; ++v)
    {
      const auto opens = hn::Gt(closed.gap[v], m_Threshold[v]);
      const Floats low = hn::IfThenZeroElse(opens, closed.low[v]);
      const Floats gap = hn::IfThenZeroElse(opens, closed.gap[v]);
      opening.Set(v, hn::IfThenElseZero(opens, All(1)));
      closed.low.Set(v, low);
      closed.gap.Set(v, gap);
      sums.low.Set(v, hn::Add(sums.low[v], low));
      sums.gap.Set(v, hn::Add(sums.gap[v], gap));
      sums.widest.Set(v, hn::Max(sums.widest[v], gap));
      anyOpens = hn::Or(anyOpens, opens);
      anyStays = hn::Or(anyStays, hn::Gt(hn::Add(low, gap), hn::Zero(floats)));
    }
    if (!hn::AllFalse(floats, anyStays))
    {
      m_Kept.push_back(closed);
    }
    if (hn::AllFalse(floats, anyOpens))
    {
      return;
    }
    if (closed.node >= m_Trees[closed.tree].tree.FirstLeaf())
    {
      this->SumLeaf(closed.tree, closed.node, opening);
      return;
    }
    this->Visit(closed.tree, 2 * closed.node, opening);
    this->Visit(closed.tree, 2 * closed.node + 1, opening);
  }

  void
  SumLeaf(int tree, int leaf, const Packet & opening)
  {
    const KdTree & own = m_Trees[tree].tree;
    const Points & points = own.Sorted();
    const int end = own.End(leaf);
    PacketVectors sum;
    for (auto & vector : sum)
    {
      vector = hn::Zero(floats);
    }
    for (int first = own.Begin(leaf); first < end; first += KdTree::Group)
    {
      PacketVectors costs[KdTree::Group];
      GroupCosts(SquaredCost{}, m_Voxels, points.Row(first), points.columns, costs);
      for (int i = 0; i < KdTree::Group && first + i < end; ++i)
      {
        for (int v = 0; v < VectorsPerPacket; ++v)
        {
          sum[v] = hn::MulAdd(All(points.counts[first + i]), Exp2(this->Exponent(costs[i][v], v)), sum[v]);
        }
      }
    }
    Packet & exact = m_Sums[tree].exact;
    const Floats weight = All(m_Cloud.classWeights[m_Trees[tree].classIndex]);
    for (int v = 0; v < VectorsPerPacket; ++v)
    {
      exact.Set(v, hn::MulAdd(hn::Mul(sum[v], opening[v]), weight, exact[v]));
    }
  }

  /** Writes the scores of the voxels that were undecided, sets the next thresholds, and tells whether any still is. */
  bool
  Judge(Packet & undecided, float * scores)
  {
    // The middle of the bounds is off by at most half their gap.
    constexpr float posteriorGap = 1.8e-3F;
    constexpr float roundingGap = 1e-7F;
    bool any = false;
    for (int v = 0; v < VectorsPerPacket; ++v)
    {
      const auto active = hn::Gt(undecided[v], hn::Zero(floats));
      Floats total = hn::Zero(floats);
      Floats gaps = total;
      Floats widest = total;
      Floats leaderLow = total;
      Floats leaderHigh = total;
      Floats rivalHigh = total;
      for (int tree = 0; tree < m_Trees.size(); ++tree)
      {
        const Sums & sums = m_Sums[tree];
        const Floats low = hn::Add(sums.exact[v], sums.low[v]);
        const Floats high = hn::Add(low, sums.gap[v]);
        total = hn::Add(total, low);
        gaps = hn::Add(gaps, sums.gap[v]);
        widest = hn::Max(widest, sums.widest[v]);
        leaderLow = hn::IfThenElse(hn::Gt(high, leaderHigh), low, leaderLow);
        rivalHigh = hn::Max(rivalHigh, hn::Min(high, leaderHigh));
        leaderHigh = hn::Max(leaderHigh, high);
        float * score = scores + m_Trees[tree].classIndex * PacketSize + v * Width;
        Put(hn::IfThenElse(active, hn::MulAdd(sums.gap[v], All(0.5F), low), Get(score)), score);
      }
      auto open = hn::Le(leaderLow, rivalHigh);
      if (m_Posteriors)
      {
        open = hn::Or(open, hn::Gt(gaps, hn::Mul(total, All(posteriorGap))));
      }
      open = hn::And(hn::And(active, open), hn::Gt(gaps, hn::MulAdd(total, All(roundingGap), All(1e-36F))));
      undecided.Set(v, hn::IfThenElseZero(open, All(1)));
      m_Threshold.Set(v, hn::IfThenElse(open, hn::Mul(widest, All(0.125F)), hn::Inf(floats)));
      any = any || !hn::AllFalse(floats, open);
    }
    return any;
  }

  Packet m_Reference{};
  Packet m_Threshold{};
  NeighborSearch<SquaredCost> m_Nearest;
  const PointCloud & m_Cloud;
  const std::vector<ClassTree> & m_Trees;

  /** The window is 2 to the power of minus this, times the squared distance. */
  float m_Rate;
  bool m_Posteriors;
  const float * m_Voxels = nullptr;
  std::vector<Sums> m_Sums;
  std::vector<Closed> m_Kept;
  std::vector<Closed> m_Previous;
};

std::unique_ptr<PacketScorer>
NewWindowScorer(const PointCloud & cloud, const std::vector<ClassTree> & trees, double bandwidth, bool posteriors)
{
  return std::make_unique<WindowScorer>(cloud, trees, bandwidth, posteriors);
}
} // namespace voxclass::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace voxclass
{
HWY_EXPORT(NewWindowScorer);

std::unique_ptr<PacketScorer>
NewWindowScorer(const PointCloud & cloud, const std::vector<ClassTree> & trees, double bandwidth, bool posteriors)
{
  return HWY_DYNAMIC_DISPATCH(NewWindowScorer)(cloud, trees, bandwidth, posteriors);
}
} // namespace voxclass
#endif
