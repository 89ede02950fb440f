#include "classifiers/points/Scorers.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "classifiers/points/VoteScorer.cxx"
#include <hwy/foreach_target.h>

#include "classifiers/points/Neighbors-inl.h"

HWY_BEFORE_NAMESPACE();
namespace voxclass::HWY_NAMESPACE
{
template <typename TCost>
class VoteScorer : public PacketScorer
{
public:
  VoteScorer(const PointCloud & cloud, const Distance & distance, TCost kind, int neighbors, Votes votes)
    : m_Search(cloud.tree, kind, neighbors)
    , m_Cloud(cloud)
    , m_Distance(distance)
    , m_Kind(kind)
    , m_Neighbors(neighbors)
    , m_Votes(votes)
    , m_Sure(cloud.ClassCount())
    , m_Tied(cloud.ClassCount())
  {}

  void
  Score(const float * voxels, const std::int32_t *, int, float *, float * scores) override
  {
    m_Search.Search(voxels);
    // The order of finding depends on the packet. Sums of whole votes are exact in any order, but those of weights not.
    if (m_Votes == Votes::Distance)
    {
      std::sort(m_Search.begin(), m_Search.end(), [](const auto & a, const auto & b) { return a.point < b.point; });
    }

    PacketVectors inner;
    PacketVectors outer;
    PacketVectors sureCount;
    PacketVectors tiedCount;
    for (int v = 0; v < VectorsPerPacket; ++v)
    {
      inner[v] = m_Search.TieEdge(v, -1);
      outer[v] = m_Search.TieEdge(v, 1);
      sureCount[v] = tiedCount[v] = hn::Zero(floats);
    }
    std::fill(m_Sure.begin(), m_Sure.end(), Packet{});
    std::fill(m_Tied.begin(), m_Tied.end(), Packet{});
    const Points & points = m_Cloud.tree.Sorted();
    for (const auto & found : m_Search)
    {
      const Floats count = All(points.counts[found.point]);
      Packet & sureVotes = m_Sure[points.classes[found.point]];
      Packet & tiedVotes = m_Tied[points.classes[found.point]];
      for (int v = 0; v < VectorsPerPacket; ++v)
      {
        const Floats cost = m_Search.CostsOf(found)[v];
        const auto sure = hn::Lt(cost, inner[v]);
        const auto tied = hn::AndNot(sure, hn::Le(cost, outer[v]));
        const Floats vote = m_Votes == Votes::Distance ? hn::Mul(count, this->Closeness(cost, v)) : count;
        sureVotes.Set(v, hn::Add(sureVotes[v], hn::IfThenElseZero(sure, vote)));
        tiedVotes.Set(v, hn::Add(tiedVotes[v], hn::IfThenElseZero(tied, vote)));
        sureCount[v] = hn::Add(sureCount[v], hn::IfThenElseZero(sure, count));
        tiedCount[v] = hn::Add(tiedCount[v], hn::IfThenElseZero(tied, count));
      }
    }

    // Multiplied through by the number of tied voxels, so that equal votes stay exactly equal.
    for (int c = 0; c < m_Cloud.ClassCount(); ++c)
    {
      for (int v = 0; v < VectorsPerPacket; ++v)
      {
        const Floats votes =
          hn::MulAdd(m_Sure[c][v], tiedCount[v], hn::Mul(m_Tied[c][v], hn::Sub(All(m_Neighbors), sureCount[v])));
        Put(hn::Mul(votes, All(m_Cloud.classWeights[c])), scores + c * PacketSize + v * Width);
      }
    }
  }

private:
  /** In proportion to the inverse distance. Where a voxel equals training voxels, only those count. */
  HWY_INLINE Floats
  Closeness(Floats cost, int vector) const
  {
    const Floats nearest = m_Search.Nearest()[vector];
    return hn::IfThenElse(hn::Le(cost, nearest),
                          All(1),
                          hn::Div(ToDistance(m_Kind, m_Distance, nearest), ToDistance(m_Kind, m_Distance, cost)));
  }

  NeighborSearch<TCost> m_Search;
  const PointCloud & m_Cloud;
  Distance m_Distance;
  TCost m_Kind;
  int m_Neighbors;
  Votes m_Votes;
  std::vector<Packet> m_Sure;
  std::vector<Packet> m_Tied;
};

std::unique_ptr<PacketScorer>
NewVoteScorer(const PointCloud & cloud, const Distance & distance, int neighbors, Votes votes)
{
  std::unique_ptr<PacketScorer> scorer;
  VisitCost(distance, [&](auto kind) HWY_ATTR {
    scorer = std::make_unique<VoteScorer<decltype(kind)>>(cloud, distance, kind, neighbors, votes);
  });
  return scorer;
}

template <typename TCost>
std::vector<float>
SafeCostsOf(TCost kind, const KdTree & tree, const std::vector<float> & centres, int own, int enough, int neighbors)
{
  NeighborSearch<TCost> friends(tree, kind, enough);
  NeighborSearch<TCost> rivals(tree, kind, neighbors - enough + 1);
  friends.Restrict(own, true);
  rivals.Restrict(own, false);
  const int columns = tree.Sorted().columns;
  const std::int64_t count = centres.size() / columns;
  std::vector<float> packet(columns * PacketSize);
  std::vector<float> costs(WholePackets(count));
  for (std::int64_t first = 0; first < count; first += PacketSize)
  {
    for (std::size_t i = 0; i < packet.size(); ++i)
    {
      packet[i] = centres[std::min<std::int64_t>(first + i % PacketSize, count - 1) * columns + i / PacketSize];
    }
    friends.Search(packet.data());
    rivals.Search(packet.data());
    for (int v = 0; v < VectorsPerPacket; ++v)
    {
      // The margin, many times that of a tie, covers all rounding.
      const Floats inner = kind.ToLength(friends.TieEdge(v, 64));
      const Floats outer = kind.ToLength(rivals.TieEdge(v, -64));
      Put(hn::IfThenElseZero(hn::Lt(inner, outer), kind.FromLength(hn::Mul(hn::Sub(outer, inner), All(0.499F)))),
          &costs[first + v * Width]);
    }
  }
  return costs;
}

std::vector<float>
SafeCosts(const KdTree & tree,
          const Distance & distance,
          const std::vector<float> & centres,
          int own,
          int enough,
          int neighbors)
{
  std::vector<float> costs;
  VisitCost(distance, [&](auto kind) HWY_ATTR { costs = SafeCostsOf(kind, tree, centres, own, enough, neighbors); });
  return costs;
}
} // namespace voxclass::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace voxclass
{
HWY_EXPORT(NewVoteScorer);
HWY_EXPORT(SafeCosts);

std::vector<float>
SafeCosts(const KdTree & tree,
          const Distance & distance,
          const std::vector<float> & centres,
          int own,
          int enough,
          int neighbors)
{
  return HWY_DYNAMIC_DISPATCH(SafeCosts)(tree, distance, centres, own, enough, neighbors);
}

std::unique_ptr<PacketScorer>
NewVoteScorer(const PointCloud & cloud, const Distance & distance, int neighbors, Votes votes)
{
  return HWY_DYNAMIC_DISPATCH(NewVoteScorer)(cloud, distance, neighbors, votes);
}
} // namespace voxclass
#endif
