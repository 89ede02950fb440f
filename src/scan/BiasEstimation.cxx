#include "scan/BiasEstimation.h"

#include "mixture/Clusters.h"
#include "mixture/MixtureFit.h"
#include "mixture/TypicalPoints.h"
#include "simd/Elementwise.h"
#include "simd/Sums.h"
#include "simd/Columns.h"

#include "itk_eigen.h"
#include ITK_EIGEN(Cholesky)

#include <algorithm>
#include <numeric>

namespace voxclass
{
namespace
{
using Eigen::MatrixXd;
using Eigen::VectorXd;

/** The mean log-likelihood near the current field, as a parabola in a change of its coefficients, over `precision`. */
struct Parabola
{
  MatrixXd curvature;
  VectorXd slope;

  /** The mean of (intensity / its tissue's standard deviation)^2. */
  double precision = 0;

  /** The root mean square of the log field that these coefficients make. */
  double
  Size(const VectorXd & coefficients) const
  {
    return std::sqrt(std::max(0.0, coefficients.dot(curvature * coefficients)));
  }
};

/** The weight of the bending penalty. Anatomy can pass for a field only as far as tissues vary within themselves, and
 * then for a bend of a per cent or so. So the field is stiff where tissues are wide, unless it bends much more. */
double
Stiffness(double precision, double bend)
{
  return 1.5 / precision * (0.1 + 0.9 / (1 + std::pow(bend / 0.02, 4)));
}

/** Alternates between the mixture and the fields. */
class FieldFit
{
public:
  FieldFit(const BlockView & intensities, const BlockView & basis, MatrixXd bending, int tissues)
    : m_Intensities(intensities)
    , m_Basis(basis)
    , m_Bending(std::move(bending))
    , m_Coefficients(MatrixXd::Zero(basis.columns, intensities.columns))
    , m_Corrected(Block::CopyOf(intensities))
    , m_Logarithms(intensities.columns, intensities.count)
    , m_Weights(1, intensities.count)
    , m_Slopes(intensities.columns, intensities.count)
    , m_Curvatures(intensities.columns, intensities.count)
  {
    std::fill_n(m_Weights[0], m_Weights.count, 1.0F);
    m_Data = { m_Corrected, m_Weights, {} };
    m_Mixture = StartMixture(m_Data, RoughClusters(m_Corrected, tissues));
    Improve(m_Mixture, m_Data, 5);
  }

  const MatrixXd &
  Coefficients() const
  {
    return m_Coefficients;
  }
  const BlockView &
  Logarithms() const
  {
    return m_Logarithms;
  }

  /** The basis is centred, so the fields add no Jacobian. */
  double
  Likelihood()
  {
    Improve(m_Mixture, m_Data, m_Corrected.columns == 1 ? 30 : 5);
    return LogLikelihood(m_Mixture, m_Data);
  }

  /** Fits the first `terms` coefficients. */
  void
  Converge(int terms)
  {
    const MatrixXd start = m_Coefficients.topRows(terms);
    for (int round = 0; round < 20; ++round)
    {
      this->Differentiate();
      double largest = 0;
      for (int channel = 0; channel < m_Corrected.columns; ++channel)
      {
        // A constant channel has no tissues to sharpen, and its rounding errors would pass for them.
        const float * end = m_Intensities[channel] + m_Intensities.count;
        if (std::adjacent_find<const float *>(m_Intensities[channel], end, std::not_equal_to<>()) == end)
        {
          continue;
        }
        const Parabola parabola = this->Project(terms, channel);
        auto coefficients = m_Coefficients.col(channel).head(terms);
        const MatrixXd bending = Stiffness(parabola.precision, parabola.Size(coefficients - start.col(channel))) *
                                 m_Bending.topLeftCorner(terms, terms);
        // The curvature treats each voxel's component as known, which overstates it.
        const MatrixXd curvature = 0.6 * parabola.curvature + bending + 1e-5 * MatrixXd::Identity(terms, terms);
        const VectorXd change = curvature.ldlt().solve(parabola.slope - bending * coefficients);
        coefficients += change;
        largest = std::max(largest, parabola.Size(change));
      }
      this->Correct(terms);
      Improve(m_Mixture, m_Data, m_Corrected.columns == 1 ? 8 : 1);
      if (largest < 5e-4)
      {
        break;
      }
    }
  }

private:
  void
  Correct(int terms)
  {
    const Eigen::MatrixXf matrix = m_Coefficients.topRows(terms).cast<float>();
    const std::vector<float> origin(terms);
    Transform(m_Basis.Columns(0, terms), origin.data(), matrix.data(), m_Logarithms);
    for (int channel = 0; channel < m_Corrected.columns; ++channel)
    {
      DivideByExponential(m_Intensities[channel], m_Logarithms[channel], m_Corrected.count, m_Corrected[channel]);
    }
  }

  /** The derivatives of each voxel's log-likelihood by its log field, for each channel. */
  void
  Differentiate()
  {
    const int channels = m_Corrected.columns;
    const Components components(m_Mixture);
    Block shares;
    Block scratch;
    const Block sums(2, CachedVoxels);
    for (std::int64_t first = 0; first < m_Corrected.count; first += CachedVoxels)
    {
      components.Score(m_Corrected.Voxels(first, CachedVoxels), shares, scratch);
      Softmax(shares);
      for (int channel = 0; channel < channels; ++channel)
      {
        Fill(sums, 0);
        for (int j = 0; j < components.Count(); ++j)
        {
          const auto & component = components.List()[j];
          const auto precision = static_cast<float>(1 / component.covariance[channel * (channels + 1)]);
          AddScaled(shares[j], precision, shares.count, sums[0]);
          AddScaled(shares[j], precision * component.mean[channel], shares.count, sums[1]);
        }
        for (std::int64_t i = 0; i < shares.count; ++i)
        {
          const float value = m_Corrected[channel][first + i];
          m_Slopes[channel][first + i] = value * (value * sums[0][i] - sums[1][i]) - 1;
          m_Curvatures[channel][first + i] = value * value * sums[0][i];
        }
      }
    }
  }

  /** With a free constant, since the means follow the field. */
  Parabola
  Project(int terms, int channel) const
  {
    Sums first(terms);
    Sums second(terms);
    const std::vector<float> origin(terms);
    for (std::int64_t i = 0; i < m_Basis.count; i += CachedVoxels)
    {
      const BlockView basis = m_Basis.Columns(0, terms).Voxels(i, CachedVoxels);
      first.AddFirst(basis, origin.data(), m_Slopes[channel] + i);
      second.AddBoth(basis, origin.data(), m_Curvatures[channel] + i);
    }
    const VectorXd mean = VectorXd::Map(second.first.data(), terms) / second.weight;
    return { MatrixXd::NullaryExpr(
               terms,
               terms,
               [&](Eigen::Index i, Eigen::Index j) { return second.Second(i, j) / second.weight - mean[i] * mean[j]; }),
             (VectorXd::Map(first.first.data(), terms) - first.weight * mean) / second.weight,
             second.weight / m_Basis.count };
  }

  BlockView m_Intensities;
  BlockView m_Basis;
  MatrixXd m_Bending;
  MatrixXd m_Coefficients;
  Block m_Corrected;
  Block m_Logarithms;
  Block m_Weights;
  Block m_Slopes;
  Block m_Curvatures;
  MixtureData m_Data;
  Mixture m_Mixture;
};

/** Returns the mean of each column from before. */
Eigen::VectorXf
Centre(const BlockView & block)
{
  Eigen::VectorXf means(block.columns);
  for (int column = 0; column < block.columns; ++column)
  {
    means[column] = static_cast<float>(std::accumulate(block[column], block[column] + block.count, 0.0) / block.count);
    ShiftAndScale(block[column], means[column], 1, block.count, block[column]);
  }
  return means;
}
} // namespace

std::vector<BiasField>
EstimateBias(const BlockView & intensities,
             const std::vector<Index> & voxels,
             const Grid & grid,
             int tissues,
             const Execution & execution)
{
  // Zero stays zero under any field.
  std::vector<std::int64_t> kept = TypicalPoints(intensities);
  for (int channel = 0; channel < intensities.columns; ++channel)
  {
    kept.erase(std::remove_if(kept.begin(), kept.end(), [&](std::int64_t i) { return intensities[channel][i] <= 0; }),
               kept.end());
  }
  if (kept.size() < 1000)
  {
    return {};
  }
  const Block values = Block::Gather(intensities, kept);
  for (int channel = 0; channel < values.columns; ++channel)
  {
    ShiftAndScale(values[channel],
                  0,
                  1 / *std::max_element(values[channel], values[channel] + values.count),
                  values.count,
                  values[channel]);
  }
  std::vector<Index> places(kept.size());
  std::transform(kept.begin(), kept.end(), places.begin(), [&](std::int64_t i) { return voxels[i]; });

  const auto basis = std::make_shared<const PolynomialBasis>(grid, places);
  const Block terms = basis->Evaluate(places);
  const Eigen::VectorXf means = Centre(terms);
  const MatrixXd bending = MatrixXd::Map(basis->Bending(places).data(), terms.columns, terms.columns);

  // With too few tissues the field would stand in for the missing ones, so a richer mixture is tried as well.
  std::array<std::optional<FieldFit>, 2> fits;
  std::array<double, 2> flat{};
  std::array<double, 2> shaded{};
  const auto fitField = [&](int i) {
    fits[i]->Converge(basis->LinearTerms());
    fits[i]->Converge(terms.columns);
    shaded[i] = fits[i]->Likelihood();
  };
  execution.ForEach(2, [&](std::int64_t i, int) {
    flat[i] = fits[i].emplace(values, terms, bending, tissues + 3 * static_cast<int>(i)).Likelihood();
    if (i == 0)
    {
      fitField(0);
    }
  });
  const int used = flat[1] > shaded[0] + 0.1 ? 1 : 0;
  if (used == 1)
  {
    fitField(1);
  }
  if (!((shaded[used] - flat[used]) * values.count > 30 * values.columns))
  {
    return {};
  }

  std::vector<BiasField> fields;
  for (int channel = 0; channel < values.columns; ++channel)
  {
    const Eigen::VectorXf coefficients = fits[used]->Coefficients().col(channel).cast<float>();
    const float * logarithms = fits[used]->Logarithms()[channel];
    const auto [lowest, highest] = std::minmax_element(logarithms, logarithms + values.count);
    fields.push_back(
      { basis, { coefficients.begin(), coefficients.end() }, -coefficients.dot(means), *lowest, *highest });
  }
  return fields;
}
} // namespace voxclass
