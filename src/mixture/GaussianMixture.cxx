#include "mixture/GaussianMixture.h"

#include "simd/Elementwise.h"
#include "model/Json.h"
#include "simd/Columns.h"

#include <algorithm>

namespace voxclass
{
namespace
{
/** A voxel's class is the tissue that is most likely its larger part. */
class GaussianMixture : public Classifier
{
public:
  GaussianMixture(Mixture mixture)
    : m_Mixture(std::move(mixture))
    , m_Components(m_Mixture)
  {
    const int columns = m_Mixture.Columns();
    m_Lowest.assign(columns, LargestValue);
    m_Highest.assign(columns, -LargestValue);
    for (const auto & tissue : m_Mixture.tissues)
    {
      for (int i = 0; i < columns; ++i)
      {
        const double reach = 2 * std::sqrt(tissue.covariance[i * (columns + 1)]);
        m_Lowest[i] = std::min(m_Lowest[i], static_cast<float>(tissue.mean[i] - reach));
        m_Highest[i] = std::max(m_Highest[i], static_cast<float>(tissue.mean[i] + reach));
      }
    }
  }

  void
  Predict(const Prediction & prediction) const override
  {
    Block shares;
    Block scratch;
    Block logPriors;
    const Block room(m_Mixture.Classes(), CachedVoxels);
    const std::vector<double> overall = m_Mixture.Shares();
    for (std::int64_t first = 0; first < prediction.features.count; first += CachedVoxels)
    {
      const Prediction part = prediction.Voxels(first, CachedVoxels);
      const std::int64_t count = part.features.count;
      // Far out, the widest tissue would win whatever its mean: bright vessels would be CSF.
      for (int i = 0; i < part.features.columns; ++i)
      {
        Clamp(part.features[i], m_Lowest[i], m_Highest[i], count);
      }
      m_Components.Score(part.features, shares, scratch);
      if (part.priors)
      {
        logPriors.Resize(part.priors.columns, count);
        Fill(logPriors, 0);
        AddLogPriors(part.priors, logPriors);
        m_Components.AddPriors(logPriors, overall, shares);
      }
      Softmax(shares);

      const BlockView posteriors = part.scores ? part.scores : room.Voxels(0, count);
      Fill(posteriors, 0);
      Fill(part.fractions, 0);
      for (int j = 0; j < m_Components.Count(); ++j)
      {
        const auto & component = m_Components.List()[j];
        AddScaled(shares[j], 1, count, posteriors[component.tissue]);
        if (!part.fractions)
        {
          continue;
        }
        AddScaled(shares[j], static_cast<float>(1 - component.fraction), count, part.fractions[component.tissue]);
        AddScaled(shares[j], static_cast<float>(component.fraction), count, part.fractions[component.other]);
      }
      ArgMax(posteriors, part.classes);
    }
  }

  const Components *
  GetComponents() const override
  {
    return &m_Components;
  }

  Json
  ToJSON() const override
  {
    Json saved{ { "tissues", Json::array() }, { "interfaces", Json::array() } };
    for (const auto & tissue : m_Mixture.tissues)
    {
      saved["tissues"].push_back(
        { { "weight", tissue.weight }, { "mean", tissue.mean }, { "covariance", tissue.covariance } });
    }
    for (const auto & between : m_Mixture.interfaces)
    {
      saved["interfaces"].push_back(
        { { "weight", between.weight }, { "first", between.first }, { "second", between.second } });
    }
    return saved;
  }

private:
  Mixture m_Mixture;
  Components m_Components;
  std::vector<float> m_Lowest;
  std::vector<float> m_Highest;
};
} // namespace

ClassifierPointer
MakeGaussianMixture(Mixture mixture)
{
  return std::make_shared<GaussianMixture>(std::move(mixture));
}

ClassifierPointer
LoadGaussianMixture(const Json & saved, int columns, int classes)
{
  const auto weight = [](const Json & part) { return ReadNumber<double>(part, "weight", 1e-30, 1); };
  Mixture mixture;
  for (const Json & part : saved.at("tissues"))
  {
    const auto & tissue =
      mixture.tissues.emplace_back(Mixture::Tissue{ weight(part),
                                                    ReadNumbers<double>(part, "mean", columns),
                                                    ReadNumbers<double>(part, "covariance", columns * columns) });
    for (int i = 0; i < columns; ++i)
    {
      Expect(tissue.covariance[i * (columns + 1)] > 0, "covariance");
    }
  }
  for (const Json & part : saved.at("interfaces"))
  {
    mixture.interfaces.push_back({ ReadNumber<int>(part, "first", 0, classes - 1),
                                   ReadNumber<int>(part, "second", 0, classes - 1),
                                   weight(part) });
  }
  Expect(mixture.Classes() == classes && mixture.interfaces.size() < mixture.tissues.size(), "tissues");
  return MakeGaussianMixture(std::move(mixture));
}
} // namespace voxclass
