#include "tuning/Trees.h"

#include <algorithm>
#include <array>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tuning/Trees.cxx"
#include <hwy/foreach_target.h>

#include "simd/Vector-inl.h"

HWY_BEFORE_NAMESPACE();
namespace voxclass::HWY_NAMESPACE
{
constexpr hn::CappedTag<float, Trees::Group> group;
constexpr int GroupWidth = static_cast<int>(hn::MaxLanes(group));

void
FindLeaves(const Trees & trees, int tree, BlockView features, std::int32_t * leaves)
{
  const int depth = trees.depth;
  const int * columns = &trees.columns[tree * depth];
  const float * thresholds = &trees.thresholds[tree * depth];
  for (std::int64_t i = 0; i < features.count; i += PacketSize)
  {
    hn::Vec<IntTag> numbers[VectorsPerPacket];
    for (auto & number : numbers)
    {
      number = hn::Zero(ints);
    }
    for (int level = 0; level < depth; ++level)
    {
      for (int v = 0; v < VectorsPerPacket; ++v)
      {
        const auto above = hn::Gt(Get(features[columns[level]] + i + v * Width), All(thresholds[level]));
        numbers[v] = hn::Sub(hn::Add(numbers[v], numbers[v]), hn::VecFromMask(ints, hn::RebindMask(ints, above)));
      }
    }
    for (int v = 0; v < VectorsPerPacket; ++v)
    {
      hn::StoreU(numbers[v], ints, leaves + i + v * Width);
    }
  }
}

void
SumLeaves(const Trees & trees, BlockView features, BlockView scores)
{
  constexpr int chunk = 128;
  constexpr int together = 8;
  const int count = trees.Count();
  const std::int64_t size = trees.LeafSize();
  std::vector<std::int32_t> leaves(count * chunk);
  for (std::int64_t first = 0; first < features.count; first += chunk)
  {
    const BlockView part = features.Voxels(first, chunk);
    for (int tree = 0; tree < count; ++tree)
    {
      HWY_NAMESPACE::FindLeaves(trees, tree, part, &leaves[tree * chunk]);
    }
    for (int lowest = 0; lowest < trees.classes; lowest += GroupWidth)
    {
      for (int i = 0; i < WholePackets(part.count); i += together)
      {
        hn::Vec<decltype(group)> sums[together];
        for (auto & sum : sums)
        {
          sum = hn::Zero(group);
        }
        const float * table = trees.leaves.data() + lowest;
        for (int tree = 0; tree < count; ++tree, table += size << trees.depth)
        {
          HWY_UNROLL(8)
          for (int j = 0; j < together; ++j)
          {
            sums[j] = hn::Add(sums[j], hn::LoadU(group, table + leaves[tree * chunk + i + j] * size));
          }
        }
        float values[together][GroupWidth];
        HWY_UNROLL(8)
        for (int j = 0; j < together; ++j)
        {
          hn::StoreU(sums[j], group, values[j]);
        }
        for (int k = lowest; k < std::min(lowest + GroupWidth, trees.classes); ++k)
        {
          for (int j = 0; j < together; ++j)
          {
            scores[k][first + i + j] = values[j][k - lowest];
          }
        }
      }
    }
  }
}

void
ScoreSplits(SplitSearch search, const std::uint8_t * binOfRow, float * histogram, float * gains)
{
  constexpr hn::CappedTag<float, 2 * Trees::Group> pair;
  const int width = search.width;
  for (int k = 0; k < width; k += hn::MaxLanes(pair))
  {
    for (std::int64_t row = 0; row < search.rows; ++row)
    {
      float * cell = histogram + (search.leafOfRow[row] * search.bins + binOfRow[row]) * width + k;
      hn::StoreU(hn::Add(hn::LoadU(pair, cell), hn::LoadU(pair, search.statistics + row * width + k)), pair, cell);
    }
  }

  const auto gain = [&](auto gradient, auto curvature) {
    return hn::Div(hn::Mul(gradient, gradient), hn::Add(curvature, hn::Set(group, search.ridge)));
  };
  std::array<float, 256 * GroupWidth> sums;
  std::fill_n(sums.begin(), search.bins * GroupWidth, 0.0F);
  for (int leaf = 0; leaf < search.leaves; ++leaf)
  {
    for (int k = 0; k < width / 2; k += GroupWidth)
    {
      const float * cells = histogram + leaf * search.bins * width + k;
      auto gradient = hn::Zero(group);
      auto curvature = hn::Zero(group);
      const auto take = [&](int bin) {
        gradient = hn::Add(gradient, hn::LoadU(group, cells + bin * width));
        curvature = hn::Add(curvature, hn::LoadU(group, cells + bin * width + width / 2));
      };
      for (int bin = 0; bin < search.bins; ++bin)
      {
        take(bin);
      }
      const auto allGradient = std::exchange(gradient, hn::Zero(group));
      const auto allCurvature = std::exchange(curvature, hn::Zero(group));
      for (int bin = 0; bin + 1 < search.bins; ++bin)
      {
        take(bin);
        const auto both =
          hn::Add(gain(gradient, curvature), gain(hn::Sub(allGradient, gradient), hn::Sub(allCurvature, curvature)));
        hn::StoreU(hn::Add(hn::LoadU(group, &sums[bin * GroupWidth]), both), group, &sums[bin * GroupWidth]);
      }
    }
  }
  for (int bin = 0; bin + 1 < search.bins; ++bin)
  {
    gains[bin] = hn::ReduceSum(group, hn::LoadU(group, &sums[bin * GroupWidth]));
  }
}
} // namespace voxclass::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace voxclass
{
HWY_EXPORT(FindLeaves);
HWY_EXPORT(SumLeaves);
HWY_EXPORT(ScoreSplits);

void
FindLeaves(const Trees & trees, int tree, const BlockView & features, std::int32_t * leaves)
{
  HWY_DYNAMIC_DISPATCH(FindLeaves)(trees, tree, features, leaves);
}

void
SumLeaves(const Trees & trees, const BlockView & features, const BlockView & scores)
{
  HWY_DYNAMIC_DISPATCH(SumLeaves)(trees, features, scores);
}

void
ScoreSplits(const SplitSearch & search, const std::uint8_t * binOfRow, std::vector<float> & histogram, float * gains)
{
  histogram.assign(search.leaves * search.bins * search.width, 0);
  HWY_DYNAMIC_DISPATCH(ScoreSplits)(search, binOfRow, histogram.data(), gains);
}
} // namespace voxclass
#endif
