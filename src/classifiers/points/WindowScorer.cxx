#include "classifiers/points/Scorers.h"

#include <array>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "classifiers/points/WindowScorer.cxx"
#include <hwy/foreach_target.h>

#include "classifiers/points/Windows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace voxclass::HWY_NAMESPACE
{
/** Bounds every class's sum. Where that leaves the answer in doubt, it asks for another try with a smaller tolerance.
 */
class WindowScorer : public PacketScorer
{
public:
  WindowScorer(const PointCloud & cloud, const Windows & windows, bool posteriors)
    : m_Nearest(cloud.tree, {}, 1)
    , m_Cloud(cloud)
    , m_Windows(windows)
    , m_Room(cloud.points.columns)
    , m_Sums(windows.trees->size())
    , m_Rate(static_cast<float>(0.5 / (std::log(2.0) * windows.bandwidth * windows.bandwidth)))
    , m_Posteriors(posteriors)
  {}

  void
  Score(const float * voxels, const std::int32_t * cells, int attempt, float * tolerances, float * scores) override
  {
    m_Voxels = voxels;
    m_Precision = attempt >= CheapAttempts ? Precision::Fine : (m_Posteriors ? Precision::Fair : Precision::Rough);
    this->Prepare(cells, tolerances);
    std::fill(m_Sums.begin(), m_Sums.end(), Sums{});

    // The likely winner's nodes may stay coarser: a label needs only its lower bound, and its error reaches the
    // posteriors only in proportion to the others' share.
    Packet leniency;
    leniency.Fill(m_Posteriors ? std::numeric_limits<float>::infinity() : (attempt == 0 ? LabelLeniency : 1));
    this->SumClasses(leniency, 1);
    if (m_Posteriors)
    {
      for (int v = 0; v < VectorsPerPacket; ++v)
      {
        Floats others = All(1e-30F);
        for (const Sums & sums : m_Sums)
        {
          others = hn::Add(others, hn::Add(sums.low[v], sums.gap[v]));
        }
        leniency.Set(
          v,
          hn::Clamp(hn::Div(hn::Mul(m_Tolerance[v], All(0.7F / FirstPosteriorTolerance)), others), All(1), All(1000)));
      }
      this->SumClasses(leniency, std::numeric_limits<float>::infinity());
    }

    std::fill_n(scores, m_Cloud.ClassCount() * PacketSize, 0.0F);
    for (int v = 0; v < VectorsPerPacket; ++v)
    {
      for (std::size_t tree = 0; tree < m_Sums.size(); ++tree)
      {
        Put(hn::MulAdd(m_Sums[tree].gap[v], All(0.5F), m_Sums[tree].low[v]),
            scores + (*m_Windows.trees)[tree].classIndex * PacketSize + v * Width);
      }
      Put(this->NextTolerance(v), tolerances + v * Width);
    }
  }

private:
  static constexpr int CheapAttempts = 2;

  /** As shares of the guessed sum. */
  static constexpr float FirstPosteriorTolerance = 1e-4F;
  static constexpr float FirstLabelTolerance = 0.05F;
  static constexpr float LabelLeniency = 20;

  /** What the bounds may take of the promised 1e-3; fair windows take the rest. */
  static constexpr float PosteriorError = 8.8e-4F;

  struct Sums
  {
    Packet low;
    Packet gap;
  };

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
      m_Favourite.lanes[lane] = m_Windows.favourites[point];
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

  /** With the tolerance times `forFavourite` in each voxel's favourite class, and times `forOthers` in the rest. */
  void
  SumClasses(const Packet & forFavourite, float forOthers)
  {
    for (std::size_t tree = 0; tree < m_Sums.size(); ++tree)
    {
      const ClassTree & own = (*m_Windows.trees)[tree];
      Packet tolerance;
      for (int v = 0; v < VectorsPerPacket; ++v)
      {
        tolerance.Set(
          v,
          hn::Mul(m_Tolerance[v],
                  hn::IfThenElse(hn::Eq(m_Favourite[v], All(own.classIndex)), forFavourite[v], All(forOthers))));
      }
      constexpr std::array byPrecision{ &WindowScorer::Sum<Precision::Rough>,
                                        &WindowScorer::Sum<Precision::Fair>,
                                        &WindowScorer::Sum<Precision::Fine> };
      (this->*byPrecision[static_cast<int>(m_Precision)])(own, tolerance, m_Sums[tree]);
    }
  }

  template <Precision VPrecision>
  void
  Sum(const ClassTree & own, const Packet & tolerance, Sums & sums)
  {
    WindowSum<VPrecision>(own, m_Cloud.classWeights[own.classIndex], m_Rate, m_Voxels, m_Reference, m_Room.data())
      .AddTo(tolerance, sums.low, sums.gap);
  }

  /** Zero where the answer stands. The gaps shrink roughly in proportion to the tolerance. */
  HWY_INLINE Floats
  NextTolerance(int v) const
  {
    // The leader has the highest upper bound.
    Floats total = hn::Zero(floats);
    Floats gaps = total;
    Floats leaderLow = total;
    Floats leaderHigh = total;
    Floats rivalLow = total;
    Floats rivalHigh = total;
    for (const Sums & sums : m_Sums)
    {
      const Floats high = hn::Add(sums.low[v], sums.gap[v]);
      const auto leads = hn::Gt(high, leaderHigh);
      total = hn::Add(total, sums.low[v]);
      gaps = hn::Add(gaps, sums.gap[v]);
      rivalLow = hn::Max(rivalLow, hn::IfThenElse(leads, leaderLow, sums.low[v]));
      rivalHigh = hn::Max(rivalHigh, hn::Min(high, leaderHigh));
      leaderLow = hn::IfThenElse(leads, sums.low[v], leaderLow);
      leaderHigh = hn::Max(leaderHigh, high);
    }
    auto doubtful = hn::Le(leaderLow, hn::Mul(rivalHigh, All(RatioError(m_Precision))));
    Floats shortfall = hn::Div(hn::Abs(hn::Sub(leaderLow, rivalLow)), hn::Max(gaps, All(1e-30F)));
    if (m_Posteriors)
    {
      // With every sum off by half its gap, a posterior p is off by at most (own gap (1 - p) + others' gaps p) / 2
      // total.
      Floats worst = All(1e-30F);
      for (const Sums & sums : m_Sums)
      {
        const Floats share =
          hn::Div(hn::MulAdd(sums.gap[v], All(0.5F), sums.low[v]), hn::MulAdd(gaps, All(0.5F), total));
        worst =
          hn::Max(worst, hn::MulAdd(sums.gap[v], hn::Sub(All(1), share), hn::Mul(hn::Sub(gaps, sums.gap[v]), share)));
      }
      shortfall = hn::Div(hn::Mul(total, All(2 * PosteriorError)), worst);
      doubtful = hn::Or(doubtful, hn::Lt(shortfall, All(1)));
    }
    constexpr float roundingGap = 1e-7F;
    if (m_Precision == Precision::Fine)
    {
      doubtful = hn::And(doubtful, hn::Gt(gaps, hn::MulAdd(total, All(roundingGap), All(1e-30F))));
    }
    return hn::IfThenElseZero(doubtful,
                              hn::Mul(m_Tolerance[v], hn::Clamp(hn::Mul(shortfall, All(0.4F)), All(0.02F), All(0.3F))));
  }

  Packet m_Reference{};
  Packet m_Tolerance{};
  Packet m_Favourite{};
  NeighborSearch<SquaredCost> m_Nearest;
  const PointCloud & m_Cloud;
  const Windows & m_Windows;
  const float * m_Voxels = nullptr;
  std::vector<Packet> m_Room;
  std::vector<Sums> m_Sums;
  float m_Rate;
  Precision m_Precision = Precision::Fine;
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
