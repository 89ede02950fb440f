#include "classifiers/points/Scorers.h"

#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "classifiers/points/WindowScorer.cxx"
#include <hwy/foreach_target.h>

#include "classifiers/points/Neighbors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace voxclass::HWY_NAMESPACE
{
/** Bounds each class's sum of windows from below and above, opening the nodes whose bounds are further apart than the
 * voxel's tolerance. If that leaves the winner in doubt, it asks for another try with a smaller one.
 * Each voxel opens its own nodes only, in a fixed order, so its sums do not depend on its packet. */
class WindowScorer : public PacketScorer
{
public:
  WindowScorer(const PointCloud & cloud, const Windows & windows, bool posteriors)
    : m_Nearest(cloud.tree, {}, 1)
    , m_Cloud(cloud)
    , m_Windows(windows)
    , m_Rate(static_cast<float>(0.5 / (std::log(2.0) * windows.bandwidth * windows.bandwidth)))
    , m_Posteriors(posteriors)
  {}

  void
  Score(const float * voxels, const std::int32_t * cells, int attempt, float * tolerances, float * scores) override
  {
    m_Voxels = voxels;
    this->Prepare(cells, tolerances);
    const bool rough = !m_Posteriors && attempt < RoughAttempts;
    std::fill_n(scores, m_Cloud.ClassCount() * PacketSize, 0.0F);
    Standing standings[VectorsPerPacket] = {};
    for (const ClassTree & own : *m_Windows.trees)
    {
      m_Own = &own;
      m_Low = m_Gap = Packet{};
      Packet tolerance;
      for (int v = 0; v < VectorsPerPacket; ++v)
      {
        tolerance.Set(
          v,
          hn::Mul(m_Tolerance[v],
                  hn::IfThenElse(hn::Eq(m_Favourite[v], All(own.classIndex)), All(FavouriteLeniency), All(1))));
      }
      rough ? this->SumTree<true>(tolerance) : this->SumTree<false>(tolerance);
      for (int v = 0; v < VectorsPerPacket; ++v)
      {
        standings[v].Add(m_Low[v], m_Gap[v]);
        Put(hn::MulAdd(m_Gap[v], All(0.5F), m_Low[v]), scores + own.classIndex * PacketSize + v * Width);
      }
    }
    for (int v = 0; v < VectorsPerPacket; ++v)
    {
      Put(this->NextTolerance(standings[v], m_Tolerance[v], rough), tolerances + v * Width);
    }
  }

private:
  /** The middle of the bounds is off by at most half their gap, so this keeps posteriors within 1e-3. */
  static constexpr float PosteriorGap = 1.9e-3F;

  /** Most labels are so clear that a window up to this factor too high, at a fraction of the cost, proves them. */
  static constexpr float RoughExcess = 1.063F;
  static constexpr int RoughAttempts = 2;

  /** As shares of the guessed sum. The likely winner needs only a lower bound, so its nodes may stay coarser. */
  static constexpr float FirstPosteriorTolerance = 3e-5F;
  static constexpr float FirstLabelTolerance = 0.04F;
  static constexpr float FavouriteLeniency = 16;

  /** Over the classes so far. The leader has the highest upper bound. */
  struct Standing
  {
    Floats total, gaps, leaderLow, leaderHigh, rivalHigh, rivalLow;

    HWY_INLINE void
    Add(Floats low, Floats gap)
    {
      const Floats high = hn::Add(low, gap);
      const auto leads = hn::Gt(high, leaderHigh);
      total = hn::Add(total, low);
      gaps = hn::Add(gaps, gap);
      rivalLow = hn::Max(rivalLow, hn::IfThenElse(leads, leaderLow, low));
      rivalHigh = hn::Max(rivalHigh, hn::Min(high, leaderHigh));
      leaderLow = hn::IfThenElse(leads, low, leaderLow);
      leaderHigh = hn::Max(leaderHigh, high);
    }
  };

  /** Zero where the answer stands. The gaps shrink roughly in proportion to the tolerance. */
  HWY_INLINE Floats
  NextTolerance(const Standing & standing, Floats tolerance, bool rough) const
  {
    constexpr float roundingGap = 1e-7F;
    auto doubtful = hn::Le(standing.leaderLow, hn::Mul(standing.rivalHigh, All(rough ? RoughExcess : 1)));
    Floats wanted = hn::Abs(hn::Sub(standing.leaderLow, standing.rivalLow));
    if (m_Posteriors)
    {
      wanted = hn::Mul(standing.total, All(PosteriorGap));
      doubtful = hn::Or(doubtful, hn::Gt(standing.gaps, wanted));
    }
    if (!rough)
    {
      doubtful = hn::And(doubtful, hn::Gt(standing.gaps, hn::MulAdd(standing.total, All(roundingGap), All(1e-30F))));
    }
    const Floats shrink =
      hn::Clamp(hn::Div(hn::Mul(wanted, All(0.4F)), hn::Max(standing.gaps, All(1e-30F))), All(0.02F), All(0.3F));
    return hn::IfThenElseZero(doubtful, hn::Mul(tolerance, shrink));
  }

  /** Sets the reference, and on a voxel's first try a tolerance from a guess at its sum. */
  void
  Prepare(const std::int32_t * cells, const float * tolerances)
  {
    const Points & points = m_Cloud.tree.Sorted();
    Packet costs{};
    Packet crowds;
    for (int lane = 0; lane < PacketSize; ++lane)
    {
      const int point = m_Cloud.tree.PointOfCell(cells[lane]);
      for (int column = 0; column < points.columns; ++column)
      {
        const float difference = m_Voxels[column * PacketSize + lane] - points.Row(point)[column];
        costs.lanes[lane] += difference * difference;
      }
      crowds.lanes[lane] = m_Windows.crowds[point];
      m_Favourite.lanes[lane] = m_Posteriors || tolerances[lane] > 0 ? -1 : points.classes[point];
    }

    // Far from all points every window would underflow, so there they are taken relative to the nearest point's.
    constexpr float farExponent = 20;
    bool searched = false;
    for (int v = 0; v < VectorsPerPacket; ++v)
    {
      const Floats exponent = hn::Mul(costs[v], All(m_Rate));
      const auto near = hn::Lt(exponent, All(farExponent));
      if (!searched && !hn::AllTrue(floats, near))
      {
        m_Nearest.Search(m_Voxels);
        searched = true;
      }
      m_Reference.Set(v, hn::IfThenZeroElse(near, m_Nearest.Nearest()[v]));
      const Floats guess = hn::IfThenElse(near, hn::Mul(crowds[v], Exp2(hn::Mul(exponent, All(-0.5F)))), All(1));
      const Floats given = Get(tolerances + v * Width);
      m_Tolerance.Set(
        v,
        hn::IfThenElse(hn::Gt(given, hn::Zero(floats)),
                       given,
                       hn::Mul(guess, All(m_Posteriors ? FirstPosteriorTolerance : FirstLabelTolerance))));
    }
  }

  /** The rough window runs straight between the powers of two, as a float's bits do. */
  template <bool VRough>
  HWY_INLINE Floats
  Window(Floats cost, int vector) const
  {
    const Floats nearness = hn::Sub(m_Reference[vector], cost);
    if (!VRough)
    {
      return Exp2(hn::Mul(nearness, All(m_Rate)));
    }
    const Floats bits = hn::MulAdd(nearness, All(m_Rate * 0x1p23F), All(127 * 0x1p23F));
    return hn::BitCast(floats, hn::ConvertInRangeTo(ints, hn::Max(bits, All(47 * 0x1p23F))));
  }

  template <bool VRough>
  void
  SumTree(const Packet & tolerance)
  {
    if (Packet inner; this->Bound<VRough>(1, tolerance, inner))
    {
      this->Open<VRough>(1, inner);
    }
  }

  /** The window is convex in the squared distance: at the points' mean of that, its value bounds their average from
   * below (Jensen), and its chord across the box from above. A voxel that closed an ancestor has infinite tolerance.
   * Returns whether any voxel opens the node, and in `inner` the tolerances for its children. */
  template <bool VRough>
  HWY_INLINE bool
  Bound(int node, const Packet & tolerance, Packet & inner)
  {
    const float * bounds = m_Own->tree.Bounds(node);
    const float * summary = m_Own->Summary(node);
    PacketVectors least;
    PacketVectors most;
    PacketVectors mean;
    for (int v = 0; v < VectorsPerPacket; ++v)
    {
      least[v] = most[v] = hn::Zero(floats);
      mean[v] = All(summary[1]);
    }
    for (int column = 0, columns = m_Cloud.points.columns; column < columns; ++column)
    {
      for (int v = 0; v < VectorsPerPacket; ++v)
      {
        const Floats value = Voxels(m_Voxels, column, v);
        const Floats below = hn::Sub(All(bounds[2 * column]), value);
        const Floats above = hn::Sub(value, All(bounds[2 * column + 1]));
        least[v] = SquaredCost{}.Add(least[v], hn::Max(hn::Max(below, above), hn::Zero(floats)));
        most[v] = SquaredCost{}.Add(most[v], hn::Min(below, above));
        mean[v] = SquaredCost{}.Add(mean[v], hn::Sub(value, All(summary[2 + column])));
      }
    }

    const Floats weight = All(summary[0] * m_Cloud.classWeights[m_Own->classIndex]);
    auto anyOpens = hn::MaskFalse(floats);
    for (int v = 0; v < VectorsPerPacket; ++v)
    {
      // No point is nearer than the reference.
      least[v] = hn::Max(least[v], m_Reference[v]);
      mean[v] = hn::Clamp(mean[v], least[v], hn::Max(most[v], least[v]));
      const Floats low = this->Window<VRough>(mean[v], v);
      const Floats nearest = this->Window<VRough>(least[v], v);
      const Floats farShare = hn::Div(hn::Sub(mean[v], least[v]), hn::Max(hn::Sub(most[v], least[v]), All(1e-30F)));
      const Floats chord = hn::MulAdd(farShare, hn::Sub(this->Window<VRough>(most[v], v), nearest), nearest);
      // Where the exponents are so large that their rounding matters, the chord is not to be trusted.
      const Floats high = hn::IfThenElse(hn::Gt(hn::Mul(m_Reference[v], All(m_Rate)), All(1000)), nearest, chord);
      const Floats gap = hn::IfThenElseZero(hn::Gt(high, low), hn::Mul(weight, hn::Sub(high, low)));
      const auto opens = hn::Gt(gap, tolerance[v]);
      const auto closes = hn::AndNot(opens, hn::Lt(tolerance[v], hn::Inf(floats)));
      m_Low.Set(v, hn::Add(m_Low[v], hn::IfThenElseZero(closes, hn::Mul(weight, low))));
      m_Gap.Set(v, hn::Add(m_Gap[v], hn::IfThenElseZero(closes, gap)));
      inner.Set(v, hn::IfThenElse(opens, tolerance[v], hn::Inf(floats)));
      anyOpens = hn::Or(anyOpens, opens);
    }
    return !hn::AllFalse(floats, anyOpens);
  }

  template <bool VRough>
  void
  Open(int node, const Packet & tolerance)
  {
    if (node >= m_Own->tree.FirstLeaf())
    {
      this->SumLeaf<VRough>(node, tolerance);
      return;
    }
    // Both bounds before either branch, so that the processor can work on them at once.
    Packet inner[2];
    const bool opens[] = { this->Bound<VRough>(2 * node, tolerance, inner[0]),
                           this->Bound<VRough>(2 * node + 1, tolerance, inner[1]) };
    for (int child = 0; child < 2; ++child)
    {
      if (opens[child])
      {
        this->Open<VRough>(2 * node + child, inner[child]);
      }
    }
  }

  template <bool VRough>
  void
  SumLeaf(int leaf, const Packet & tolerance)
  {
    const Points & points = m_Own->tree.Sorted();
    const int end = m_Own->tree.End(leaf);
    PacketVectors sum;
    for (auto & vector : sum)
    {
      vector = hn::Zero(floats);
    }
    for (int first = m_Own->tree.Begin(leaf); first < end; first += KdTree::Group)
    {
      PacketVectors costs[KdTree::Group];
      GroupCosts(SquaredCost{}, m_Voxels, points.Row(first), points.columns, costs);
      HWY_UNROLL(4)
      for (int i = 0; i < KdTree::Group; ++i)
      {
        for (int v = 0; v < VectorsPerPacket && first + i < end; ++v)
        {
          sum[v] = hn::MulAdd(All(points.counts[first + i]), this->Window<VRough>(costs[i][v], v), sum[v]);
        }
      }
    }
    const Floats weight = All(m_Cloud.classWeights[m_Own->classIndex]);
    for (int v = 0; v < VectorsPerPacket; ++v)
    {
      m_Low.Set(v,
                hn::Add(m_Low[v], hn::IfThenElseZero(hn::Lt(tolerance[v], hn::Inf(floats)), hn::Mul(sum[v], weight))));
    }
  }

  Packet m_Reference{};
  Packet m_Tolerance{};
  Packet m_Favourite{};

  /** Of the class being summed: its lower bound, and how far above that its upper bound lies. */
  Packet m_Low{};
  Packet m_Gap{};
  NeighborSearch<SquaredCost> m_Nearest;
  const PointCloud & m_Cloud;
  const Windows & m_Windows;
  const ClassTree * m_Own = nullptr;
  const float * m_Voxels = nullptr;

  /** The window is 2 to the power of minus this, times the squared distance. */
  float m_Rate;
  bool m_Posteriors;
};

std::unique_ptr<PacketScorer>
NewWindowScorer(const PointCloud & cloud, const Windows & windows, bool posteriors)
{
  return std::make_unique<WindowScorer>(cloud, windows, posteriors);
}
} // namespace voxclass::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace voxclass
{
HWY_EXPORT(NewWindowScorer);

std::unique_ptr<PacketScorer>
NewWindowScorer(const PointCloud & cloud, const Windows & windows, bool posteriors)
{
  return HWY_DYNAMIC_DISPATCH(NewWindowScorer)(cloud, windows, posteriors);
}
} // namespace voxclass
#endif
