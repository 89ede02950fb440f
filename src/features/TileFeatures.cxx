#include "features/TileFeatures.h"

#include <algorithm>
#include <cmath>

namespace voxclass
{
using Kind = Feature::Kind;

TileFeatures::TileFeatures(const FeatureList & features, const Subject & subject, const ScanState & scan)
  : m_Subject(&subject)
  , m_Scan(&scan)
  , m_Denoiser(subject.grid)
  , m_Reach(KernelReach(features, subject.grid))
{
  for (int image = 0; image < subject.images.size(); ++image)
  {
    for (int component = 0; component < subject.images[image]->Format().Channels(); ++component)
    {
      m_Channels.push_back({ image, component });
    }
  }
  for (const Feature & feature : features)
  {
    if (feature.HasScale())
    {
      const auto scale = std::find_if(
        m_Scales.begin(), m_Scales.end(), [&](const ScaleFeatures & other) { return other.Sigma() == feature.sigma; });
      (scale != m_Scales.end() ? *scale : m_Scales.emplace_back(feature.sigma, subject.grid))
        .Add(feature.kind, m_Columns);
    }
    else if (feature.kind == Kind::Denoised)
    {
      m_DenoisedColumns.push_back(m_Columns);
    }
    else
    {
      m_PointFeatures.emplace_back(feature.kind, m_Columns);
    }
    m_Columns += ColumnNames({ feature }, subject.grid.dimension, m_Channels.size(), subject.landmarks.size()).size();
  }
}

void
TileFeatures::ReadRow(const Piece & piece, int channel, const Index & start, std::int64_t count, float * values) const
{
  piece.images[m_Channels[channel].image].ReadRow(start, count, m_Channels[channel].component, values);
  if (m_Scan->correction)
  {
    m_Scan->correction->Apply(channel, start, count, values);
  }
}

void
TileFeatures::ReadChannel(const Piece & piece, int channel, const Selection & selection, float * values) const
{
  selection.ForEachRun([&](const Run & run, std::int64_t position) {
    this->ReadRow(piece, channel, run.start, run.length, values + position);
  });
}

// Here and below, values are counted from the first voxel of the image's row, so that they cannot depend on the tile.
void
TileFeatures::ComputePositions(const Selection & selection, const BlockView & output) const
{
  const Grid & grid = m_Subject->grid;
  selection.ForEachRun([&](const Run & run, std::int64_t position) {
    const Point rowOrigin = grid.ToPoint({ static_cast<double>(grid.extent.begin[0]),
                                           static_cast<double>(run.start[1]),
                                           static_cast<double>(run.start[2]) });
    const auto first = static_cast<std::int32_t>(run.start[0] - grid.extent.begin[0]);
    for (int axis = 0; axis < output.columns; ++axis)
    {
      const double origin = (rowOrigin[axis] - m_Scan->centre[axis]) / m_Scan->unit[axis];
      const double step = grid.direction[axis][0] * grid.spacing[0] / m_Scan->unit[axis];
      float * values = output[axis] + position;
      for (std::int32_t i = 0, length = run.length; i < length; ++i)
      {
        values[i] = static_cast<float>(origin + step * (first + i));
      }
    }
  });
}

void
TileFeatures::ComputeDistances(const Point & landmark, const Selection & selection, float * output) const
{
  const Grid & grid = m_Subject->grid;
  selection.ForEachRun([&](const Run & run, std::int64_t position) {
    const Point rowOrigin = grid.ToPoint({ static_cast<double>(grid.extent.begin[0]),
                                           static_cast<double>(run.start[1]),
                                           static_cast<double>(run.start[2]) });
    double along = 0;
    for (int axis = 0; axis < grid.dimension; ++axis)
    {
      along += (rowOrigin[axis] - landmark[axis]) * grid.direction[axis][0];
    }
    double across = 0;
    for (int axis = 0; axis < grid.dimension; ++axis)
    {
      across += std::pow(rowOrigin[axis] - landmark[axis] - along * grid.direction[axis][0], 2);
    }
    const auto first = static_cast<std::int32_t>(run.start[0] - grid.extent.begin[0]);
    for (std::int32_t i = 0, length = run.length; i < length; ++i)
    {
      const double ahead = along + grid.spacing[0] * (first + i);
      output[position + i] = std::sqrt(static_cast<float>(ahead * ahead + across));
    }
  });
}

void
TileFeatures::Compute(const Piece & piece, const Selection & selection, Block & output)
{
  output.Resize(m_Columns, selection.Count());
  if (selection.Count() == 0)
  {
    return;
  }
  for (const auto & [kind, column] : m_PointFeatures)
  {
    if (kind == Kind::Position)
    {
      this->ComputePositions(selection, output.Columns(column, m_Subject->grid.dimension));
    }
    for (int i = 0; kind == Kind::Intensity && i < m_Channels.size(); ++i)
    {
      this->ReadChannel(piece, i, selection, output[column + i]);
    }
    for (int i = 0; kind == Kind::Landmark && i < m_Subject->landmarks.size(); ++i)
    {
      this->ComputeDistances(m_Subject->landmarks[i], selection, output[column + i]);
    }
  }
  if (m_Scales.empty() && m_DenoisedColumns.empty())
  {
    return;
  }

  const Box box = selection.Bounds().Grown(m_Reach);
  for (int channel = 0; channel < m_Channels.size(); ++channel)
  {
    const auto read = [&](const Index & start, std::int64_t count, float * values) {
      this->ReadRow(piece, channel, start, count, values);
    };
    if (piece.images[m_Channels[channel].image].format.IsInteger())
    {
      m_Patch.Load(box, m_Subject->grid.extent, read);
    }
    else
    {
      m_Patch.LoadFilled(box, m_Subject->grid.extent, m_Reach, read);
    }
    for (const int column : m_DenoisedColumns)
    {
      m_Denoiser.Compute(m_Patch, m_Scan->noise[channel], selection, output[column + channel]);
    }
    for (ScaleFeatures & scale : m_Scales)
    {
      scale.Compute(m_Patch, channel, selection, output);
    }
  }
}

} // namespace voxclass
