// Included once for each of Highway's targets.
#if defined(voxclass_Windows_inl_h) == defined(HWY_TARGET_TOGGLE)
#  ifdef voxclass_Windows_inl_h
#    undef voxclass_Windows_inl_h
#  else
#    define voxclass_Windows_inl_h
#  endif

#  include "classifiers/points/Neighbors-inl.h"
#  include "classifiers/points/Scorers.h"

HWY_BEFORE_NAMESPACE();
namespace voxclass::HWY_NAMESPACE
{
/** How exactly windows are computed. Most answers are so clear that cheap windows prove them. */
enum class Precision : std::uint8_t
{
  Rough,
  Fair,
  Fine
};

/** By what factor the ratio of two sums of such windows can be off. */
constexpr float
RatioError(Precision precision)
{
  return precision == Precision::Rough ? 1.063F : (precision == Precision::Fair ? 1.0004F : 1);
}

/** The bits of a float, read as an integer, run straight between the powers of two: these turn an exponent into them.
 */
constexpr float BitsPerDoubling = 0x1p23F;
constexpr float BitsOfOne = 127 * BitsPerDoubling;

template <Precision VPrecision>
HWY_INLINE Floats
FromBits(Floats bits)
{
  const Floats rough =
    hn::BitCast(floats, hn::ConvertInRangeTo(ints, hn::Max(bits, All(BitsOfOne - 80 * BitsPerDoubling))));
  if (VPrecision == Precision::Rough)
  {
    return rough;
  }
  const Floats mantissa = hn::Or(hn::AndNot(hn::Inf(floats), rough), All(1));
  const Floats curved =
    hn::MulAdd(hn::MulAdd(hn::MulAdd(All(0.07802436F), mantissa, All(-0.00800534F)), mantissa, All(0.47777073F)),
               mantissa,
               All(0.45213553F));
  return hn::Mul(curved, hn::And(hn::Inf(floats), rough));
}

/** Bounds one class's sum of windows at a packet of voxels from below and above, opening the nodes whose bounds are
 * further apart than the voxel's tolerance. Each voxel opens its own nodes only, in a fixed order, so its sums do not
 * depend on its packet. A voxel with infinite tolerance takes no part. */
template <Precision VPrecision>
class WindowSum
{
public:
  /** The window is 2 ^ (rate * (reference - squared distance)). `room` has a packet for each column. */
  WindowSum(const ClassTree & own,
            float weight,
            float rate,
            const float * voxels,
            const Packet & reference,
            Packet * room)
    : m_Reference(reference)
    , m_Own(own)
    , m_Voxels(voxels)
    , m_Room(room)
    , m_Columns(own.tree.Sorted().columns)
    , m_Weight(weight)
    , m_Rate(rate)
  {}

  /** Adds the lower bound to `low`, and to `gap` how far above that the upper bound lies. */
  void
  AddTo(const Packet & tolerance, Packet & low, Packet & gap)
  {
    if (Packet inner; this->Bound(1, tolerance, inner))
    {
      this->Open(1, inner);
    }
    for (int v = 0; v < VectorsPerPacket; ++v)
    {
      low.Set(v, hn::Add(low[v], m_Low[v]));
      gap.Set(v, hn::Add(gap[v], m_Gap[v]));
    }
  }

private:
  HWY_INLINE Floats
  Window(Floats cost, int vector) const
  {
    const Floats nearness = hn::Sub(m_Reference[vector], cost);
    return VPrecision == Precision::Fine
             ? Exp2(hn::Mul(nearness, All(m_Rate)))
             : FromBits<VPrecision>(hn::MulAdd(nearness, All(m_Rate * BitsPerDoubling), All(BitsOfOne)));
  }

  /** The window is convex in the squared distance: at the points' mean of that, its value bounds their average from
   * below (Jensen), and its chord across the box from above.
   * Returns whether any voxel opens the node, and in `inner` the tolerances for its children. */
  HWY_INLINE bool
  Bound(int node, const Packet & tolerance, Packet & inner)
  {
    const float * bounds = m_Own.tree.Bounds(node);
    const float * summary = m_Own.Summary(node);
    PacketVectors least;
    PacketVectors most;
    PacketVectors mean;
    for (int v = 0; v < VectorsPerPacket; ++v)
    {
      least[v] = most[v] = hn::Zero(floats);
      mean[v] = All(summary[1]);
    }
    for (int column = 0, columns = m_Columns; column < columns; ++column)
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

    const Floats weight = All(summary[0] * m_Weight);
    auto anyOpens = hn::MaskFalse(floats);
    for (int v = 0; v < VectorsPerPacket; ++v)
    {
      // No point is nearer than the reference.
      least[v] = hn::Max(least[v], m_Reference[v]);
      mean[v] = hn::Clamp(mean[v], least[v], hn::Max(most[v], least[v]));
      const Floats low = this->Window(mean[v], v);
      const Floats nearest = this->Window(least[v], v);
      const Floats farShare = hn::Div(hn::Sub(mean[v], least[v]), hn::Max(hn::Sub(most[v], least[v]), All(1e-30F)));
      const Floats chord = hn::MulAdd(farShare, hn::Sub(this->Window(most[v], v), nearest), nearest);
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

  void
  Open(int node, const Packet & tolerance)
  {
    if (node < m_Own.tree.FirstLeaf())
    {
      // Both bounds before either branch, so that the processor can work on them at once.
      Packet inner[2];
      const bool opens[] = { this->Bound(2 * node, tolerance, inner[0]),
                             this->Bound(2 * node + 1, tolerance, inner[1]) };
      for (int child = 0; child < 2; ++child)
      {
        if (opens[child])
        {
          this->Open(2 * node + child, inner[child]);
        }
      }
      return;
    }
    PacketVectors sum;
    for (auto & vector : sum)
    {
      vector = hn::Zero(floats);
    }
    constexpr float widestForProducts = 50;
    if (VPrecision != Precision::Fine && m_Own.reaches[node] * m_Rate < widestForProducts)
    {
      this->SumByProducts(node, sum);
    }
    else
    {
      this->SumByDifferences(node, sum);
    }
    for (int v = 0; v < VectorsPerPacket; ++v)
    {
      m_Low.Set(
        v,
        hn::Add(m_Low[v], hn::IfThenElseZero(hn::Lt(tolerance[v], hn::Inf(floats)), hn::Mul(sum[v], All(m_Weight)))));
    }
  }

  HWY_INLINE void
  SumByDifferences(int leaf, PacketVectors & sum) const
  {
    const Points & points = m_Own.tree.Sorted();
    const int end = m_Own.tree.End(leaf);
    for (int first = m_Own.tree.Begin(leaf); first < end; first += KdTree::Group)
    {
      PacketVectors costs[KdTree::Group];
      GroupCosts(SquaredCost{}, m_Voxels, points.Row(first), points.columns, costs);
      for (int i = 0; i < KdTree::Group; ++i)
      {
        for (int v = 0; v < VectorsPerPacket && first + i < end; ++v)
        {
          sum[v] = hn::MulAdd(All(points.counts[first + i]), this->Window(costs[i][v], v), sum[v]);
        }
      }
    }
  }

  /** Measured from the leaf's mean, |q - p|^2 = |q|^2 - 2 q.p + |p|^2 halves the work, and loses little if the leaf is
   * small. */
  HWY_INLINE void
  SumByProducts(int leaf, PacketVectors & sum) const
  {
    const float perCost = m_Rate * BitsPerDoubling;
    const int columns = m_Columns;
    Packet * const room = m_Room;
    PacketVectors own;
    for (int v = 0; v < VectorsPerPacket; ++v)
    {
      Floats cost = hn::Zero(floats);
      for (int column = 0; column < columns; ++column)
      {
        const Floats offset = hn::Sub(Voxels(m_Voxels, column, v), All(m_Own.Summary(leaf)[2 + column]));
        cost = SquaredCost{}.Add(cost, offset);
        room[column].Set(v, hn::Mul(offset, All(2 * perCost)));
      }
      own[v] = hn::MulAdd(hn::Sub(m_Reference[v], cost), All(perCost), All(BitsOfOne));
    }
    constexpr int group = KdTree::Group;
    for (const float *next = m_Own.Centred(leaf), *end = m_Own.Centred(leaf + 1); next != end;)
    {
      PacketVectors bits[group];
      for (int i = 0; i < group; ++i)
      {
        const Floats start = hn::NegMulAdd(All(next[i]), All(perCost), All(next[group + i]));
        for (int v = 0; v < VectorsPerPacket; ++v)
        {
          bits[i][v] = hn::MulAdd(room[0][v], All(next[2 * group + i]), start);
        }
      }
      next += 3 * group;
      for (int column = 1; column < columns; ++column, next += group)
      {
        for (int i = 0; i < group; ++i)
        {
          for (int v = 0; v < VectorsPerPacket; ++v)
          {
            bits[i][v] = hn::MulAdd(room[column][v], All(next[i]), bits[i][v]);
          }
        }
      }
      for (int v = 0; v < VectorsPerPacket; ++v)
      {
        const auto window = [&](int i) HWY_ATTR { return FromBits<VPrecision>(hn::Add(bits[i][v], own[v])); };
        static_assert(group == 4);
        sum[v] = hn::Add(sum[v], hn::Add(hn::Add(window(0), window(1)), hn::Add(window(2), window(3))));
      }
    }
  }

  Packet m_Reference;
  Packet m_Low{};
  Packet m_Gap{};
  const ClassTree & m_Own;
  const float * m_Voxels;
  Packet * m_Room;
  int m_Columns;
  float m_Weight;
  float m_Rate;
};
} // namespace voxclass::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
