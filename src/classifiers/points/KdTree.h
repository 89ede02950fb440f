#ifndef voxclass_KdTree_h
#define voxclass_KdTree_h

#include "core/Block.h"

namespace voxclass
{
/** Training vectors, one after another. Each stands for `counts` equal voxels of its class. */
struct Points
{
  int columns = 0;
  std::vector<float> rows;
  std::vector<std::int32_t> classes;
  std::vector<float> counts;

  std::int64_t
  Size() const
  {
    return static_cast<std::int64_t>(classes.size());
  }
  const float *
  Row(std::int64_t point) const
  {
    return &rows[point * columns];
  }
  void
  Append(const Points & other, std::int64_t point);
};

/** A balanced kd-tree. The root is node 1, and the children of node n are 2n and 2n + 1. */
class KdTree
{
public:
  /** Kernels take the points of a leaf in groups of this many, and may read that far past the last. */
  static constexpr int Group = 4;

  struct Split
  {
    float value;
    std::int32_t column;
  };

  /** Whether the splits go on below the leaves, down to cells of one or two points. */
  enum class Cells : std::uint8_t
  {
    Fine,
    Leaves
  };

  KdTree(const Points & points, int leafSize, Cells kind = Cells::Fine);

  /** In the order of the leaves. */
  const Points &
  Sorted() const
  {
    return m_Points;
  }

  int
  FirstLeaf() const
  {
    return m_FirstLeaf;
  }
  int
  Begin(int node) const
  {
    return m_Ranges[node].first;
  }
  int
  End(int node) const
  {
    return m_Ranges[node].second;
  }
  const Split &
  SplitOf(int node) const
  {
    return m_Splits[node];
  }

  /** The class of all points of a node, or Mixed. */
  static constexpr int Mixed = -1;
  int
  ClassOf(int node) const
  {
    return m_Classes[node];
  }

  /** The least and the greatest value of each column in turn. */
  const float *
  Bounds(int node) const
  {
    return &m_Bounds[std::size_t{ 2 } * node * m_Points.columns];
  }

  int
  CellCount() const
  {
    return static_cast<int>(m_Splits.size());
  }
  int
  PointOfCell(int cell) const
  {
    return static_cast<int>(m_Points.Size() * cell / this->CellCount());
  }

  /** The cell of each voxel. Voxels of the same or successive cells lie close together. */
  std::vector<std::int32_t>
  Route(const BlockView & voxels) const;

private:
  Points m_Points;
  int m_FirstLeaf = 1;
  std::vector<Split> m_Splits;
  std::vector<std::pair<int, int>> m_Ranges;
  std::vector<float> m_Bounds;
  std::vector<int> m_Classes;
};
} // namespace voxclass

#endif
