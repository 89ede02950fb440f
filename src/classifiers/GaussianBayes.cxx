#include "classifiers/GaussianBayes.h"

#include "classifiers/Decide.h"
#include "core/Arithmetic.h"
#include "core/LinearAlgebra.h"
#include "core/Moments.h"
#include "model/Json.h"
#include "simd/Columns.h"
#include "simd/Elementwise.h"

#include <algorithm>
#include <numeric>

namespace voxclass
{
namespace
{
/** No class is narrower in any direction than this share of the variance of all classes together. */
constexpr double LeastVariance = 1e-8;

bool
IsShared(Covariance covariance)
{
  return covariance == Covariance::Shared || covariance == Covariance::Identity;
}

bool
IsDiagonal(Covariance covariance)
{
  return covariance == Covariance::Diagonal || covariance == Covariance::Identity;
}

/** The score of class c is constant[c] - |whitener[c] (x - mean[c])|^2 / 2. */
class GaussianBayes : public Classifier
{
public:
  /** `whiteners` holds one matrix, or one diagonal, for each class or for all. */
  GaussianBayes(Covariance covariance,
                std::vector<float> means,
                std::vector<float> whiteners,
                std::vector<float> constants)
    : m_Covariance(covariance)
    , m_Means(std::move(means))
    , m_Whiteners(std::move(whiteners))
    , m_Constants(std::move(constants))
    , m_Columns(m_Means.size() / m_Constants.size())
    , m_Centres(m_Means.size())
  {
    if (IsShared(m_Covariance))
    {
      const Block white(m_Columns, m_Constants.size());
      this->Whiten(0, Block::FromRows(m_Means, m_Columns), white);
      m_Centres = ToRows(white);
    }
  }

  void
  Predict(const Prediction & prediction) const override
  {
    const int classes = m_Constants.size();
    const Block whiteRoom(m_Columns, CachedVoxels);
    const Block scoreRoom(classes, CachedVoxels);
    for (std::int64_t first = 0; first < prediction.features.count; first += CachedVoxels)
    {
      const Prediction part = prediction.Voxels(first, CachedVoxels);
      const BlockView white = whiteRoom.Voxels(0, part.features.count);
      const BlockView scores = part.scores ? part.scores : scoreRoom.Voxels(0, part.features.count);
      for (int c = 0; c < classes; ++c)
      {
        if (c == 0 || !IsShared(m_Covariance))
        {
          this->Whiten(c, part.features, white);
        }
        SquaredDistance(white, &m_Centres[c * m_Columns], -0.5F, m_Constants[c], scores[c]);
      }
      Decide(scores, part);
    }
  }

  Json
  ToJSON() const override
  {
    return { { "covariance", NameOf(m_Covariance) },
             { "means", m_Means },
             { "whiteners", m_Whiteners },
             { "constants", m_Constants } };
  }

private:
  void
  Whiten(int c, const BlockView & features, const BlockView & white) const
  {
    const float * mean = &m_Means[c * m_Columns];
    if (!IsDiagonal(m_Covariance))
    {
      Transform(features, mean, &m_Whiteners[c * m_Columns * m_Columns], white);
      return;
    }
    for (int column = 0; column < m_Columns; ++column)
    {
      ShiftAndScale(features[column], mean[column], m_Whiteners[c * m_Columns + column], features.count, white[column]);
    }
  }

  Covariance m_Covariance;
  std::vector<float> m_Means;
  std::vector<float> m_Whiteners;
  std::vector<float> m_Constants;
  int m_Columns;

  /** The means after whitening: zero unless the classes share one whitener. */
  std::vector<float> m_Centres;
};

/** Appends the whitener of `covariance` and returns the logarithm of its determinant. */
double
AddWhitener(const std::vector<double> & covariance,
            const Moments & total,
            Covariance kind,
            std::vector<float> & whiteners)
{
  const int columns = total.mean.size();
  if (IsDiagonal(kind))
  {
    std::vector<double> variances(columns);
    for (int column = 0; column < columns; ++column)
    {
      variances[column] =
        std::max({ covariance[column * (columns + 1)], LeastVariance * total.Variance(column), 1e-60 });
    }
    if (kind == Covariance::Identity)
    {
      variances.assign(columns, Total(variances) / columns);
    }
    double logDeterminant = 0;
    for (const double variance : variances)
    {
      whiteners.push_back(1 / std::sqrt(variance));
      logDeterminant += std::log(variance);
    }
    return logDeterminant;
  }

  // In units of each feature's total spread, so that the floor does not depend on the features' own units.
  std::vector<int> kept(columns);
  std::iota(kept.begin(), kept.end(), 0);
  kept = total.IndependentColumns(kept);
  std::vector<double> relative;
  for (const int row : kept)
  {
    for (const int column : kept)
    {
      relative.push_back(covariance[row * columns + column] / std::sqrt(total.Variance(row) * total.Variance(column)));
    }
  }
  const std::size_t start = whiteners.size();
  whiteners.resize(start + covariance.size());
  if (kept.empty())
  {
    return 0;
  }
  const Whitening whitening(relative, kept.size(), LeastVariance);
  for (std::size_t i = 0; i < relative.size(); ++i)
  {
    const int column = kept[i % kept.size()];
    whiteners[start + i / kept.size() * columns + column] = whitening.matrix[i] / std::sqrt(total.Variance(column));
  }
  return whitening.logDeterminant;
}
} // namespace

ClassifierPointer
MakeGaussianBayes(const TrainingSet & set, Covariance covariance)
{
  const auto kind = IsDiagonal(covariance) ? Moments::Kind::Variances : Moments::Kind::Covariances;
  const Moments total(set.features, set.weights, kind);
  const auto members = set.Members();
  const auto scale = [](std::vector<double> & matrix, double factor) {
    for (double & element : matrix)
    {
      element *= factor;
    }
  };

  std::vector<float> means;
  std::vector<std::vector<double>> own;
  std::vector<double> pooled(total.covariance.size());
  for (const auto & voxels : members)
  {
    const TrainingSet part = set.Subset(voxels);
    const Moments moments(part.features, part.weights, kind);
    means.insert(means.end(), moments.mean.begin(), moments.mean.end());
    for (std::size_t i = 0; i < pooled.size(); ++i)
    {
      pooled[i] += moments.covariance[i] * moments.weight / total.weight;
    }
    scale(own.emplace_back(moments.covariance), voxels.size() / std::max(voxels.size() - 1.0, 1.0));
  }
  scale(pooled, set.features.count / std::max(static_cast<double>(set.features.count - set.ClassCount()), 1.0));

  std::vector<float> whiteners;
  std::vector<float> constants;
  double logDeterminant = 0;
  for (int c = 0; c < set.ClassCount(); ++c)
  {
    // A class with too few voxels to span its features borrows the others' shape.
    const bool spans = members[c].size() > (IsDiagonal(covariance) ? 1 : set.features.columns);
    if (!IsShared(covariance))
    {
      logDeterminant = AddWhitener(spans ? own[c] : pooled, total, covariance, whiteners);
    }
    constants.push_back(std::log(set.priors[c]) - logDeterminant / 2);
  }
  if (IsShared(covariance))
  {
    AddWhitener(pooled, total, covariance, whiteners);
  }
  return std::make_shared<GaussianBayes>(covariance, means, whiteners, constants);
}

ClassifierPointer
FitGaussianBayes(const FitContext & context)
{
  return MakeGaussianBayes(context.set, context.recipe.covariance);
}

ClassifierPointer
LoadGaussianBayes(const Json & saved, int columns, int classes)
{
  const auto covariance = ReadEnum<Covariance>(saved, "covariance");
  const std::size_t elements =
    (IsShared(covariance) ? 1 : classes) * columns * std::size_t(IsDiagonal(covariance) ? 1 : columns);
  return std::make_shared<GaussianBayes>(covariance,
                                         ReadNumbers<float>(saved, "means", classes * columns),
                                         ReadNumbers<float>(saved, "whiteners", elements),
                                         ReadNumbers<float>(saved, "constants", classes));
}
} // namespace voxclass
