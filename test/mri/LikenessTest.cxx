#include "mri/Scans.h"
#include "support/Matchers.h"

namespace voxclass::scans
{
namespace
{
class UnlikeScans : public testing::Test
{
protected:
  Subject
  Within(const Volume & image, const Volume & mask) const
  {
    return SubjectOf(head.grid, { image }, mask);
  }

  Volume
  Changed(const std::function<double(double)> & change) const
  {
    return Paint(head.grid, [&](const Index & at) { return change(ValueAt(head.t1, at)); });
  }

  Phantom head = Head(48);
  Model model =
    Model::FromJSON(Result(Recipe{}, SubjectOf(head.grid, { head.t1 }, head.mask, head.scribbles)).model.ToJSON());
};

TEST_F(UnlikeScans, OtherHeadsOfAnyResolutionAndScalePass)
{
  for (const std::int64_t size : { 32, 64 })
  {
    const Phantom other = Head(size, 0.05, 0.2, size);
    const Volume scaled = Paint(other.grid, [&](const Index & at) { return 0.01 * size * ValueAt(other.t1, at); });
    EXPECT_GT(Result(model, SubjectOf(other.grid, { scaled }, other.mask)).Dice(other.truth), 0.85) << size;
  }
}

TEST_F(UnlikeScans, AnyGainAndOffsetPass)
{
  const Model plain = Result(With({ { "bias", "off" } }), Within(head.t1, head.mask)).model;
  for (const double gain : { 1.0, 1e6 })
  {
    const Volume moved = Changed([=](double value) { return gain * (value - 1500); });
    EXPECT_GT(Result(plain, Within(moved, head.mask)).Dice(head.truth), 0.85) << gain;
  }
}

TEST_F(UnlikeScans, ACropIsRefusedAndTakenAsItIsOnRequest)
{
  const Volume crop = Paint(head.grid, [&](const Index & at) {
    return at[2] >= 28 && at[2] < 31 && std::abs(at[0] - 30) < 6 && std::abs(at[1] - 24) < 10 ? ValueAt(head.mask, at)
                                                                                              : 0;
  });
  const Volume truth = Paint(head.grid, [&](const Index & at) { return ValueAt(crop, at) * ValueAt(head.truth, at); });
  EXPECT_THAT([&] { Result(model, Within(head.t1, crop)); }, Refuses("times as much as the model's"));
  const auto dice = [&](Adaptation adaptation) {
    return Result(Segmenter(model, Within(head.t1, crop), {}, adaptation)).Dice(truth);
  };
  EXPECT_GT(dice(Adaptation::Off), 0.8);
  EXPECT_GT(dice(Adaptation::Off), dice(Adaptation::On));
}

TEST_F(UnlikeScans, AnotherContrastOrModalityIsRefused)
{
  EXPECT_THAT([&] { Result(model, Within(head.t2, head.mask)); }, Refuses("contrast of channel 1"));
  const Volume ct = Changed([](double value) { return value < 450 ? -1000 : value / 20; });
  EXPECT_THAT([&] { Result(model, Within(ct, head.mask)); }, Refuses("same modality"));
}

TEST_F(UnlikeScans, OnlyADefaultMethodRefusesAnotherScale)
{
  const Subject wide = Within(Changed([](double value) { return 257 * value; }), head.mask);
  const auto fit = [&](const char * method) {
    return Result(With({ { "method", method }, { "modality", "other" }, { "features", "denoised" } }),
                  Within(head.t1, head.mask))
      .model;
  };
  EXPECT_THAT([&] { Result(fit("mixture"), wide); }, Refuses("Channel 1 has values from"));
  EXPECT_NO_THROW(Result(fit("kmeans"), wide));
}

TEST_F(UnlikeScans, ScalesInMillimetresNeedALikeSpacing)
{
  const Model smooth = Result(With({ { "features", "intensity,smooth:4" } }), Within(head.t1, head.mask)).model;
  Subject fine = Within(head.t1, head.mask);
  fine.grid.spacing = { 0.3, 0.3, 0.3 };
  EXPECT_THAT([&] { Result(smooth, fine); }, Refuses("correct its spacing"));
}
} // namespace
} // namespace voxclass::scans
