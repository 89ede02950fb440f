#include "mri/Scans.h"
#include "scan/FadedRim.h"
#include "engine/Sampling.h"

#include <gtest/gtest.h>

namespace voxclass::scans
{
namespace
{
/** The share of the sample's weight that is taken away. */
double
Discounted(const Grid & grid, const Volume & image)
{
  const Subject subject = SubjectOf(grid, { image }, image);
  Sample sample = SampleMask(subject, {}, { { Feature{} }, 30'000 }, {});
  const double before = Total(sample.weights);
  DiscountFadedRim(subject, sample, {});
  return 1 - Total(sample.weights) / before;
}

/** A ball at 200 and 300 whose outermost layer has the value `rim(depth)`. */
Volume
Ball(const Grid & grid, const std::function<double(double)> & rim)
{
  return Paint(grid, [&](const Index & at) {
    const double depth = 20 - std::hypot(at[0] - 23.3, at[1] - 23.6, at[2] - 23.1);
    return depth <= 0 ? 0 : (depth < 1.2 ? rim(depth) : (depth < 8 ? 200 : 300)) * (1 + 0.02 * Noise(at));
  });
}

TEST(FadedRim, OnlyAFadeToZeroIsDiscounted)
{
  const Grid grid = GridOf({ 48, 48, 48 });
  EXPECT_GT(Discounted(grid, Ball(grid, [](double depth) { return 200 * depth * depth / 1.44; })), 0.1);
  for (const double tissue : { 15, 100, 200 })
  {
    EXPECT_EQ(Discounted(grid, Ball(grid, [=](double) { return tissue; })), 0) << tissue;
  }
  const Phantom head = Head(48);
  EXPECT_EQ(Discounted(head.grid, head.t1), 0);
}
} // namespace
} // namespace voxclass::scans
