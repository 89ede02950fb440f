#ifndef voxclass_test_Problems_h
#define voxclass_test_Problems_h

#include "Subjects.h"

#include <hwy/targets.h>

#include <cmath>
#include <random>

/** Gaussian classes 1, 2, ... in feature space. */
struct Problem
{
  struct Shape
  {
    int columns = 3;
    int classes = 3;
    int voxels = 3000;

    /** The first voxels are the training voxels. */
    int labelled = 600;

    /** The spread of the class centres; that within a class is about 1. */
    double separation = 1.5;

    /** Rounding makes equal voxels and tied distances. */
    bool rounded = false;
  };

  Shape shape;
  std::vector<float> rows;
  std::vector<int> truth;
  std::vector<int> training;

  Problem(const Shape & wanted, unsigned seed)
    : shape(wanted)
  {
    std::mt19937 random(seed);
    std::normal_distribution<double> normal;
    std::vector<double> centres(shape.classes * shape.columns);
    std::generate(centres.begin(), centres.end(), [&] { return shape.separation * normal(random); });
    for (int i = 0; i < shape.voxels; ++i)
    {
      // Class 1 is twice as common, each class has its own width, and the features are correlated.
      const int c = static_cast<int>(i % (shape.classes + 1) % shape.classes);
      const double common = 0.5 * normal(random);
      for (int column = 0; column < shape.columns; ++column)
      {
        const double value = centres[c * shape.columns + column] + common + (0.6 + 0.2 * (c % 3)) * normal(random);
        rows.push_back(static_cast<float>(shape.rounded ? std::round(3 * value) : value));
      }
      truth.push_back(c + 1);
      training.push_back(i < shape.labelled ? c + 1 : 0);
    }
  }

  voxclass::Subject
  Subject(bool trained = true) const
  {
    return subjects::Packed(rows, shape.columns, trained ? training : std::vector<int>{});
  }

  std::vector<double>
  Row(int voxel) const
  {
    return { rows.begin() + voxel * shape.columns, rows.begin() + (voxel + 1) * shape.columns };
  }
};

inline double
PlainDistance(const std::vector<double> & a, const std::vector<double> & b, const std::string & metric)
{
  const double power =
    metric == "manhattan" ? 1 : (metric.find(':') != std::string::npos ? std::stod(metric.substr(10)) : 2);
  double sum = 0;
  double largest = 0;
  std::array<double, 3> products{};
  for (std::size_t i = 0; i < a.size(); ++i)
  {
    sum += power == 2 ? (a[i] - b[i]) * (a[i] - b[i]) : std::pow(std::abs(a[i] - b[i]), power);
    largest = std::max(largest, std::abs(a[i] - b[i]));
    products = { products[0] + a[i] * b[i], products[1] + a[i] * a[i], products[2] + b[i] * b[i] };
  }
  if (metric == "cosine")
  {
    return a == b ? 0 : 1 - products[0] / std::sqrt(products[1] * products[2]);
  }
  return metric == "chebyshev" ? largest : (power == 2 ? std::sqrt(sum) : std::pow(sum, 1 / power));
}

/** Runs `check` with each instruction set that this processor has. */
inline void
ForEachInstructionSet(const std::function<void()> & check)
{
  for (std::int64_t remaining = hwy::SupportedTargets(); remaining != 0; remaining &= remaining - 1)
  {
    const std::int64_t target = remaining & -remaining;
    if ((target & (HWY_AVX3 | HWY_AVX2 | HWY_NEON | HWY_STATIC_TARGET)) == 0)
    {
      continue;
    }
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    check();
  }
  hwy::SetSupportedTargetsForTest(0);
}

#endif
