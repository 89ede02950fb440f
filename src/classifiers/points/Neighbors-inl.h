// Included once for each of Highway's targets.
#if defined(voxclass_Neighbors_inl_h) == defined(HWY_TARGET_TOGGLE)
#  ifdef voxclass_Neighbors_inl_h
#    undef voxclass_Neighbors_inl_h
#  else
#    define voxclass_Neighbors_inl_h
#  endif

#  include "classifiers/Distance-inl.h"
#  include "classifiers/points/KdTree.h"

#  include <algorithm>
#  include <limits>

HWY_BEFORE_NAMESPACE();
namespace voxclass::HWY_NAMESPACE
{
/** One value for each voxel of a packet. */
struct alignas(PacketSize * sizeof(float)) Packet
{
  float lanes[PacketSize];

  HWY_INLINE Floats
  operator[](int vector) const
  {
    return hn::Load(floats, lanes + vector * Width);
  }
  HWY_INLINE void
  Set(int vector, Floats values)
  {
    hn::Store(values, floats, lanes + vector * Width);
  }
  HWY_INLINE void
  Fill(float value)
  {
    std::fill_n(lanes, PacketSize, value);
  }
};

using PacketVectors = Floats[VectorsPerPacket];

HWY_INLINE Floats
Voxels(const float * voxels, int column, int vector)
{
  return Get(voxels + column * PacketSize + vector * Width);
}

/** The costs from a packet to KdTree::Group successive points. */
template <typename TCost>
HWY_INLINE void
GroupCosts(TCost kind, const float * voxels, const float * rows, int columns, PacketVectors * costs)
{
  for (int point = 0; point < KdTree::Group; ++point)
  {
    for (int v = 0; v < VectorsPerPacket; ++v)
    {
      costs[point][v] = hn::Zero(floats);
    }
  }
  for (int column = 0; column < columns; ++column)
  {
    for (int point = 0; point < KdTree::Group; ++point)
    {
      for (int v = 0; v < VectorsPerPacket; ++v)
      {
        costs[point][v] =
          kind.Add(costs[point][v], hn::Sub(Voxels(voxels, column, v), All(rows[point * columns + column])));
      }
    }
  }
}

HWY_INLINE bool
AnyWithin(const PacketVectors & costs, const Packet & limit)
{
  auto within = hn::Le(costs[0], limit[0]);
  for (int v = 1; v < VectorsPerPacket; ++v)
  {
    within = hn::Or(within, hn::Le(costs[v], limit[v]));
  }
  return !hn::AllFalse(floats, within);
}

/** Finds the k nearest points of all voxels of a packet in one walk through the tree. */
template <typename TCost>
class NeighborSearch
{
public:
  /** A point that was near enough to some voxel when it was met. */
  struct Found
  {
    std::int32_t point;
    std::int32_t slot;
  };

  NeighborSearch(const KdTree & tree, TCost kind, int neighbors)
    : m_Tree(tree)
    , m_Kind(kind)
    , m_Best(neighbors)
  {}

  /** From now on finds only the points of class `own`, or only the others. */
  void
  Restrict(int own, bool wanted)
  {
    m_Own = own;
    m_WantsOwn = wanted;
  }

  void
  Search(const float * voxels)
  {
    const int columns = m_Tree.Sorted().columns;
    for (int v = 0; v < VectorsPerPacket; ++v)
    {
      Floats largest = hn::Zero(floats);
      for (int column = 0; column < columns; ++column)
      {
        largest = hn::Max(largest, hn::Abs(Voxels(voxels, column, v)));
      }
      m_Magnitude.Set(v, largest);
    }
    for (Packet & best : m_Best)
    {
      best.Fill(Infinity);
    }
    m_Limit.Fill(Infinity);
    m_Reach.Fill(Infinity);
    m_Count = 0;

    int stack[64];
    int top = 0;
    for (stack[top++] = 1; top > 0;)
    {
      const int node = stack[--top];
      if ((m_Tree.ClassOf(node) != KdTree::Mixed && !this->Wants(m_Tree.ClassOf(node))) || !this->Reaches(voxels, node))
      {
        continue;
      }
      if (node >= m_Tree.FirstLeaf())
      {
        this->ScanLeaf(voxels, node);
        continue;
      }
      const KdTree::Split & split = m_Tree.SplitOf(node);
      const int nearer = 2 * node + static_cast<int>(voxels[split.column * PacketSize + PacketSize / 2] > split.value);
      stack[top++] = nearer ^ 1;
      stack[top++] = nearer;
    }
  }

  const Packet &
  Nearest() const
  {
    return m_Best.front();
  }

  /** The k-th cost moved out (side 1) or in (side -1) by the rounding of the scaled features. Costs between the two
   * are tied: equal steps of an integer image need not stay equal as floats. */
  HWY_INLINE Floats
  TieEdge(int vector, float side) const
  {
    const Floats cost = m_Best.back()[vector];
    const Floats length = m_Kind.ToLength(cost);
    const Floats moved =
      hn::MulAdd(hn::Add(hn::Min(length, All(1e30F)), m_Magnitude[vector]), All(side * 0x1p-22F), length);
    const Floats edge = m_Kind.FromLength(hn::Max(moved, hn::Zero(floats)));
    return side > 0 ? hn::Max(edge, cost) : hn::Min(edge, cost);
  }

  /** Includes every point up to the outer edge of each voxel. */
  Found *
  begin()
  {
    return m_Found.data();
  }
  Found *
  end()
  {
    return m_Found.data() + m_Count;
  }
  const Packet &
  CostsOf(const Found & found) const
  {
    return m_Costs[found.slot];
  }

private:
  static constexpr float Infinity = std::numeric_limits<float>::infinity();

  bool
  Wants(int classIndex) const
  {
    return (classIndex == m_Own) == m_WantsOwn;
  }

  HWY_INLINE bool
  Reaches(const float * voxels, int node) const
  {
    const float * bounds = m_Tree.Bounds(node);
    PacketVectors costs;
    for (auto & cost : costs)
    {
      cost = hn::Zero(floats);
    }
    for (int column = 0, columns = m_Tree.Sorted().columns; column < columns; ++column)
    {
      for (int v = 0; v < VectorsPerPacket; ++v)
      {
        const Floats value = Voxels(voxels, column, v);
        costs[v] =
          m_Kind.Add(costs[v], hn::Sub(value, hn::Clamp(value, All(bounds[2 * column]), All(bounds[2 * column + 1]))));
      }
    }
    return AnyWithin(costs, m_Reach);
  }

  void
  ScanLeaf(const float * voxels, int leaf)
  {
    const Points & points = m_Tree.Sorted();
    const int end = m_Tree.End(leaf);
    const std::size_t room = m_Count + end - m_Tree.Begin(leaf) + KdTree::Group;
    if (room > m_Found.size())
    {
      m_Found.resize(2 * room);
      m_Costs.resize(2 * room);
    }

    // Every point is written, and kept by moving on: a branch here could not be predicted.
    int count = m_Count;
    Found * const found = m_Found.data();
    Packet * const slots = m_Costs.data();
    const Packet limit = m_Limit;
    for (int first = m_Tree.Begin(leaf); first < end; first += KdTree::Group)
    {
      PacketVectors costs[KdTree::Group];
      GroupCosts(m_Kind, voxels, points.Row(first), points.columns, costs);
      for (int i = 0; i < KdTree::Group; ++i)
      {
        found[count] = { first + i, count };
        for (int v = 0; v < VectorsPerPacket; ++v)
        {
          slots[count].Set(v, costs[i][v]);
        }
        count += static_cast<int>(AnyWithin(costs[i], limit)) & static_cast<int>(first + i < end);
      }
    }
    if (count == m_Count)
    {
      return;
    }

    const Packet * waiting = nullptr;
    for (; m_Count < count; ++m_Count)
    {
      for (int copies = static_cast<int>(std::min<float>(points.counts[found[m_Count].point], m_Best.size()));
           copies > 0 && this->Wants(points.classes[found[m_Count].point]);
           --copies)
      {
        if (waiting != nullptr)
        {
          this->Insert(*waiting, slots[m_Count]);
        }
        waiting = waiting != nullptr ? nullptr : &slots[m_Count];
      }
    }
    if (waiting != nullptr)
    {
      Packet none;
      none.Fill(Infinity);
      this->Insert(*waiting, none);
    }
    for (int v = 0; v < VectorsPerPacket; ++v)
    {
      m_Limit.Set(v, this->TieEdge(v, 1));
      // Approximate powers may put a box a little farther away than a point in it.
      m_Reach.Set(v, hn::Mul(m_Limit[v], All(1.0001F)));
    }
  }

  /** Merges two costs into each voxel's sorted best. Floats that are not negative order as integers, which is faster.
   */
  HWY_INLINE void
  Insert(const Packet & first, const Packet & second)
  {
    using Ints = hn::Vec<IntTag>;
    Ints low[VectorsPerPacket];
    Ints high[VectorsPerPacket];
    Ints oneBack[VectorsPerPacket];
    Ints twoBack[VectorsPerPacket];
    for (int v = 0; v < VectorsPerPacket; ++v)
    {
      low[v] = hn::BitCast(ints, hn::Min(first[v], second[v]));
      high[v] = hn::BitCast(ints, hn::Max(first[v], second[v]));
      oneBack[v] = hn::Zero(ints);
      twoBack[v] = hn::Zero(ints);
    }
    for (Packet & best : m_Best)
    {
      for (int v = 0; v < VectorsPerPacket; ++v)
      {
        const Ints old = hn::BitCast(ints, best[v]);
        best.Set(v,
                 hn::BitCast(floats, hn::Min(hn::Min(old, hn::Max(oneBack[v], low[v])), hn::Max(twoBack[v], high[v]))));
        twoBack[v] = oneBack[v];
        oneBack[v] = old;
      }
    }
  }

  Packet m_Magnitude{};
  Packet m_Limit{};
  Packet m_Reach{};
  const KdTree & m_Tree;
  TCost m_Kind;
  std::vector<Packet> m_Best;
  std::vector<Packet> m_Costs;
  std::vector<Found> m_Found;
  int m_Count = 0;
  int m_Own = -1;
  bool m_WantsOwn = false;
};
} // namespace voxclass::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
