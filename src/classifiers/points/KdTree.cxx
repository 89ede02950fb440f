#include "classifiers/points/KdTree.h"

#include <algorithm>
#include <limits>
#include <numeric>

namespace voxclass
{
namespace
{
using Keyed = std::pair<float, std::int32_t>;

/** The column in which the points, or some dozens of them, vary most. */
int
WidestColumn(const Points & points, const Keyed * from, std::int64_t count)
{
  const std::int64_t step = 1 + count / 64;
  int widest = 0;
  float most = 0;
  for (int column = 0; column < points.columns && points.columns > 1; ++column)
  {
    const float origin = points.Row(from->second)[column];
    float sum = 0;
    float squares = 0;
    float seen = 0;
    for (std::int64_t i = 0; i < count; i += step, ++seen)
    {
      const float value = points.Row(from[i].second)[column] - origin;
      sum += value;
      squares += value * value;
    }
    if (squares - sum * sum / seen > most)
    {
      most = squares - sum * sum / seen;
      widest = column;
    }
  }
  return widest;
}
} // namespace

void
Points::Append(const Points & other, std::int64_t point)
{
  columns = other.columns;
  rows.insert(rows.end(), other.Row(point), other.Row(point) + columns);
  classes.push_back(other.classes[point]);
  counts.push_back(other.counts[point]);
}

KdTree::KdTree(const Points & points, int leafSize, Cells kind)
{
  const std::int64_t size = points.Size();
  while (size > std::int64_t{ m_FirstLeaf } * leafSize)
  {
    m_FirstLeaf *= 2;
  }
  int cells = m_FirstLeaf;
  while (kind == Cells::Fine && 2 * cells <= size)
  {
    cells *= 2;
  }
  m_Splits.resize(cells);
  m_Ranges.resize(2 * m_FirstLeaf);

  std::vector<Keyed> order(size);
  for (std::int32_t i = 0; i < size; ++i)
  {
    order[i].second = i;
  }
  for (int first = 1; first <= cells; first *= 2)
  {
    for (int i = 0; i < first; ++i)
    {
      const auto from = order.begin() + size * i / first;
      const auto to = order.begin() + size * (i + 1) / first;
      if (first <= m_FirstLeaf)
      {
        m_Ranges[first + i] = { from - order.begin(), to - order.begin() };
      }
      if (first == cells)
      {
        continue;
      }
      const int column = WidestColumn(points, &*from, to - from);
      std::for_each(from, to, [&](Keyed & item) { item.first = points.Row(item.second)[column]; });
      const auto middle = order.begin() + size * (2 * i + 1) / (2 * first);
      std::nth_element(from, middle, to, [](const Keyed & a, const Keyed & b) { return a.first < b.first; });
      m_Splits[first + i] = { (std::max_element(from, middle)->first + middle->first) / 2, column };
    }
  }
  for (const Keyed & item : order)
  {
    m_Points.Append(points, item.second);
  }
  m_Points.rows.resize((size + Group) * points.columns);

  m_Classes.resize(m_Ranges.size());
  for (int node = 1; node < m_Classes.size(); ++node)
  {
    const auto from = m_Points.classes.begin() + this->Begin(node);
    const auto to = m_Points.classes.begin() + this->End(node);
    m_Classes[node] = std::adjacent_find(from, to, std::not_equal_to<>()) == to ? *from : Mixed;
  }

  const int width = 2 * points.columns;
  m_Bounds.resize(m_Ranges.size() * width);
  for (int node = 2 * m_FirstLeaf - 1; node > 0; --node)
  {
    for (int column = 0; column < points.columns; ++column)
    {
      float least = std::numeric_limits<float>::infinity();
      float most = -least;
      const auto cover = [&](float value) {
        least = std::min(least, value);
        most = std::max(most, value);
      };
      for (int point = this->Begin(node); node >= m_FirstLeaf && point < this->End(node); ++point)
      {
        cover(m_Points.Row(point)[column]);
      }
      for (int corner = 0; node < m_FirstLeaf && corner < 4; ++corner)
      {
        cover(this->Bounds(2 * node + corner / 2)[2 * column + corner % 2]);
      }
      m_Bounds[node * width + 2 * column] = least;
      m_Bounds[node * width + 2 * column + 1] = most;
    }
  }
}

std::vector<std::int32_t>
KdTree::Route(const BlockView & voxels) const
{
  std::vector<std::int32_t> cells(voxels.count, 1);
  const Split * splits = m_Splits.data();
  for (std::int64_t first = 0; first < voxels.count; first += CachedVoxels)
  {
    // Level by level, so that the look-ups of different voxels overlap.
    const BlockView part = voxels.Voxels(first, CachedVoxels);
    std::int32_t * nodes = &cells[first];
    for (int level = 1; level < this->CellCount(); level *= 2)
    {
      for (std::int64_t i = 0; i < part.count; ++i)
      {
        const Split split = splits[nodes[i]];
        nodes[i] = 2 * nodes[i] + static_cast<int>(part[split.column][i] > split.value);
      }
    }
    std::for_each(nodes, nodes + part.count, [count = this->CellCount()](std::int32_t & node) { node -= count; });
  }
  return cells;
}
} // namespace voxclass
