#include "scan/BiasEstimation.h"

#include "mixture/Clusters.h"
#include "mixture/MixtureFit.h"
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

/** The log-likelihood near the current field, as a parabola in a change of its coefficients. */
struct Parabola
{
  MatrixXd curvature;
  VectorXd slope;

  /** The sum of the voxels' curvatures, to which the bending penalty is proportional. */
  double weight = 0;

  double
  Gain(const VectorXd & change) const
  {
    return change.dot(slope) - change.dot(curvature * change) / 2;
  }
};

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
  Converge(int terms, double stiffness)
  {
    const MatrixXd bending = stiffness * m_Bending.topLeftCorner(terms, terms);
    for (int round = 0; round < 20; ++round)
    {
      this->Differentiate(false);
      double largest = 0;
      for (int channel = 0; channel < m_Corrected.columns; ++channel)
      {
        Parabola parabola = this->Project(terms, m_Slopes[channel], m_Curvatures[channel]);
        auto coefficients = m_Coefficients.col(channel).head(terms);
        // The curvature treats each voxel's component as known, which overstates it.
        parabola.curvature *= 0.6;
        parabola.slope -= parabola.weight * bending * coefficients;
        const VectorXd change = Maximum(parabola, bending);
        coefficients += change;
        largest = std::max(largest, change.dot(parabola.curvature * change) / parabola.weight);
      }
      this->Correct(terms);
      Improve(m_Mixture, m_Data, m_Corrected.columns == 1 ? 8 : 1);
      if (std::sqrt(largest) < 4e-4)
      {
        break;
      }
    }
  }

  /** A coil shades all tissues alike and anatomy does not. So the field bends further only while the extra bending,
   * fitted without one tissue, also suits that tissue. Returns nothing if it is to stay linear. */
  std::optional<double>
  ChooseStiffness()
  {
    this->Differentiate(true);
    const std::array stiffnesses{ 10.0, 3e-2, 1e-2, 3e-3, 1e-3, 3e-4 };
    std::array<double, stiffnesses.size()> fitted{};
    std::array<double, stiffnesses.size()> heldOut{};
    for (int channel = 0; channel < m_Corrected.columns; ++channel)
    {
      std::vector<Parabola> tissues;
      Parabola all{ MatrixXd::Zero(m_Basis.columns, m_Basis.columns), VectorXd::Zero(m_Basis.columns), 0 };
      for (int column = channel; column < m_Slopes.columns; column += m_Corrected.columns)
      {
        const Parabola & tissue =
          tissues.emplace_back(this->Project(m_Basis.columns, m_Slopes[column], m_Curvatures[column]));
        all = { all.curvature + tissue.curvature, all.slope + tissue.slope, all.weight + tissue.weight };
      }
      for (std::size_t i = 0; i < stiffnesses.size(); ++i)
      {
        for (const Parabola & tissue : tissues)
        {
          const Parabola others{ all.curvature - tissue.curvature,
                                 all.slope - tissue.slope,
                                 all.weight - tissue.weight };
          // A tissue that carries nearly all the information, as against air, has nobody to check it.
          const Parabola & source = others.weight > 0.05 * all.weight ? others : all;
          fitted[i] += tissue.Gain(Maximum(all, stiffnesses[i] * m_Bending));
          heldOut[i] += tissue.Gain(Maximum(source, stiffnesses[i] * m_Bending));
        }
      }
    }
    if (getenv("DBG"))
    {
      for (int i = 1; i < 6; ++i)
      {
        fprintf(
          stderr, " %.0f/%.2f", fitted[i] - fitted[i - 1], (heldOut[i] - heldOut[i - 1]) / (fitted[i] - fitted[i - 1]));
      }
      fprintf(stderr, "\n");
    }
    if (getenv("STIFF"))
    {
      return atof(getenv("STIFF"));
    }
    std::optional<double> chosen;
    for (std::size_t i = 1; i < stiffnesses.size() && heldOut[i] - heldOut[i - 1] > 0.5 * (fitted[i] - fitted[i - 1]);
         ++i)
    {
      chosen = stiffnesses[i];
    }
    return chosen;
  }

private:
  static VectorXd
  Maximum(const Parabola & parabola, const MatrixXd & bending)
  {
    MatrixXd curvature = parabola.curvature + parabola.weight * bending;
    curvature.diagonal().array() += 1e-5 * parabola.weight;
    return curvature.ldlt().solve(parabola.slope);
  }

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

  /** The derivatives of each voxel's log-likelihood by its log field, by channel, or by tissue and then channel. */
  void
  Differentiate(bool byTissue)
  {
    const int channels = m_Corrected.columns;
    const int groups = byTissue ? m_Mixture.Classes() : 1;
    m_Slopes.Resize(groups * channels, m_Corrected.count);
    m_Curvatures.Resize(groups * channels, m_Corrected.count);
    const Components components(m_Mixture);
    Block shares;
    Block scratch;
    Block sums(3, CachedVoxels);
    for (std::int64_t first = 0; first < m_Corrected.count; first += CachedVoxels)
    {
      components.Score(m_Corrected.Voxels(first, CachedVoxels), shares, scratch);
      Softmax(shares);
      for (int column = 0; column < groups * channels; ++column)
      {
        const int channel = column % channels;
        Fill(sums, 0);
        for (int j = 0; j < components.Count(); ++j)
        {
          const auto & component = components.List()[j];
          if (byTissue && component.tissue != column / channels)
          {
            continue;
          }
          const auto precision = static_cast<float>(1 / component.covariance[channel * (channels + 1)]);
          AddScaled(shares[j], 1, shares.count, sums[0]);
          AddScaled(shares[j], precision, shares.count, sums[1]);
          AddScaled(shares[j], precision * component.mean[channel], shares.count, sums[2]);
        }
        for (std::int64_t i = 0; i < shares.count; ++i)
        {
          const float value = m_Corrected[channel][first + i];
          m_Slopes[column][first + i] = value * (value * sums[1][i] - sums[2][i]) - sums[0][i];
          m_Curvatures[column][first + i] = value * value * sums[1][i];
        }
      }
    }
  }

  /** With a free constant, since the means follow the field. */
  Parabola
  Project(int terms, const float * slopes, const float * curvatures) const
  {
    Sums first(terms);
    Sums second(terms);
    const std::vector<float> origin(terms);
    for (std::int64_t i = 0; i < m_Basis.count; i += CachedVoxels)
    {
      const BlockView basis = m_Basis.Columns(0, terms).Voxels(i, CachedVoxels);
      first.AddFirst(basis, origin.data(), slopes + i);
      second.AddBoth(basis, origin.data(), curvatures + i);
    }
    const double weight = std::max(second.weight, 1e-12);
    const VectorXd mean = VectorXd::Map(second.first.data(), terms) / weight;
    return {
      MatrixXd::NullaryExpr(
        terms, terms, [&](Eigen::Index i, Eigen::Index j) { return second.Second(i, j) - weight * mean[i] * mean[j]; }),
      VectorXd::Map(first.first.data(), terms) - first.weight * mean,
      weight
    };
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
    fits[i]->Converge(basis->LinearTerms(), 0);
    if (const auto stiffness = fits[i]->ChooseStiffness())
    {
      fits[i]->Converge(terms.columns, *stiffness);
    }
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
  if (getenv("DBG"))
  {
    fprintf(stderr, "flat %.3f %.3f shaded %.3f %.3f\n", flat[0], flat[1], shaded[0], shaded[1]);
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
