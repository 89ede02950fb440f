#include "classifiers/Distance.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "classifiers/DistanceKernels.cxx"
#include <hwy/foreach_target.h>

#include "classifiers/Distance-inl.h"

HWY_BEFORE_NAMESPACE();
namespace voxclass::HWY_NAMESPACE
{
template <typename TCost>
HWY_INLINE void
PacketCosts(TCost kind, const BlockView & features, std::int64_t first, const float * point, Floats * costs)
{
  for (int v = 0; v < VectorsPerPacket; ++v)
  {
    costs[v] = hn::Zero(floats);
  }
  for (int column = 0; column < features.columns; ++column)
  {
    for (int v = 0; v < VectorsPerPacket; ++v)
    {
      costs[v] = kind.Add(costs[v], hn::Sub(Get(features[column] + first + v * Width), All(point[column])));
    }
  }
}

template <typename TCost>
void
NearestOf(TCost kind, BlockView features, const float * centres, int count, std::int32_t * nearest, float * costs)
{
  for (std::int64_t i = 0; i < features.count; i += PacketSize)
  {
    Floats least[VectorsPerPacket];
    hn::Vec<IntTag> winners[VectorsPerPacket];
    PacketCosts(kind, features, i, centres, least);
    for (auto & winner : winners)
    {
      winner = hn::Zero(ints);
    }
    for (int centre = 1; centre < count; ++centre)
    {
      Floats cost[VectorsPerPacket];
      PacketCosts(kind, features, i, centres + centre * features.columns, cost);
      for (int v = 0; v < VectorsPerPacket; ++v)
      {
        winners[v] = hn::IfThenElse(hn::RebindMask(ints, hn::Lt(cost[v], least[v])), hn::Set(ints, centre), winners[v]);
        least[v] = hn::Min(least[v], cost[v]);
      }
    }
    for (int v = 0; v < VectorsPerPacket; ++v)
    {
      if (nearest != nullptr)
      {
        hn::StoreU(winners[v], ints, nearest + i + v * Width);
      }
      if (costs != nullptr)
      {
        Put(least[v], costs + i + v * Width);
      }
    }
  }
}

void
NearestCentres(const Distance & distance,
               BlockView features,
               const float * centres,
               int count,
               std::int32_t * nearest,
               float * costs)
{
  VisitCost(distance, [&](auto kind) HWY_ATTR { NearestOf(kind, features, centres, count, nearest, costs); });
}

void
ToDistances(const Distance & distance, float * costs, std::int64_t count)
{
  VisitCost(distance, [&](auto kind) HWY_ATTR {
    for (std::int64_t i = 0; i < count; i += Width)
    {
      Put(ToDistance(kind, distance, Get(costs + i)), costs + i);
    }
  });
}

double
Slope(const Distance & distance, const float * values, const float * weights, std::int64_t count, float centre)
{
  double slope = 0;
  for (std::int64_t first = 0; first < count; first += CachedVoxels)
  {
    Floats sum = hn::Zero(floats);
    for (std::int64_t i = first; i < HWY_MIN(count, first + CachedVoxels); i += Width)
    {
      const Floats difference = hn::Mul(hn::Sub(All(centre), Get(values + i)), All(distance.scale));
      sum = hn::MulAdd(hn::CopySign(Power(hn::Abs(difference), distance.power - 1), difference), Get(weights + i), sum);
    }
    slope += hn::ReduceSum(floats, sum);
  }
  return slope;
}
} // namespace voxclass::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace voxclass
{
HWY_EXPORT(NearestCentres);
HWY_EXPORT(ToDistances);
HWY_EXPORT(Slope);

void
Distance::Costs(const BlockView & features, const float * point, float * costs) const
{
  HWY_DYNAMIC_DISPATCH(NearestCentres)(*this, features, point, 1, nullptr, costs);
}

void
Distance::Nearest(const BlockView & features,
                  const std::vector<float> & centres,
                  std::int32_t * nearest,
                  float * costs) const
{
  HWY_DYNAMIC_DISPATCH(NearestCentres)(
    *this, features, centres.data(), centres.size() / features.columns, nearest, costs);
}

void
Distance::CostsToDistances(float * costs, std::int64_t count) const
{
  HWY_DYNAMIC_DISPATCH(ToDistances)(*this, costs, count);
}

double
Distance::MinkowskiSlope(const float * values, const float * weights, std::int64_t count, float centre) const
{
  return HWY_DYNAMIC_DISPATCH(Slope)(*this, values, weights, count, centre);
}
} // namespace voxclass
#endif
