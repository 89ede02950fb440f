#include "core/Block.h"

#include "voxclass/Volume.h"

#include <algorithm>

namespace voxclass
{
void
Block::Resize(int columnCount, std::int64_t voxelCount)
{
  columns = columnCount;
  count = voxelCount;
  stride = WholePackets(count) + PacketSize;
  const std::int64_t needed = columns * stride;
  if (needed > m_Capacity || !m_Memory)
  {
    m_Capacity = needed + needed / 4;
    std::size_t bytes = (m_Capacity + PacketSize) * sizeof(float);
    m_Memory.reset(new float[m_Capacity + PacketSize]);
    void * start = m_Memory.get();
    data = static_cast<float *>(std::align(PacketSize * sizeof(float), m_Capacity * sizeof(float), start, bytes));
    PreferHugePages(data, needed * sizeof(float));
  }
  for (int column = 0; column < columns; ++column)
  {
    std::fill((*this)[column] + count, (*this)[column] + stride, 0.0F);
  }
}

Block
Block::CopyOf(const BlockView & source)
{
  Block copy(source.columns, source.count);
  for (int column = 0; column < source.columns; ++column)
  {
    std::copy_n(source[column], source.count, copy[column]);
  }
  return copy;
}

Block
Block::Gather(const BlockView & source, const std::vector<std::int64_t> & voxels)
{
  Block block(source.columns, static_cast<std::int64_t>(voxels.size()));
  for (int column = 0; column < source.columns; ++column)
  {
    std::transform(voxels.begin(), voxels.end(), block[column], [values = source[column]](std::int64_t voxel) {
      return values[voxel];
    });
  }
  return block;
}

Block
Block::FromRows(const std::vector<float> & rows, int columnCount)
{
  Block block(columnCount, static_cast<std::int64_t>(rows.size()) / columnCount);
  for (int column = 0; column < columnCount; ++column)
  {
    for (std::int64_t i = 0; i < block.count; ++i)
    {
      block[column][i] = rows[i * columnCount + column];
    }
  }
  return block;
}

std::vector<float>
ToRows(const BlockView & block)
{
  std::vector<float> rows(block.count * block.columns);
  for (int column = 0; column < block.columns; ++column)
  {
    for (std::int64_t i = 0; i < block.count; ++i)
    {
      rows[i * block.columns + column] = block[column][i];
    }
  }
  return rows;
}
} // namespace voxclass
