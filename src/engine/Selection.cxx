#include "engine/Selection.h"

#include "simd/Columns.h"

#include <algorithm>
#include <cstring>
#include <limits>

namespace voxclass
{
Box
Selection::Bounds() const
{
  Box bounds;
  for (const Run & run : m_Runs)
  {
    bounds = bounds.Hull(run.Bounds());
  }
  return bounds;
}

void
Selection::Clear()
{
  m_Runs.clear();
  m_Count = 0;
}

void
Selection::Add(const Index & start, std::int64_t length)
{
  m_Count += length;
  if (!m_Runs.empty())
  {
    Run & last = m_Runs.back();
    if (last.start[0] + last.length == start[0] && last.start[1] == start[1] && last.start[2] == start[2])
    {
      last.length += length;
      return;
    }
  }
  m_Runs.push_back({ start, length });
}

template <typename TFlagger>
void
Selection::Filter(TFlagger flag)
{
  m_Previous.swap(m_Runs);
  this->Clear();
  for (const Run & run : m_Previous)
  {
    m_Flags.resize(std::max<std::size_t>(m_Flags.size(), run.length));
    std::uint8_t * flags = m_Flags.data();
    if (flag(run, flags))
    {
      this->Add(run.start, run.length);
      continue;
    }
    const auto find = [&](int wanted, std::int64_t from) -> std::int64_t {
      const void * found = std::memchr(flags + from, wanted, run.length - from);
      return found != nullptr ? static_cast<const std::uint8_t *>(found) - flags : run.length;
    };
    for (std::int64_t from = find(1, 0); from < run.length;)
    {
      const std::int64_t to = find(0, from);
      this->Add(run.Voxel(from), to - from);
      from = find(1, to);
    }
  }
}

void
Selection::SelectMasked(const Piece & piece, const Box & tile)
{
  this->Clear();
  ForEachRow(tile, [&](const Index & start) { this->Add(start, tile.Size(0)); });
  if (piece.mask)
  {
    this->DropValue(piece.mask, 0);
  }
}

void
Selection::DropValue(const Volume & volume, double value)
{
  VisitScalar(volume.format.scalar, [&](auto zero) {
    using Value = decltype(zero);
    if (value < static_cast<double>(std::numeric_limits<Value>::lowest()) ||
        value >= static_cast<double>(std::numeric_limits<Value>::max()) + 1)
    {
      return;
    }
    this->Filter([&, dropped = static_cast<Value>(value)](const Run & run, std::uint8_t * flags) {
      const Value * row = volume.At<Value>(run.start);
      const std::int64_t length = run.length;
      const Value other = dropped;
      for (std::int64_t i = 0; i < length; ++i)
      {
        flags[i] = static_cast<std::uint8_t>((row[i] < other) | (row[i] > other));
      }
      return false;
    });
  });
}

std::int64_t
Selection::DropNonFinite(const Piece & piece)
{
  const std::int64_t before = m_Count;
  for (const Volume & image : piece.images)
  {
    if (image.format.IsInteger())
    {
      continue;
    }
    this->Filter([&](const Run & run, std::uint8_t * flags) {
      if (image.format.scalar == Scalar::Float32 &&
          AllFinite(image.At<float>(run.start), run.length * image.format.components))
      {
        return true;
      }
      m_Values.resize(run.length);
      std::fill_n(flags, run.length, 1);
      for (int component = 0; component < image.format.Channels(); ++component)
      {
        image.ReadRow(run.start, run.length, component, m_Values.data());
        for (std::int64_t i = 0; i < run.length; ++i)
        {
          flags[i] &= static_cast<std::uint8_t>(IsFinite(m_Values[i]));
        }
      }
      return false;
    });
  }
  return before - m_Count;
}

void
Selection::Gather(const std::vector<Volume> & volumes, Block & block) const
{
  int columns = 0;
  for (const Volume & volume : volumes)
  {
    columns += volume.format.Channels();
  }
  block.Resize(columns, m_Count);
  ForEachChannel(volumes, [&](const Volume & volume, int component, int column) {
    this->ForEachRun([&](const Run & run, std::int64_t position) {
      volume.ReadRow(run.start, run.length, component, block[column] + position);
    });
  });
}

void
Selection::Scatter(const BlockView & block, const Box & tile, const Volume & output) const
{
  this->ClearRest(tile, output);
  this->ForEachRun([&](const Run & run, std::int64_t position) {
    auto * row = output.At<float>(run.start);
    if (block.columns == 1)
    {
      std::copy_n(block[0] + position, run.length, row);
      return;
    }
    for (int column = 0; column < block.columns; ++column)
    {
      const float * values = block[column] + position;
      for (std::int64_t i = 0; i < run.length; ++i)
      {
        row[i * block.columns + column] = values[i];
      }
    }
  });
}

void
Selection::ClearRest(const Box & tile, const Volume & output) const
{
  if (m_Count == tile.Count())
  {
    return;
  }
  const std::int64_t bytes = tile.Size(0) * output.format.Bytes();
  ForEachRow(tile, [&](const Index & start) { std::memset(output.At(start), 0, bytes); });
}
} // namespace voxclass
