#include "report/Intensities.h"

#include <algorithm>
#include <cmath>

namespace voxclass::report
{
namespace
{
constexpr std::size_t MostKeptVoxels = 360000;

VoxelValues
ValuesAt(const Piece & piece, const Index & voxel)
{
  VoxelValues values;
  values.number = *piece.classes.At<ClassNumber>(voxel);
  for (int channel = 0; channel < std::min(piece.channels.Count(), MostShownChannels); ++channel)
  {
    piece.channels.ReadRow(voxel, 1, channel, &values.input[channel]);
    values.corrected[channel] =
      piece.outputs.corrected ? piece.outputs.corrected.At<float>(voxel)[channel] : values.input[channel];
  }
  return values;
}
} // namespace

Range
CentralRange(std::vector<std::vector<float>> groups, double tail)
{
  Range range{ HUGE_VAL, -HUGE_VAL };
  for (std::vector<float> & values : groups)
  {
    if (values.empty())
    {
      continue;
    }
    const auto skipped = static_cast<std::ptrdiff_t>(tail * values.size());
    for (const auto at : { values.begin() + skipped, values.end() - 1 - skipped })
    {
      std::nth_element(values.begin(), at, values.end());
      range = { std::min<double>(range.low, *at), std::max<double>(range.high, *at) };
    }
  }
  if (range.low == range.high)
  {
    const double half = std::max(0.5, std::abs(range.low) / 100);
    return { range.low - half, range.high + half };
  }
  return range.low < range.high ? range : Range{};
}

Intensities::Intensities(const Segmenter & segmenter, FeatureSample sample)
  : m_Classes(segmenter.GetModel().Info().classes.size())
  , m_Sample(std::move(sample))
  , m_SampleValues(m_Sample.voxels.size())
{}

void
Intensities::Add(const Piece & piece)
{
  // Strides are powers of three, so that they do not fall in step with rows of 256 or 512 voxels.
  const std::size_t kept = MostKeptVoxels / m_Classes.size() / 3;
  ForEachRow(piece.box, [&](const Index & row) {
    const ClassNumber * numbers = piece.classes.At<ClassNumber>(row);
    for (std::int64_t x = 0, width = piece.box.Size(0); x < width; ++x)
    {
      if (numbers[x] == 0)
      {
        continue;
      }
      Thinned & own = m_Classes[numbers[x] - 1];
      if (own.seen++ != own.next)
      {
        continue;
      }
      own.values.push_back(ValuesAt(piece, { row[0] + x, row[1], row[2] }));
      own.next += own.stride;
      if (own.values.size() == 3 * kept)
      {
        for (std::size_t at = 0; at < kept; ++at)
        {
          own.values[at] = own.values[3 * at];
        }
        own.values.resize(kept);
        own.stride *= 3;
      }
    }
  });
  for (std::size_t row = 0; row < m_SampleValues.size(); ++row)
  {
    const Index & voxel = m_Sample.voxels[row];
    if (piece.box.Contains(VoxelBox(voxel)))
    {
      m_SampleValues[row] = ValuesAt(piece, voxel);
    }
  }
}

std::vector<std::vector<float>>
Intensities::PerClass(int channel, bool corrected) const
{
  std::vector<std::vector<float>> groups;
  for (const Thinned & own : m_Classes)
  {
    std::vector<float> & group = groups.emplace_back();
    for (const VoxelValues & values : own.values)
    {
      group.push_back((corrected ? values.corrected : values.input)[channel]);
    }
  }
  return groups;
}
} // namespace voxclass::report
