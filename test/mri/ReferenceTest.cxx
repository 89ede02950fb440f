// Each fast path against its formula, written plainly in double precision.
#include "Scans.h"
#include "voxclass/FeatureExtractor.h"

#include "mixture/GaussianMixture.h"
#include "scan/Polynomial.h"
#include "scan/Preparation.h"
#include "tuning/Boosting.h"

#include <numeric>

namespace voxclass::scans
{
namespace
{
Index
Step(Index voxel, int axis, std::int64_t distance)
{
  voxel[axis] += distance;
  return voxel;
}

double
NeighbourWeight(const Grid & grid, int axis)
{
  return std::pow(*std::min_element(grid.spacing.begin(), grid.spacing.begin() + grid.dimension) / grid.spacing[axis],
                  2);
}

Block
RandomBlock(int columns, std::int64_t count)
{
  Block block(columns, count);
  for (int column = 0; column < columns; ++column)
  {
    for (std::int64_t i = 0; i < count; ++i)
    {
      block[column][i] = static_cast<float>(Noise({ i, column, 0 }));
    }
  }
  return block;
}

const std::vector<Grid> Grids{ GridOf({ 21, 13, 9 }),
                               GridOf({ 19, 11, 8 }, { 1, 1.5, 1.2 }),
                               GridOf({ 18, 17, 6 }, { 0.8, 0.8, 4 }),
                               GridOf({ 37, 29, 1 }) };

Volume
TwoTissues(const Grid & grid, double noise)
{
  return Paint(grid, [&](const Index & v) { return (v[0] + v[1] > 16 ? 140 : 100) + noise * Noise(v); });
}

TEST(Reference, Denoising)
{
  for (const Grid & grid : Grids)
  {
    const Volume image = TwoTissues(grid, 5);
    const Subject subject = SubjectOf(grid, { image });
    const Volume denoised = Volume::Allocate(grid.extent, {});
    Recipe unscaled;
    unscaled.features = ParseFeatures("denoised");
    unscaled.scaling = Scaling::NoScaling;
    FeatureExtractor(unscaled, subject, {}).Compute(grid.extent, denoised, {});
    const double noise = MeasureNoise(subject, {})[0];
    const auto at = [&](Index v) {
      for (int axis = 0; axis < 3; ++axis)
      {
        v[axis] = std::clamp<std::int64_t>(v[axis], 0, grid.extent.end[axis] - 1);
      }
      return ValueAt(image, v);
    };
    const std::int64_t depth = grid.dimension == 3 && grid.spacing[2] < 2 ? 1 : 0;
    ForEachVoxel(grid.extent, [&](const Index & v) {
      const Box patch = VoxelBox(v).Grown({ 1, 1, depth });
      double sum = at(v);
      double total = 1;
      for (int axis = 0; axis < grid.dimension; ++axis)
      {
        for (const int side : { -1, 1 })
        {
          double squares = 0;
          ForEachVoxel(
            patch, [&](const Index & u) { squares += std::pow(at(Step(u, axis, side)) - at(u), 2) / patch.Count(); });
          const double weight =
            NeighbourWeight(grid, axis) * std::pow(std::max(0.0, 1 - squares / (8.8 * noise * noise)), 2);
          sum += weight * at(Step(v, axis, side));
          total += weight;
        }
      }
      ASSERT_NEAR(ValueAt(denoised, v), sum / total, 1e-4);
    });
  }
}

TEST(Reference, SpatialPrior)
{
  for (const Grid & grid : Grids)
  {
    const Volume mask = Paint(grid, [](const Index & v) { return Noise(v, 1) < 1.2; });
    const Volume truth = Paint(grid, [](const Index & v) { return v[0] + v[1] > 16 ? 2 : 1; });
    const Subject subject = SubjectOf(grid, { TwoTissues(grid, 25) }, mask, truth);
    const Result plain(With({ { "method", "bayes" } }), subject);
    const Result smoothed(With({ { "method", "bayes" }, { "smoothing", "0.7" } }), subject);
    Volume second = Paint(grid, [&](const Index & v) { return ValueAt(plain.posteriors, v, 1); });
    for (int sweep = 0; sweep < 3; ++sweep)
    {
      second = Paint(grid, [&](const Index & v) {
        double logOdds = std::log(ValueAt(plain.posteriors, v, 1) / ValueAt(plain.posteriors, v, 0));
        for (int axis = 0; axis < grid.dimension; ++axis)
        {
          for (const Index & u : { Step(v, axis, -1), Step(v, axis, 1) })
          {
            if (u[axis] >= 0 && u[axis] < grid.extent.end[axis] && ValueAt(mask, u) != 0)
            {
              logOdds += 0.7 * NeighbourWeight(grid, axis) * (2 * ValueAt(second, u) - 1);
            }
          }
        }
        return ValueAt(mask, v) != 0 ? 1 / (1 + std::exp(-logOdds)) : 0;
      });
    }
    ForEachVoxel(grid.extent,
                 [&](const Index & v) { ASSERT_NEAR(ValueAt(smoothed.posteriors, v, 1), ValueAt(second, v), 1e-4); });
    EXPECT_GT(smoothed.Dice(truth), plain.Dice(truth));
  }
}

TEST(Reference, MixturePosteriorsAndFractions)
{
  const Mixture mixture{ { { 0.3, { -2, -2 }, { 1, 0.3, 0.3, 0.8 } }, { 0.5, { 2, 2 }, { 0.6, -0.2, -0.2, 1.5 } } },
                         { { 0, 1, 0.2 } } };
  const Block points = RandomBlock(2, 700);
  const Block posteriors(2, points.count);
  const Block fractions(2, points.count);
  std::vector<std::int32_t> classes(WholePackets(points.count));
  MakeGaussianMixture(mixture)->Predict({ Block::CopyOf(points), {}, classes.data(), posteriors, fractions });
  for (std::int64_t i = 0; i < points.count; ++i)
  {
    double total = 0;
    double posterior = 0;
    double fraction = 0;
    for (const auto & [f, weight] : std::map<double, double>{
           { 0, 0.3 }, { 0.125, 0.05 }, { 0.375, 0.05 }, { 0.625, 0.05 }, { 0.875, 0.05 }, { 1, 0.5 } })
    {
      const double x = points[0][i] + 2 - 4 * f;
      const double y = points[1][i] + 2 - 4 * f;
      const double xx = 1 - 0.4 * f;
      const double xy = 0.3 - 0.5 * f;
      const double yy = 0.8 + 0.7 * f;
      const double determinant = xx * yy - xy * xy;
      const double density =
        weight * std::exp(-(yy * x * x - 2 * xy * x * y + xx * y * y) / (2 * determinant)) / std::sqrt(determinant);
      total += density;
      posterior += f > 0.5 ? density : 0;
      fraction += f * density;
    }
    ASSERT_NEAR(posteriors[1][i], posterior / total, 1e-5);
    ASSERT_NEAR(fractions[1][i], fraction / total, 1e-5);
    ASSERT_NEAR(fractions[0][i] + fractions[1][i], 1, 1e-5);
  }
}

TEST(Reference, BiasField)
{
  const Grid grid = Grids[1];
  std::vector<Index> voxels;
  ForEachVoxel(grid.extent, [&](const Index & v) { voxels.push_back(v); });
  BiasField field{ std::make_shared<PolynomialBasis>(grid, voxels), {}, 0.1F, -0.3F, 0.4F };
  const auto & terms = field.basis->Terms();
  ASSERT_EQ(terms.size(), 34);
  for (std::int64_t t = 0; t < terms.size(); ++t)
  {
    field.coefficients.push_back(static_cast<float>(0.1 * Noise({ t, 0, 0 })));
  }
  const Block columns = field.basis->Evaluate(voxels);
  std::vector<float> values(voxels.size(), 1);
  ForEachRow(grid.extent, [&](const Index & start) {
    field.Remove(start, grid.extent.Size(0), &values[grid.extent.Offset(start)]);
  });
  for (std::size_t i = 0; i < voxels.size(); ++i)
  {
    double logarithm = field.constant;
    for (int t = 0; t < columns.columns; ++t)
    {
      double product = 1;
      for (int axis = 0; axis < 3; ++axis)
      {
        product *= std::pow(field.basis->Coordinate(axis, voxels[i][axis]), terms[t][axis]);
      }
      ASSERT_NEAR(columns[t][i], product, 1e-5);
      logarithm += field.coefficients[t] * product;
    }
    ASSERT_NEAR(values[i], std::exp(-std::clamp(logarithm, -0.3, 0.4)), 1e-5);
  }
}

TEST(Reference, TreesSumTheirLeavesAndLearnAChequerboard)
{
  for (const int classCount : { 2, 3, 6 })
  {
    const Block points = RandomBlock(5, 3001);
    std::vector<int> classes(points.count);
    for (std::int64_t i = 0; i < points.count; ++i)
    {
      classes[i] = ((points[1][i] > -0.5F) + (points[1][i] > 0.5F) + 3 * (points[3][i] > 0)) % classCount;
    }
    const Trees trees = Boost(points, classes, classCount, std::vector<double>(points.count, 1), { 4, 40, 1 });
    const Block scores(classCount, points.count);
    SumLeaves(trees, points, scores);
    int right = 0;
    for (std::int64_t i = 0; i < points.count; ++i)
    {
      std::vector<double> sums(classCount);
      for (int tree = 0; tree < trees.Count(); ++tree)
      {
        int leaf = tree;
        for (int level = 4 * tree; level < 4 * tree + 4; ++level)
        {
          leaf = 2 * leaf + (points[trees.columns[level]][i] > trees.thresholds[level] ? 1 : 0);
        }
        for (int k = 0; k < classCount; ++k)
        {
          sums[k] += trees.leaves[leaf * trees.LeafSize() + k];
        }
      }
      for (int k = 0; k < classCount; ++k)
      {
        ASSERT_NEAR(scores[k][i], sums[k], 1e-4);
      }
      right += std::max_element(sums.begin(), sums.end()) - sums.begin() == classes[i] ? 1 : 0;
    }
    EXPECT_GT(right, 0.97 * points.count) << classCount;
  }
}
} // namespace
} // namespace voxclass::scans
