#include "report/Statistics.h"

#include "tables/CsvWriter.h"

#include <algorithm>
#include <cmath>

namespace voxclass::report
{
namespace
{
void
Merge(ClassStatistics & total, const ClassStatistics & part)
{
  total.voxels += part.voxels;
  total.fractions += part.fractions;
  total.judged += part.judged;
  total.closeCalls += part.closeCalls;
  total.bounds = total.bounds.Hull(part.bounds);
  for (std::size_t channel = 0; channel < std::min(total.channels.size(), part.channels.size()); ++channel)
  {
    total.channels[channel].Add(part.channels[channel]);
  }
}
} // namespace

void
Spread::Add(const Spread & other)
{
  shift = count == 0 ? other.shift : shift;
  const double step = other.shift - shift;
  squares += other.squares + step * (2 * other.sum + other.count * step);
  sum += other.sum + other.count * step;
  count += other.count;
}

double
Spread::Mean() const
{
  return count < 1 ? std::nan("") : shift + sum / count;
}

double
Spread::Deviation() const
{
  return count < 2 ? std::nan("") : std::sqrt(std::max(squares - sum * sum / count, 0.0) / (count - 1));
}

double
CloseCall(Method method)
{
  return method == Method::KMeans ? 0.25 : 0.7;
}

Statistics::Statistics(const Segmenter & segmenter)
  : m_Grid(segmenter.GetSubject().grid)
  , m_HasFractions(segmenter.HasFractions())
  , m_CloseCall(CloseCall(segmenter.GetModel().Info().method))
  , m_Classes(segmenter.GetModel().Info().classes.size())
{
  for (ClassStatistics & each : m_Classes)
  {
    each.channels.resize(segmenter.GetSubject().ChannelCount());
  }
}

std::vector<ClassStatistics>
Statistics::Measure(const Piece & piece, const Box & layer) const
{
  const std::int64_t width = layer.Size(0);
  const int channels = piece.channels.Count();
  const std::size_t count = m_Classes.size();
  std::vector<ClassStatistics> classes(count);
  std::vector<double> values(width * channels);
  ForEachRow(layer, [&](const Index & row) {
    const ClassNumber * numbers = piece.classes.At<ClassNumber>(row);
    const float * confidence = piece.outputs.confidence ? piece.outputs.confidence.At<float>(row) : nullptr;
    const float * fractions = piece.outputs.fractions ? piece.outputs.fractions.At<float>(row) : nullptr;
    for (int channel = 0; channel < channels; ++channel)
    {
      piece.channels.ReadRow(row, width, channel, &values[channel * width]);
    }
    for (std::int64_t x = 0; x < width; ++x)
    {
      if (numbers[x] == 0)
      {
        continue;
      }
      ClassStatistics & own = classes[numbers[x] - 1];
      if (own.voxels++ == 0)
      {
        own.channels.resize(channels);
        own.bounds = { { layer.end[0], row[1], row[2] }, { layer.begin[0], 0, row[2] + 1 } };
      }
      own.bounds.begin[0] = std::min(own.bounds.begin[0], row[0] + x);
      own.bounds.end[0] = std::max(own.bounds.end[0], row[0] + x + 1);
      own.bounds.end[1] = row[1] + 1;
      own.judged += confidence != nullptr ? 1 : 0;
      own.closeCalls += confidence != nullptr && confidence[x] < m_CloseCall ? 1 : 0;
      for (int channel = 0; channel < channels; ++channel)
      {
        own.channels[channel].Add(values[channel * width + x]);
      }
      for (std::size_t position = 0; fractions != nullptr && position < count; ++position)
      {
        classes[position].fractions += fractions[x * count + position];
      }
    }
  });
  return classes;
}

void
Statistics::Add(const Piece & piece, const Execution & execution)
{
  // Slabs are made of whole layers, so sums per layer, merged in order, are the same for any slabs.
  const int axis = m_Grid.SlabAxis();
  constexpr std::int64_t LayersAtOnce = 256;
  for (std::int64_t first = 0; first < piece.box.Size(axis); first += LayersAtOnce)
  {
    std::vector<std::vector<ClassStatistics>> layers(std::min(LayersAtOnce, piece.box.Size(axis) - first));
    execution.ForEach(layers.size(), [&](std::int64_t layer, int) {
      layers[layer] = Measure(piece, Layer(piece.box, axis, first + layer));
    });
    for (const auto & layer : layers)
    {
      for (std::size_t position = 0; position < m_Classes.size(); ++position)
      {
        Merge(m_Classes[position], layer[position]);
      }
    }
  }
}

void
Statistics::AddCloseCalls(const Piece & piece)
{
  const std::vector<ClassStatistics> parts = Measure(piece, piece.box);
  for (std::size_t position = 0; position < m_Classes.size(); ++position)
  {
    m_Classes[position].judged += parts[position].judged;
    m_Classes[position].closeCalls += parts[position].closeCalls;
  }
}

ClassStatistics
Statistics::Total() const
{
  ClassStatistics total;
  for (const ClassStatistics & part : m_Classes)
  {
    Merge(total, part);
  }
  return total;
}

double
Statistics::Share(std::size_t position) const
{
  return m_Classes[position].voxels / std::max<double>(Total().voxels, 1);
}

std::string
Statistics::ToTable(const std::vector<ClassInfo> & classes, char separator) const
{
  const std::string size = SizeKey(m_Grid.dimension);
  CsvWriter table(separator);
  table << "label" << "name" << "voxels" << size;
  if (m_HasFractions)
  {
    table << "fraction_" + size;
  }
  for (std::size_t channel = 1; channel <= m_Classes.front().channels.size(); ++channel)
  {
    table << "mean_" + std::to_string(channel) << "sd_" + std::to_string(channel);
  }
  table.EndRow();
  for (std::size_t position = 0; position < classes.size(); ++position)
  {
    const ClassStatistics & own = m_Classes[position];
    table << classes[position].label << classes[position].style.name << own.voxels << SizeOf(own.voxels, m_Grid);
    if (m_HasFractions)
    {
      table << SizeOf(own.fractions, m_Grid);
    }
    for (const Spread & channel : own.channels)
    {
      table << channel.Mean() << channel.Deviation();
    }
    table.EndRow();
  }
  return table.GetText();
}
} // namespace voxclass::report
