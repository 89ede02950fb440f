// What is worked out for each scan: its modality, its bias field and its scale.
#include "Slabs.h"

namespace voxclass::scans
{
namespace
{
TEST(Scan, TheCorrectedImageLosesAKnownField)
{
  const Phantom flat = Head(64, 0.02, 0);
  const auto field = [](const Index & v) {
    return std::exp(0.3 * (v[0] - 32) / 32 - 0.4 * std::pow((v[1] - 28) / 32.0, 2));
  };
  const Volume shaded = Paint(flat.grid, [&](const Index & v) { return field(v) * ValueAt(flat.t1, v); });
  const Result result(Recipe{}, SubjectOf(flat.grid, { shaded }, flat.mask));
  std::array<double, 4> sums{};
  ForEachVoxel(flat.grid.extent, [&](const Index & v) {
    if (ValueAt(flat.mask, v) == 0)
    {
      return;
    }
    const double left = std::log(ValueAt(result.corrected, v) / ValueAt(flat.t1, v));
    sums = { sums[0] + 1, sums[1] + left, sums[2] + left * left, sums[3] + std::log(field(v)) };
  });
  EXPECT_LT(std::sqrt(sums[2] / sums[0] - std::pow(sums[1] / sums[0], 2)), 0.005) << "of a field that varies by 0.11";
  EXPECT_NEAR(sums[1] / sums[0], sums[3] / sums[0], 0.005) << "The scale stays the input's.";
}

TEST(Scan, StepsAreNotTakenForAField)
{
  const Volume image = Render(SlabLabels({ 8, 16, 24, 32 }), { 100, 130, 160, 190, 220 }, 4);
  const Result result(With({ { "method", "kmeans" }, { "bias", "on" } }), SubjectOf(Cube, { image }));
  ForEachVoxel(Cube.extent,
               [&](const Index & v) { ASSERT_NEAR(ValueAt(result.corrected, v) / ValueAt(image, v), 1, 0.01); });
}

TEST(Scan, OnlyMRIsCorrectedByDefault)
{
  const Volume slabs = SlabLabels({ 13, 26 });
  const auto check = [](const Subject & subject, Modality expected) {
    const Result result(Recipe{}, subject);
    EXPECT_EQ(result.Info().modality, expected);
    EXPECT_EQ(result.Info().correctsBias, expected == Modality::MR);
  };
  check(SubjectOf(Cube, { Render(slabs, { 50, 100, 130 }, 5) }), Modality::MR);
  const Volume ct = Render(slabs, { -1000, 40, 700 }, 8);
  check(SubjectOf(Cube, { ct }), Modality::CT);
  check(SubjectOf(Cube, { ct }, Paint(Cube, [](const Index & v) { return v[0] >= 13; })), Modality::CT);
  const Subject scores = SubjectOf(Cube, { Render(slabs, { -1.2, 0, 1.2 }, 0.2) });
  check(scores, Modality::Other);
  EXPECT_THAT([&] { Result(With({ { "bias", "on" } }), scores); }, Refuses("set bias to off"));
  EXPECT_FALSE(Result(With({ { "modality", "mr" } }), scores).Info().correctsBias);

  Volume colour = Volume::Allocate(Cube.extent, { Scalar::UInt8, 3, true });
  ForEachVoxel(Cube.extent, [&](const Index & v) {
    std::fill_n(colour.At<std::uint8_t>(v), 3, static_cast<std::uint8_t>(60 * ValueAt(slabs, v) + 4 * Noise(v)));
  });
  check(SubjectOf(Cube, { colour }), Modality::Other);
}

TEST(Scan, CTKeepsItsUnitsOnAnotherScan)
{
  Subject first = SubjectOf(Cube, { Render(SlabLabels({ 13, 26 }), { -1000, 40, 700 }, 8) });
  const Model model = Result(Recipe{}, first).model;
  const Volume truth = SlabLabels({ 2, 38 });
  EXPECT_EQ(Result(model, SubjectOf(Cube, { Render(truth, { -1000, 40, 700 }, 8) })).Dice(truth), 1);
  first.modality = Modality::MR;
  EXPECT_THAT([&] { Result(model, first); }, Refuses("modality ct"));
}
} // namespace
} // namespace voxclass::scans
