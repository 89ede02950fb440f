#include "voxclass/Evaluation.h"

#include "support/Volumes.h"
#include "voxclass/Error.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>

using namespace voxclass;

namespace
{
std::vector<Point>
PlainSurface(const Volume & volume, const Grid & grid, Label label)
{
  const auto holds = [&](const Index & voxel) {
    return grid.extent.Contains(VoxelBox(voxel)) && *volume.At<float>(voxel) == label;
  };
  std::vector<Point> surface;
  ForEachVoxel(grid.extent, [&](const Index & voxel) {
    bool enclosed = true;
    for (int face = 0; face < 2 * grid.dimension; ++face)
    {
      Index neighbour = voxel;
      neighbour[face / 2] += face % 2 == 0 ? -1 : 1;
      enclosed = enclosed && holds(neighbour);
    }
    if (holds(voxel) && !enclosed)
    {
      surface.push_back(PointOf(grid, voxel));
    }
  });
  return surface;
}

double
PlainPercentile(const std::vector<Point> & from, const std::vector<Point> & to)
{
  std::vector<double> distances;
  for (const Point & a : from)
  {
    double best = 1e300;
    for (const Point & b : to)
    {
      best = std::min(best, std::hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]));
    }
    distances.push_back(best);
  }
  std::sort(distances.begin(), distances.end());
  const double rank = 0.95 * (distances.size() - 1), weight = rank - std::floor(rank);
  return (1 - weight) * distances[std::floor(rank)] + weight * distances[std::ceil(rank)];
}

TEST(Evaluation, AgreesWithBruteForceOnRandomShapes)
{
  std::mt19937 random(1);
  const auto draw = [&](int count) { return static_cast<int>(random() % count); };
  for (int trial = 0; trial < 40; ++trial)
  {
    Grid grid;
    grid.dimension = trial % 4 == 0 ? 2 : 3;
    grid.extent = { { -2, 3, 0 }, { 8 + draw(10), 14 + draw(10), grid.dimension == 2 ? 1 : 1 + draw(12) } };
    grid.spacing = { 0.5 + draw(3), 0.7, grid.dimension == 2 ? 1 : 2.5 };
    grid.direction = { { { 0.6, -0.8, 0 }, { 0.8, 0.6, 0 }, { 0, 0, 1 } } };
    const auto shapes = [&](int shift, int speckle) {
      return Paint(grid, [&](const Index & v) {
        const int label =
          draw(speckle) == 0 ? draw(4) : static_cast<int>(std::hypot(v[0] - shift, v[1] - 9, v[2]) / 4) % 4;
        return label == 3 ? -300.F : label;
      });
    };
    const Volume given = shapes(trial % 7, 5 + 20 * trial), wanted = shapes(0, 2000);
    const Evaluation evaluation = Evaluate(given, wanted, grid);

    decltype(evaluation.confusion) confusion;
    ForEachVoxel(grid.extent,
                 [&](const Index & voxel) { ++confusion[{ *wanted.At<float>(voxel), *given.At<float>(voxel) }]; });
    EXPECT_EQ(evaluation.confusion, confusion);
    ASSERT_GE(evaluation.classes.size(), 2);
    for (const Agreement & agreement : evaluation.classes)
    {
      const auto a = PlainSurface(given, grid, agreement.label), b = PlainSurface(wanted, grid, agreement.label);
      ASSERT_EQ(agreement.hausdorff95.has_value(), !a.empty() && !b.empty());
      if (agreement.hausdorff95)
      {
        EXPECT_NEAR(*agreement.hausdorff95, std::max(PlainPercentile(a, b), PlainPercentile(b, a)), 1e-4)
          << trial; // Float positions.
      }
    }
  }
}

TEST(Evaluation, ScoresShiftedAndMissingLabels)
{
  Grid grid;
  grid.extent.end = { 20, 4, 4 };
  grid.spacing = { 2, 1, 3 };
  const Volume given = Paint(grid, [](const Index & v) { return v[0] < 8 ? 1 : 0; });
  const Volume wanted = Paint(grid, [](const Index & v) { return v[0] == 19 ? 5 : (v[0] >= 2 && v[0] < 12 ? 1 : 0); });
  const Evaluation evaluation = Evaluate(given, wanted, grid);
  ASSERT_EQ(evaluation.classes.size(), 2);
  const Agreement &shifted = evaluation.classes[0], &missing = evaluation.classes[1];
  EXPECT_DOUBLE_EQ(shifted.dice, 12.0 / 18);
  EXPECT_DOUBLE_EQ(shifted.jaccard, 6.0 / 12);
  EXPECT_DOUBLE_EQ(shifted.volume, 8 * 16 * 6);
  EXPECT_DOUBLE_EQ(shifted.referenceVolume, 10 * 16 * 6);
  EXPECT_EQ(shifted.hausdorff95, 8);
  EXPECT_EQ(missing.label, 5);
  EXPECT_EQ(missing.dice, 0);
  EXPECT_FALSE(missing.hausdorff95);
  EXPECT_DOUBLE_EQ(evaluation.MeanDice(), 1.0 / 3);
  EXPECT_EQ(Evaluate(given, given, grid).classes[0].hausdorff95, 0);
}

TEST(Evaluation, RefusesWhatIsNoLabelMap)
{
  Grid grid;
  grid.extent.end = { 4, 4, 4 };
  const Volume ones = Paint(grid, [](const Index &) { return 1; });
  for (const float value : { 0.5F, NAN, INFINITY })
  {
    EXPECT_THROW(Evaluate(ones, Paint(grid, [&](const Index &) { return value; }), grid), Error);
  }
  EXPECT_THROW(Evaluate(Volume::Allocate(grid.extent, { Scalar::UInt8, 3 }), ones, grid), Error);
  grid.extent.end[0] = 5;
  EXPECT_THROW(Evaluate(ones, ones, grid), Error);
}
} // namespace
