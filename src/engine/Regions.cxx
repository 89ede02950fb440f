#include "engine/Regions.h"

#include "core/Moments.h"
#include "engine/LabelRuns.h"
#include "features/Scaler.h"
#include "features/TileFeatures.h"

#include <algorithm>

namespace voxclass
{
namespace
{
/** Against means and spreads in scaled units, twice the size counts as a seventh of a standard deviation. */
constexpr double SizeWeight = 0.2;

/** Sums of whole numbers come out the same in any order, so values are counted in small steps from a centre. */
struct Ruler
{
  static constexpr double StepsPerDeviation = 1024;
  static constexpr double MostSteps = 1 << 22;

  double centre;
  double step;

  Ruler(const Moments & moments, int column)
    : centre(moments.mean[column])
    , step(std::max(std::sqrt(moments.Variance(column)), 1e-30) / StepsPerDeviation)
  {}

  std::int64_t
  Steps(float value) const
  {
    return std::llrint(std::clamp((value - centre) / step, -MostSteps, MostSteps));
  }
};

/** For each region: its size, then for each column the sum of steps and of their squares. */
using Sums = std::unordered_map<Label, std::vector<std::int64_t>>;

struct Summer
{
  TileFeatures computer;
  Selection selection;
  Block block;
  Block intensities;
  Sums sums;

  /** The columns are the scaled features and, last, the first channel. */
  void
  Add(const Piece & piece, const Box & tile, const Scaler & scaler, const std::vector<Ruler> & rulers)
  {
    selection.SelectMasked(piece, tile);
    selection.DropValue(piece.regions, 0);
    selection.DropNonFinite(piece);
    computer.Compute(piece, selection, block);
    const BlockView scaled = scaler.Apply(block);
    intensities.Resize(1, selection.Count());
    computer.ReadChannel(piece, 0, selection, intensities[0]);
    std::int64_t position = 0;
    ForEachLabelRun(selection, piece.regions, "regions", [&](Label label, const Run & run) {
      auto & own = sums.try_emplace(label, 1 + 2 * rulers.size()).first->second;
      own[0] += run.length;
      for (int column = 0; column < rulers.size(); ++column)
      {
        for (std::int64_t i = position; i < position + run.length; ++i)
        {
          const std::int64_t steps =
            rulers[column].Steps(column < scaled.columns ? scaled[column][i] : intensities[0][i]);
          own[1 + 2 * column] += steps;
          own[2 + 2 * column] += steps * steps;
        }
      }
      position += run.length;
    });
  }
};
} // namespace

Regions::Regions(const Subject & subject,
                 const ScanState & scan,
                 const FeatureList & features,
                 const Scaler & scaler,
                 const Execution & execution)
{
  const Sample sample = SampleMask(subject, scan, { features, 1 << 14 }, execution.Stage(0, 0.3));
  const int columns = scaler.Columns();
  const Moments scaled(scaler.Scaled(sample.features), sample.weights, Moments::Kind::Variances);
  std::vector<Ruler> rulers;
  rulers.reserve(columns + 1);
  for (int column = 0; column < columns; ++column)
  {
    rulers.emplace_back(scaled, column);
  }
  rulers.emplace_back(Moments(Block::FromRows(sample.intensities, 1), sample.weights, Moments::Kind::Variances), 0);

  auto summers = execution.PerWorker([&] { return Summer{ TileFeatures(features, subject, scan), {}, {}, {}, {} }; });
  const Pass pass{ ReadsImages | ReadsMask | ReadsRegions, FeatureHalo(features, subject), sample.features.columns };
  ForEachTile(
    subject,
    subject.grid.extent,
    pass,
    execution.Stage(0.3, 1),
    [&](const Piece & piece, const Box & tile, int worker) { summers[worker].Add(piece, tile, scaler, rulers); });
  std::map<Label, std::vector<std::int64_t>> sums;
  for (const Summer & summer : summers)
  {
    for (const auto & [label, part] : summer.sums)
    {
      auto & total = sums.try_emplace(label, part.size()).first->second;
      std::transform(total.begin(), total.end(), part.begin(), total.begin(), std::plus<>());
    }
  }
  if (sums.empty())
  {
    throw Error("No region lies inside the mask: regions are the non-zero values of their image.");
  }

  const Moments unscaled(sample.features, sample.weights, Moments::Kind::Variances);
  std::vector<float> descriptorRows;
  std::vector<float> meanRows;
  for (const auto & [label, total] : sums)
  {
    const auto size = static_cast<double>(total[0]);
    std::vector<float> row(DescriptorColumns(columns));
    for (int column = 0; column < columns; ++column)
    {
      const double mean = total[1 + 2 * column] / size;
      row[column] = rulers[column].centre + rulers[column].step * mean;
      row[columns + column] =
        rulers[column].step * std::sqrt(std::max(0.0, total[2 + 2 * column] / size - mean * mean));
    }
    row.back() = SizeWeight * std::log(size * subject.grid.VoxelVolume());
    descriptorRows.insert(descriptorRows.end(), row.begin(), row.end());

    std::vector<double> mean = unscaled.mean;
    scaler.Invert(row.data(), mean);
    meanRows.insert(meanRows.end(), mean.begin(), mean.end());
    means.intensities.push_back(rulers.back().centre + rulers.back().step * total[1 + 2 * columns] / size);
    labels.push_back(label);
  }
  descriptors = Block::FromRows(descriptorRows, DescriptorColumns(columns));
  means.features = Block::FromRows(meanRows, sample.features.columns);
  means.weights.assign(labels.size(), 1);
  means.classes.assign(labels.size(), -1);
}

RegionClasses::RegionClasses(const Regions & regions, const Classifier & classifier, int classes)
  : m_Classes(WholePackets(regions.descriptors.count))
  , m_Scores(classes, regions.descriptors.count)
{
  for (const Label label : regions.labels)
  {
    m_Places.emplace(label, m_Places.size());
  }
  classifier.Predict({ Block::CopyOf(regions.descriptors), {}, m_Classes.data(), m_Scores });
}

void
RegionClasses::Predict(const Piece & piece, const Selection & selection, const Prediction & prediction) const
{
  std::int64_t position = 0;
  ForEachLabelRun(selection, piece.regions, "regions", [&](Label label, const Run & run) {
    const std::int64_t place = m_Places.at(label);
    std::fill_n(prediction.classes + position, run.length, m_Classes[place]);
    for (int c = 0; c < prediction.scores.columns; ++c)
    {
      std::fill_n(prediction.scores[c] + position, run.length, m_Scores[c][place]);
    }
    position += run.length;
  });
}
} // namespace voxclass
