#include "mixture/Mixture.h"

#include "core/LinearAlgebra.h"
#include "simd/Elementwise.h"
#include "simd/Columns.h"

#include <cmath>

namespace voxclass
{
namespace
{
Components::Component
Blend(const Mixture & mixture, int tissue, int other, double fraction, double weight)
{
  const int columns = mixture.Columns();
  const Mixture::Tissue & larger = mixture.tissues[tissue];
  const Mixture::Tissue & smaller = mixture.tissues[other];
  Components::Component component{ tissue, other, fraction, weight, {}, {}, {}, 0 };
  for (int i = 0; i < columns; ++i)
  {
    component.mean.push_back(static_cast<float>(larger.mean[i] + fraction * (smaller.mean[i] - larger.mean[i])));
  }
  for (int i = 0; i < columns * columns; ++i)
  {
    component.covariance.push_back(larger.covariance[i] + fraction * (smaller.covariance[i] - larger.covariance[i]));
  }

  const Whitening whitening(component.covariance, columns, 1e-30);
  component.whitening.assign(whitening.matrix.begin(), whitening.matrix.end());
  component.logPrecision = -whitening.logDeterminant / 2;
  return component;
}
} // namespace

std::vector<double>
Mixture::Shares() const
{
  std::vector<double> shares;
  shares.reserve(tissues.size());
  for (const Tissue & tissue : tissues)
  {
    shares.push_back(tissue.weight);
  }
  for (const Interface & between : interfaces)
  {
    shares[between.first] += between.weight / 2;
    shares[between.second] += between.weight / 2;
  }
  return shares;
}

Components::Components(const Mixture & mixture)
{
  for (int k = 0; k < mixture.Classes(); ++k)
  {
    m_List.push_back(Blend(mixture, k, k, 0, mixture.tissues[k].weight));
  }
  for (const auto & between : mixture.interfaces)
  {
    for (int step = 0; step < Steps / 2; ++step)
    {
      const double fraction = (step + 0.5) / Steps;
      m_List.push_back(Blend(mixture, between.first, between.second, fraction, between.weight / Steps));
      m_List.push_back(Blend(mixture, between.second, between.first, fraction, between.weight / Steps));
    }
  }
}

void
Components::Score(const BlockView & features, Block & scores, Block & scratch) const
{
  scores.Resize(this->Count(), features.count);
  scratch.Resize(features.columns, features.count);
  const std::vector<float> origin(features.columns);
  for (int j = 0; j < this->Count(); ++j)
  {
    const Component & component = m_List[j];
    const auto constant = static_cast<float>(std::log(component.weight) + component.logPrecision);
    if (features.columns == 1)
    {
      SquaredDistance(
        features, component.mean.data(), -0.5F * component.whitening[0] * component.whitening[0], constant, scores[j]);
      continue;
    }
    Transform(features, component.mean.data(), component.whitening.data(), scratch);
    SquaredDistance(scratch, origin.data(), -0.5F, constant, scores[j]);
  }
}

void
Components::AddPriors(const BlockView & logPriors, const std::vector<double> & shares, const BlockView & scores) const
{
  for (int j = 0; j < this->Count(); ++j)
  {
    const int tissue = m_List[j].tissue;
    AddScaled(logPriors[tissue], 1, scores.count, scores[j]);
    if (!shares.empty())
    {
      ShiftAndScale(scores[j], static_cast<float>(std::log(shares[tissue])), 1, scores.count, scores[j]);
    }
  }
}
} // namespace voxclass
