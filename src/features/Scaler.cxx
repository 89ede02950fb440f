#include "features/Scaler.h"

#include "core/Moments.h"
#include "core/LinearAlgebra.h"
#include "model/Json.h"
#include "simd/Columns.h"
#include "simd/Elementwise.h"

#include <algorithm>

namespace voxclass
{
Scaler::Scaler(const BlockView & features,
               const std::vector<double> & sampleWeights,
               Scaling scaling,
               const std::vector<double> & featureWeights)
{
  const Moments moments(
    features, sampleWeights, scaling == Scaling::Whiten ? Moments::Kind::Covariances : Moments::Kind::Variances);
  const auto deviation = [&](int column) { return std::sqrt(moments.Variance(column)); };
  m_Kept = Informative(moments, featureWeights);
  if (scaling == Scaling::Whiten)
  {
    m_Kept = moments.IndependentColumns(m_Kept);
  }
  if (m_Kept.empty())
  {
    throw Error("The voxels to fit on have only 1 distinct value in every feature that has weight, so no classes can "
                "be told apart: check the image, the mask and the features.");
  }

  for (const int column : m_Kept)
  {
    const double weight = scaling == Scaling::Whiten ? 1 : featureWeights[column];
    m_Offsets.push_back(scaling == Scaling::NoScaling ? 0 : moments.mean[column]);
    m_Factors.push_back(scaling == Scaling::NoScaling ? weight : weight / deviation(column));
  }
  if (scaling == Scaling::Whiten)
  {
    // The symmetric root keeps each output closest to its input, so that weights and metrics still mean something.
    std::vector<double> correlation;
    for (const int row : m_Kept)
    {
      for (const int column : m_Kept)
      {
        correlation.push_back(moments.covariance[row * features.columns + column] /
                              (deviation(row) * deviation(column)));
      }
    }
    const Whitening whitening(correlation, this->Columns(), 1e-12);
    for (std::size_t i = 0; i < correlation.size(); ++i)
    {
      m_Mixing.push_back(whitening.matrix[i] * featureWeights[m_Kept[i / m_Kept.size()]]);
    }
  }
}

std::vector<int>
Scaler::Informative(const Moments & moments, const std::vector<double> & featureWeights)
{
  std::vector<int> columns;
  for (int column = 0; column < moments.mean.size(); ++column)
  {
    // Differences within a float's rounding are noise that scaling would blow up.
    if (featureWeights[column] > 0 &&
        std::sqrt(moments.Variance(column)) > std::max(2e-7 * std::abs(moments.mean[column]), 1e-30))
    {
      columns.push_back(column);
    }
  }
  return columns;
}

Scaler::Scaler(const Json & saved, int inputColumns)
  : m_Kept(ReadAnyNumbers<int>(saved, "columns", 0, inputColumns - 1))
  , m_Offsets(ReadNumbers<float>(saved, "offsets", m_Kept.size()))
  , m_Factors(ReadNumbers<float>(saved, "factors", m_Kept.size()))
  , m_Mixing(ReadAnyNumbers<float>(saved, "mixing"))
{
  Expect(!m_Kept.empty() && std::adjacent_find(m_Kept.begin(), m_Kept.end(), std::greater_equal<>()) == m_Kept.end(),
         "columns");
  Expect(m_Mixing.empty() || m_Mixing.size() == m_Kept.size() * m_Kept.size(), "mixing");
}

Json
Scaler::ToJSON() const
{
  return { { "columns", m_Kept }, { "offsets", m_Offsets }, { "factors", m_Factors }, { "mixing", m_Mixing } };
}

BlockView
Scaler::Apply(const BlockView & features) const
{
  const BlockView scaled = features.Columns(0, this->Columns());
  for (int column = 0; column < scaled.columns; ++column)
  {
    ShiftAndScale(features[m_Kept[column]], m_Offsets[column], m_Factors[column], features.count, scaled[column]);
  }
  if (!m_Mixing.empty())
  {
    const std::vector<float> zeros(scaled.columns);
    for (std::int64_t first = 0; first < scaled.count; first += CachedVoxels)
    {
      const BlockView part = scaled.Voxels(first, CachedVoxels);
      Transform(Block::CopyOf(part), zeros.data(), m_Mixing.data(), part);
    }
  }
  return scaled;
}

Block
Scaler::Scaled(const BlockView & features) const
{
  Block scaled = Block::CopyOf(features);
  scaled.columns = this->Apply(scaled).columns;
  return scaled;
}

void
Scaler::Invert(const float * scaled, std::vector<double> & features) const
{
  std::vector<double> unmixed(scaled, scaled + m_Kept.size());
  if (!m_Mixing.empty())
  {
    unmixed = Solve({ m_Mixing.begin(), m_Mixing.end() }, unmixed);
  }
  for (std::size_t i = 0; i < m_Kept.size(); ++i)
  {
    features[m_Kept[i]] = unmixed[i] / m_Factors[i] + m_Offsets[i];
  }
}

std::vector<double>
ColumnWeights(const std::vector<double> & weights, const FeatureList & features, const Subject & subject)
{
  std::vector<double> spread;
  for (std::size_t i = 0; i < features.size(); ++i)
  {
    const auto names =
      ColumnNames({ features[i] }, subject.grid.dimension, subject.ChannelCount(), subject.landmarks.size());
    spread.insert(spread.end(), names.size(), i < weights.size() ? weights[i] : 1);
  }
  if (weights.size() == spread.size())
  {
    return weights;
  }
  if (!weights.empty() && weights.size() != features.size())
  {
    throw UsageError("There are ",
                     weights.size(),
                     " weights for the features ",
                     ToString(features),
                     ": give one for each of their ",
                     spread.size(),
                     " columns, or one for each listed feature.");
  }
  return spread;
}
} // namespace voxclass
