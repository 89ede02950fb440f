#include "Slabs.h"

namespace voxclass::scans
{
namespace
{
TEST(Mixture, PhantomFigures)
{
  const Phantom head = Head(96);
  EXPECT_GT(Result(Recipe{}, SubjectOf(head.grid, { head.t1 }, head.mask)).Dice(head.truth), 0.97);
  EXPECT_GT(Result(Recipe{}, SubjectOf(head.grid, { head.t1, head.t2, head.pd }, head.mask)).Dice(head.truth), 0.975);
  const Phantom poor = Head(96, 0.07, 0.3);
  EXPECT_GT(Result(Recipe{}, SubjectOf(poor.grid, { poor.t1 }, poor.mask)).Dice(poor.truth), 0.95);
}

TEST(Mixture, OtherContrastsSlicesAndThickSlices)
{
  for (const Index & size : { Index{ 64, 64, 64 }, Index{ 192, 192, 1 }, Index{ 128, 128, 24 } })
  {
    const Phantom head = MakePhantom({ size, 0.03, 0.15, 4, false });
    const Volume reversed =
      Paint(head.grid, [&](const Index & v) { return (4 - static_cast<int>(ValueAt(head.truth, v))) % 4; });
    EXPECT_GT(Result(Recipe{}, SubjectOf(head.grid, { head.t1 }, head.mask)).Dice(head.truth), 0.96) << size[2];
    EXPECT_GT(Result(Recipe{}, SubjectOf(head.grid, { head.t2 }, head.mask)).Dice(reversed), 0.955) << size[2];
  }
}

TEST(Mixture, FindsAndCountsClassesWithoutMixedVoxels)
{
  for (const auto & ends :
       std::vector<std::vector<std::int64_t>>{ { 20 }, { 8, 16, 24, 32 }, { 38, 39 }, { 1, 36, 38 } })
  {
    const Volume truth = SlabLabels(ends);
    const Subject subject = SubjectOf(Cube, { Render(truth, { 100, 130, 160, 190, 220 }, 6) });
    EXPECT_GT(Result(With({ { "classes", Text(ends.size() + 1) } }), subject).Dice(truth), 0.98) << ends[0];
    EXPECT_EQ(Result(With({ { "classes", "auto" } }), subject).Info().classes.size(), ends.size() + 1) << ends[0];
  }
}

TEST(Mixture, NoiselessValuesAreClassesOrARefusal)
{
  const Volume truth = SlabLabels({ 1, 20 });
  EXPECT_EQ(Result(Recipe{}, SubjectOf(Cube, { Render(truth, { 10, 20, 30 }, 0) })).Dice(truth), 1);
  EXPECT_THAT([&] { Result(Recipe{}, SubjectOf(Cube, { Render(truth, { 10, 10, 30 }, 0) })); },
              Refuses("only 2 distinct values"));
}

TEST(Mixture, StartsFromGivenCentresAndOrdersSurplusClasses)
{
  const Subject subject = SubjectOf(Cube, { Render(SlabLabels({ 13, 26 }), { 100, 200, 300 }, 5) });
  EXPECT_EQ(Result(With({ { "init", "100,250" }, { "bias", "off" }, { "covariance", "shared" } }), subject)
              .Info()
              .classes.size(),
            2);
  const auto classes = Result(With({ { "classes", "12" } }), subject).Info().classes;
  EXPECT_TRUE(std::is_sorted(
    classes.begin(), classes.end(), [](const auto & a, const auto & b) { return a.mean[0] < b.mean[0] - 5; }));
}

TEST(Mixture, ExtremeVoxelsJoinTheNearestTissue)
{
  const Volume truth = SlabLabels({ 13, 26 });
  const Volume image = Paint(Cube, [&](const Index & v) {
    return v[0] == 35 && v[1] == 9 && v[2] < 6 ? 1e6 : 100 * ValueAt(truth, v) + (v[0] < 13 ? 10 : 3) * Noise(v);
  });
  EXPECT_EQ(Result(Recipe{}, SubjectOf(Cube, { image })).Dice(truth), 1);
}

TEST(Mixture, FractionsFollowARampBetweenTissues)
{
  const auto share = [](const Index & v) { return std::clamp((v[0] + 0.1 * v[1] - 16) / 12, 0.0, 1.0); };
  const Result result(
    With({ { "classes", "2" }, { "bias", "off" } }),
    SubjectOf(Cube, { Paint(Cube, [&](const Index & v) { return 100 + 60 * share(v) + 4 * Noise(v); }) }));
  double error = 0;
  ForEachVoxel(Cube.extent, [&](const Index & v) {
    error += std::abs(ValueAt(result.fractions, v, 1) - share(v)) / Cube.extent.Count();
  });
  // Hard labels would be off by 0.075.
  EXPECT_LT(error, 0.03);
}

TEST(Mixture, PriorImagesOrderTheClassesAndSplitEqualTissues)
{
  const Volume truth = SlabLabels({ 13, 26 });
  Subject subject = SubjectOf(Cube, { Render(truth, { 200, 100, 200 }, 8) });
  for (const double centre : { 6, 24, 33 })
  {
    subject.priors.push_back(
      InMemory(Paint(Cube, [&](const Index & v) { return std::exp(-std::pow((v[0] - centre) / 8, 2)); })));
  }
  EXPECT_GT(Result(Recipe{}, subject).Dice(truth), 0.995);
  EXPECT_THAT([&] { Result(With({ { "classes", "4" } }), subject); }, Refuses("3 prior images for 4 classes"));
}

TEST(Mixture, LabelledVoxelsNameTheirClasses)
{
  const Volume slabs = SlabLabels({ 13, 26 });
  const Volume truth = Render(slabs, { 9, 300, 4 }, 0);
  const Volume seeds =
    Paint(Cube, [&](const Index & v) { return v[1] + v[2] == 0 && v[0] % 13 == 5 ? ValueAt(truth, v) : 0; });
  EXPECT_EQ(
    Result(With({ { "method", "mixture" } }), SubjectOf(Cube, { Render(slabs, { 100, 200, 300 }, 5) }, {}, seeds))
      .Dice(truth),
    1);
}

} // namespace
} // namespace voxclass::scans
