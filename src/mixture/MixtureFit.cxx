#include "mixture/MixtureFit.h"

#include "simd/Elementwise.h"
#include "simd/Sums.h"
#include "simd/Columns.h"

#include "itk_eigen.h"
#include ITK_EIGEN(Cholesky)

#include <algorithm>
#include <numeric>
#include <utility>

namespace voxclass
{
namespace
{
using Eigen::MatrixXd;
using Eigen::VectorXd;

constexpr double LeastWeight = 1e-9;

/** The share of all voxels, with the pooled covariance, that each tissue is given so that it cannot collapse. */
constexpr double Pooling = 0.003;

Sums
SumAround(const std::vector<float> & centre, const BlockView & points, const float * weights)
{
  Sums sums(points.columns);
  for (std::int64_t first = 0; first < points.count; first += CachedVoxels)
  {
    sums.AddBoth(points.Voxels(first, CachedVoxels), centre.data(), weights + first);
  }
  return sums;
}

VectorXd
MeanOf(const Sums & sums, const std::vector<float> & centre)
{
  const auto size = static_cast<Eigen::Index>(centre.size());
  return Eigen::VectorXf::Map(centre.data(), size).cast<double>() +
         VectorXd::Map(sums.first.data(), size) / std::max(sums.weight, 1e-30);
}

/** The weighted sum of the outer products of the offsets from `point`. */
MatrixXd
ScatterAround(const VectorXd & point, const Sums & sums, const std::vector<float> & centre)
{
  const VectorXd mean = MeanOf(sums, centre);
  const VectorXd drift = mean - Eigen::VectorXf::Map(centre.data(), mean.size()).cast<double>();
  const MatrixXd second =
    MatrixXd::NullaryExpr(mean.size(), mean.size(), [&](Eigen::Index i, Eigen::Index j) { return sums.Second(i, j); });
  return second + sums.weight * ((mean - point) * (mean - point).transpose() - drift * drift.transpose());
}

std::pair<VectorXd, MatrixXd>
MeanAndCovariance(const BlockView & points, const float * weights)
{
  std::vector<float> centre(points.columns);
  Eigen::VectorXf::Map(centre.data(), points.columns) =
    MeanOf(SumAround(centre, points, weights), centre).cast<float>();
  const Sums sums = SumAround(centre, points, weights);
  const VectorXd mean = MeanOf(sums, centre);
  return { mean, ScatterAround(mean, sums, centre) / std::max(sums.weight, 1e-30) };
}

/** The least variance of a tissue in each column. */
VectorXd
VarianceFloor(const MixtureData & data)
{
  const VectorXd variances = MeanAndCovariance(data.points, data.weights[0]).second.diagonal();
  return (variances.array() > 0).select(1e-5 * variances, 1);
}

void
SetCovariance(Mixture::Tissue & tissue,
              const MatrixXd & own,
              const MatrixXd & pooled,
              const VectorXd & floor,
              Covariance kind)
{
  MatrixXd covariance = kind == Covariance::Shared ? pooled : own;
  if (kind == Covariance::Diagonal)
  {
    covariance = MatrixXd(own.diagonal().asDiagonal());
  }
  if (kind == Covariance::Identity)
  {
    covariance = pooled.diagonal().mean() * MatrixXd::Identity(own.rows(), own.cols());
  }
  // The second part covers the rounding of single-precision sums.
  covariance.diagonal() += floor + 1e-5 * covariance.diagonal();
  tissue.covariance.assign(covariance.data(), covariance.data() + covariance.size());
}

std::vector<Sums>
Expect(const Mixture & mixture, const Components & components, const MixtureData & data)
{
  std::vector<Sums> sums(components.Count(), Sums(data.points.columns));
  const std::vector<double> shares = data.priorsReplaceShares ? mixture.Shares() : std::vector<double>{};
  Block scores;
  Block scratch;
  for (std::int64_t first = 0; first < data.points.count; first += CachedVoxels)
  {
    const BlockView points = data.points.Voxels(first, CachedVoxels);
    components.Score(points, scores, scratch);
    if (data.logPriors)
    {
      components.AddPriors(data.logPriors.Voxels(first, CachedVoxels), shares, scores);
    }
    Softmax(scores);
    for (int j = 0; j < components.Count(); ++j)
    {
      Multiply(scores[j], data.weights[0] + first, points.count, scores[j]);
      sums[j].AddBoth(points, components.List()[j].mean.data(), scores[j]);
    }
  }
  return sums;
}

/** Returns the largest move of a mean, in its tissue's standard deviations. */
double
Maximize(Mixture & mixture,
         const Components & components,
         const std::vector<Sums> & sums,
         const VectorXd & floor,
         Covariance kind)
{
  const int classes = mixture.Classes();
  const int columns = mixture.Columns();
  MatrixXd before(classes, columns);
  for (int k = 0; k < classes; ++k)
  {
    before.row(k) = VectorXd::Map(mixture.tissues[k].mean.data(), columns);
  }

  // Every component's mean is a blend of the tissues' means, so these move by weighted least squares.
  MatrixXd fractions = MatrixXd::Zero(components.Count(), classes);
  MatrixXd drifts(components.Count(), columns);
  VectorXd counts(components.Count());
  VectorXd precisions(components.Count());
  for (int j = 0; j < components.Count(); ++j)
  {
    const auto & component = components.List()[j];
    fractions(j, component.tissue) += 1 - component.fraction;
    fractions(j, component.other) += component.fraction;
    drifts.row(j) = VectorXd::Map(sums[j].first.data(), columns);
    counts[j] = sums[j].weight;
    precisions[j] = std::exp(2 * component.logPrecision / columns);
  }
  const double total = counts.sum();
  MatrixXd normal = fractions.transpose() * counts.cwiseProduct(precisions).asDiagonal() * fractions;
  normal.diagonal() += 1e-7 * total * precisions.head(classes);
  const MatrixXd moves = normal.llt().solve(fractions.transpose() * precisions.asDiagonal() * drifts);
  const MatrixXd means = before + moves;

  std::vector<MatrixXd> scatters(classes, MatrixXd::Zero(columns, columns));
  MatrixXd pooled = scatters[0];
  for (int j = 0; j < components.Count(); ++j)
  {
    const auto & component = components.List()[j];
    const MatrixXd scatter = ScatterAround((fractions.row(j) * means).transpose(), sums[j], component.mean) / total;
    scatters[component.tissue] += (1 - component.fraction) * scatter;
    scatters[component.other] += component.fraction * scatter;
    pooled += scatter;
  }

  double largest = 0;
  for (int k = 0; k < classes; ++k)
  {
    Mixture::Tissue & tissue = mixture.tissues[k];
    tissue.weight = std::max(counts[k] / total, LeastWeight);
    VectorXd::Map(tissue.mean.data(), columns) = means.row(k);
    SetCovariance(
      tissue, (scatters[k] + Pooling * pooled) / (fractions.col(k).dot(counts) / total + Pooling), pooled, floor, kind);
    for (int i = 0; i < columns; ++i)
    {
      largest = std::max(largest, std::abs(moves(k, i)) / std::sqrt(tissue.covariance[i * (columns + 1)]));
    }
  }
  for (std::size_t i = 0; i < mixture.interfaces.size(); ++i)
  {
    const double weight =
      std::max(counts.segment<Components::Steps>(classes + i * Components::Steps).sum() / total, LeastWeight);
    largest = std::max(largest, std::abs(weight - std::exchange(mixture.interfaces[i].weight, weight)));
  }
  return largest;
}

/** One column as the means and the weights of its non-empty bins, which makes a step nearly free. */
Block
Binned(const MixtureData & data, VectorXd & floor)
{
  constexpr int bins = 512;
  const float * values = data.points[0];
  const auto [lowest, highest] = std::minmax_element(values, values + data.points.count);
  const double width = std::max((static_cast<double>(*highest) - *lowest) / (bins - 1), 1e-30);
  std::vector<std::array<double, 2>> sums(bins);
  for (std::int64_t i = 0; i < data.points.count; ++i)
  {
    auto & sum = sums[std::min(bins - 1, static_cast<int>((values[i] - *lowest) / width))];
    sum[0] += static_cast<double>(data.weights[0][i]) * values[i];
    sum[1] += data.weights[0][i];
  }
  std::vector<float> rows;
  for (const auto & [sum, weight] : sums)
  {
    if (weight > 0)
    {
      rows.insert(rows.end(), { static_cast<float>(sum / weight), static_cast<float>(weight) });
    }
  }
  floor[0] += width * width / 12;
  return Block::FromRows(rows, 2);
}

/** Prim's minimum spanning tree. */
std::vector<Mixture::Interface>
JoinNearest(const std::vector<VectorXd> & means, double weight)
{
  const auto classes = static_cast<int>(means.size());
  std::vector<Mixture::Interface> joined;
  std::vector<Mixture::Interface> waiting;
  for (int k = 1; k < classes; ++k)
  {
    waiting.push_back({ 0, k, weight });
  }
  const auto distance = [&](int a, int b) { return (means[a] - means[b]).squaredNorm(); };
  while (!waiting.empty())
  {
    const auto nearest = std::min_element(waiting.begin(), waiting.end(), [&](const auto & a, const auto & b) {
      return distance(a.first, a.second) < distance(b.first, b.second);
    });
    const int added = joined.emplace_back(*nearest).second;
    waiting.erase(nearest);
    for (auto & link : waiting)
    {
      link.first = distance(added, link.second) < distance(link.first, link.second) ? added : link.first;
    }
  }
  return joined;
}
} // namespace

Mixture
StartMixture(const MixtureData & data, const BlockView & memberships)
{
  const VectorXd floor = VarianceFloor(data);
  const double weight = 1.0 / (2 * memberships.columns - 1);
  Mixture mixture;
  std::vector<VectorXd> standardized;
  MatrixXd pooled = MatrixXd::Zero(floor.size(), floor.size());
  Block weights(1, data.points.count);
  for (int k = 0; k < memberships.columns; ++k)
  {
    Multiply(memberships[k], data.weights[0], data.points.count, weights[0]);
    const auto [mean, covariance] = MeanAndCovariance(data.points, weights[0]);
    mixture.tissues.push_back({ weight, { mean.begin(), mean.end() }, {} });
    standardized.emplace_back(mean.cwiseQuotient(floor.cwiseSqrt()));
    pooled += covariance / memberships.columns;
  }
  // The interfaces account for about half of a cluster's spread.
  for (auto & tissue : mixture.tissues)
  {
    SetCovariance(tissue, pooled / 2, pooled / 2, floor, data.covariance);
  }
  mixture.interfaces = JoinNearest(standardized, weight);
  return mixture;
}

void
Improve(Mixture & mixture, const MixtureData & data, int steps)
{
  VectorXd floor = VarianceFloor(data);
  MixtureData used = data;
  Block bins;
  if (data.points.columns == 1 && !data.logPriors)
  {
    bins = Binned(data, floor);
    used.points = bins.Columns(0, 1);
    used.weights = bins.Columns(1, 1);
  }
  for (int step = 0; step < steps; ++step)
  {
    const Components components(mixture);
    if (Maximize(mixture, components, Expect(mixture, components, used), floor, data.covariance) < (bins ? 1e-5 : 1e-3))
    {
      break;
    }
  }
}

double
LogLikelihood(const Mixture & mixture, const MixtureData & data)
{
  const Components components(mixture);
  Block scores;
  Block scratch;
  std::vector<std::int32_t> winners(CachedVoxels);
  std::vector<float> best(CachedVoxels);
  double sum = 0;
  for (std::int64_t first = 0; first < data.points.count; first += CachedVoxels)
  {
    components.Score(data.points.Voxels(first, CachedVoxels), scores, scratch);
    ArgMax(scores, winners.data());
    for (std::int64_t i = 0; i < scores.count; ++i)
    {
      best[i] = scores[winners[i]][i];
    }
    Softmax(scores);
    for (std::int64_t i = 0; i < scores.count; ++i)
    {
      sum += data.weights[0][first + i] * (best[i] - std::log(scores[winners[i]][i]));
    }
  }
  return sum / std::accumulate(data.weights[0], data.weights[0] + data.points.count, 0.0);
}

} // namespace voxclass
