#include "voxclass/Phantom.h"

#include "support/Volumes.h"
#include "voxclass/Error.h"
#include "voxclass/Padding.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

using namespace voxclass;

namespace
{
constexpr Index Small{ 48, 48, 48 };

TEST(Phantom, IsTheSameInPiecesAndOnAnyNumberOfThreads)
{
  const PhantomOptions options{ { 40, 48, 32 }, 0.05, 0.2, 7, true };
  Execution one, many;
  one.threads = 1;
  many.threads = 5;
  const Box box{ { 3, 5, 9 }, { 31, 40, 25 } };
  const Phantom whole = MakePhantom(options, one), piece = MakePhantom(options, box, many);
  for (const auto image :
       { &Phantom::t1, &Phantom::t2, &Phantom::pd, &Phantom::truth, &Phantom::mask, &Phantom::scribbles })
  {
    std::vector<double> expected;
    ForEachVoxel(box, [&](const Index & at) { expected.push_back(ValueAt(whole.*image, at)); });
    EXPECT_EQ(Values(piece.*image), expected);
  }
}

TEST(Phantom, TheSeedChangesTheAnatomy)
{
  EXPECT_NE(Values(MakePhantom({ Small, 0, 0, 1 }).truth), Values(MakePhantom({ Small, 0, 0, 2 }).truth));
}

TEST(Phantom, EveryGridAndSeedHasThreeTissuesWithTrueScribblesInsideZeroPadding)
{
  std::uint64_t seed = 0;
  for (const Index & size :
       { Index{ 24, 24, 24 }, Index{ 32, 32, 32 }, Index{ 64, 64, 20 }, Index{ 50, 61, 47 }, Index{ 128, 128, 1 } })
  {
    const Phantom phantom = MakePhantom({ size, 0.1, 0.3, ++seed });
    EXPECT_EQ(phantom.grid.dimension, size[2] == 1 ? 2 : 3);
    const auto truth = Values(phantom.truth), mask = Values(phantom.mask), t1 = Values(phantom.t1),
               scribbles = Values(phantom.scribbles);
    for (std::size_t at = 0; at < truth.size(); ++at)
    {
      ASSERT_EQ(mask[at] == 1, truth[at] > 0);
      ASSERT_EQ(t1[at] > 0, truth[at] > 0);
      ASSERT_TRUE(scribbles[at] == 0 || scribbles[at] == truth[at]);
    }
    const double brain = std::count(mask.begin(), mask.end(), 1);
    const Subject subject = SubjectOf(phantom.grid, { phantom.t1 });
    EXPECT_EQ(FindPadding(subject, 0, {}).voxels, mask.size() - brain) << "The mask has holes at size " << size[0];
    for (const int label : { 1, 2, 3 })
    {
      const auto voxels = std::count(truth.begin(), truth.end(), label),
                 painted = std::count(scribbles.begin(), scribbles.end(), label);
      EXPECT_GT(voxels / brain, 0.08) << size[0] << " label " << label;
      EXPECT_GE(painted, 3) << size[0] << " label " << label;
      EXPECT_LT(painted, voxels / 3);
    }
  }
}

TEST(Phantom, HasPureTissuesAtTheStatedValuesAndMixedVoxelsBetweenThem)
{
  const Phantom phantom = MakePhantom({ Small, 0, 0 });
  const auto truth = Values(phantom.truth), t1 = Values(phantom.t1), t2 = Values(phantom.t2), pd = Values(phantom.pd);
  const std::array<std::array<double, 3>, 4> stated{
    { { 0, 0, 0 }, { 250, 1000, 1000 }, { 650, 520, 880 }, { 900, 360, 720 } }
  };
  std::array<double, 4> pure{}, all{};
  for (std::size_t at = 0; at < truth.size(); ++at)
  {
    const auto label = static_cast<int>(truth[at]);
    all[label] += 1;
    pure[label] += stated[label] == std::array{ t1[at], t2[at], pd[at] } ? 1 : 0;
  }
  for (const int label : { 1, 2, 3 })
  {
    EXPECT_GT(pure[label] / all[label], 0.4);
    EXPECT_LT(pure[label] / all[label], 0.9);
  }
}

TEST(Phantom, NoiseAndBiasHaveTheSizeAskedFor)
{
  const auto clean = Values(MakePhantom({ Small, 0, 0 }).pd), noisy = Values(MakePhantom({ Small, 0.05, 0 }).pd),
             shaded = Values(MakePhantom({ Small, 0, 0.2 }).pd);
  double squares = 0, count = 0, least = 1, most = 1;
  for (std::size_t at = 0; at < clean.size(); ++at)
  {
    if (clean[at] > 0)
    {
      squares += std::pow(noisy[at] - clean[at], 2);
      count += 1;
      least = std::min(least, shaded[at] / clean[at]);
      most = std::max(most, shaded[at] / clean[at]);
    }
  }
  EXPECT_NEAR(std::sqrt(squares / count), 50, 1); // Four standard errors at 20,000 voxels.
  EXPECT_NEAR(least, 0.81, 0.012);                // The field's extremes lie at the brain's edge.
  EXPECT_NEAR(most, 1.19, 0.012);
}

TEST(Phantom, TheSkullChangesOnlyWhatIsOutsideTheMask)
{
  const Phantom stripped = MakePhantom({ Small }), head = MakePhantom({ Small, 0.03, 0.1, 0, true });
  const auto inner = Values(stripped.t1), outer = Values(head.t1);
  int scalp = 0;
  for (std::size_t at = 0; at < inner.size(); ++at)
  {
    ASSERT_TRUE(inner[at] == 0 || inner[at] == outer[at]);
    scalp += inner[at] == 0 && outer[at] > 700 ? 1 : 0;
  }
  EXPECT_GT(scalp, 1000);
  EXPECT_EQ(Values(stripped.truth), Values(head.truth));
}

TEST(Phantom, RefusesOptionsOutOfRange)
{
  EXPECT_THROW(MakePhantom({ { 0, 64, 64 } }), UsageError);
  EXPECT_THROW(MakePhantom({ { 64, 64, 100000 } }), UsageError);
  EXPECT_THROW(MakePhantom({ Small, 3 }), UsageError);
  EXPECT_THROW(MakePhantom({ Small, 0, std::nan("") }), UsageError);
}
} // namespace
