#include "core/Moments.h"

#include <cmath>
#include <numeric>

namespace voxclass
{
namespace
{
/** Several running sums, so that the additions need not wait for each other. */
template <typename TTerm>
double
Sum(std::int64_t count, TTerm term)
{
  constexpr int ways = 8;
  double sums[ways] = {};
  std::int64_t i = 0;
  for (; i + ways <= count; i += ways)
  {
    for (int way = 0; way < ways; ++way)
    {
      sums[way] += term(i + way);
    }
  }
  for (; i < count; ++i)
  {
    sums[0] += term(i);
  }
  return std::accumulate(sums, sums + ways, 0.0);
}
} // namespace

Moments::Moments(const BlockView & block, const std::vector<double> & weights, Kind kind)
  : weight(Sum(block.count, [&](std::int64_t i) { return weights[i]; }))
  , mean(block.columns)
  , covariance(mean.size() * mean.size())
{
  if (weight <= 0)
  {
    return;
  }
  for (int row = 0; row < block.columns; ++row)
  {
    const float * a = block[row];
    mean[row] = Sum(block.count, [&](std::int64_t i) { return weights[i] * a[i]; }) / weight;
    for (int column = kind == Kind::Variances ? row : 0; column <= row; ++column)
    {
      const float * b = block[column];
      const auto product = [&, meanA = mean[row], meanB = mean[column]](std::int64_t i) {
        return weights[i] * (a[i] - meanA) * (b[i] - meanB);
      };
      covariance[row * block.columns + column] = covariance[column * block.columns + row] =
        Sum(block.count, product) / weight;
    }
  }
}

std::vector<int>
Moments::IndependentColumns(const std::vector<int> & candidates) const
{
  // A Cholesky factorisation that passes over the columns with no variance of their own.
  constexpr double leastOwnShare = 1e-9;
  std::vector<int> kept;
  std::vector<std::vector<double>> factor;
  for (const int column : candidates)
  {
    std::vector<double> row;
    for (std::size_t j = 0; j < kept.size(); ++j)
    {
      const double known = std::inner_product(row.begin(), row.end(), factor[j].begin(), 0.0);
      row.push_back((covariance[column * mean.size() + kept[j]] - known) / factor[j][j]);
    }
    const double own = this->Variance(column) - std::inner_product(row.begin(), row.end(), row.begin(), 0.0);
    if (own > leastOwnShare * this->Variance(column))
    {
      row.push_back(std::sqrt(own));
      factor.push_back(std::move(row));
      kept.push_back(column);
    }
  }
  return kept;
}
} // namespace voxclass
