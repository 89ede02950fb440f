#ifndef voxclass_Block_h
#define voxclass_Block_h

#include <cstdint>
#include <memory>
#include <vector>

namespace voxclass
{
/** Kernels work on whole packets of this many voxels, so every voxel meets the same arithmetic wherever it lies. */
constexpr int PacketSize = 16;

/** A few columns of this many voxels stay in the first-level cache between two kernels. */
constexpr std::int64_t CachedVoxels = 512;

constexpr std::int64_t
WholePackets(std::int64_t count)
{
  return (count + PacketSize - 1) / PacketSize * PacketSize;
}

/** The feature vectors of `count` voxels, feature by feature. Each column has room for one more packet. */
struct BlockView
{
  float * data = nullptr;
  std::int64_t stride = 0;
  std::int64_t count = 0;
  int columns = 0;

  explicit
  operator bool() const
  {
    return columns > 0;
  }
  float *
  operator[](int column) const
  {
    return data + column * stride;
  }

  /** At most `most` voxels from `first`, which is a multiple of PacketSize. */
  BlockView
  Voxels(std::int64_t first, std::int64_t most) const
  {
    return columns == 0 ? BlockView{}
                        : BlockView{ data + first, stride, most < count - first ? most : count - first, columns };
  }

  BlockView
  Columns(int first, int number) const
  {
    return { (*this)[first], stride, count, number };
  }
};

/** A BlockView that owns its memory and reuses it. */
class Block : public BlockView
{
public:
  Block() = default;
  Block(int columnCount, std::int64_t voxelCount)
  {
    this->Resize(columnCount, voxelCount);
  }

  /** The values are undefined afterwards; the room behind them is zero. */
  void
  Resize(int columnCount, std::int64_t voxelCount);

  static Block
  CopyOf(const BlockView & source);

  /** The listed voxels of `source`, in that order. */
  static Block
  Gather(const BlockView & source, const std::vector<std::int64_t> & voxels);

  /** From and to one voxel after another. */
  static Block
  FromRows(const std::vector<float> & rows, int columnCount);

private:
  std::unique_ptr<float[]> m_Memory;
  std::int64_t m_Capacity = 0;
};

std::vector<float>
ToRows(const BlockView & block);
} // namespace voxclass

#endif
