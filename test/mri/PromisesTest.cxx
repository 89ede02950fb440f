// What every pipeline with a per-scan step must keep to.
#include "Scans.h"

namespace voxclass::scans
{
namespace
{
/** Hands out no more than it is asked for, as a file or a pipeline does. */
class Streamed : public Source
{
public:
  explicit Streamed(Volume whole)
    : m_Whole(std::move(whole))
  {}

  PixelFormat
  Format() const override
  {
    return m_Whole.format;
  }
  Volume
  Load(const Box & box) override
  {
    Volume part = Volume::Allocate(box, m_Whole.format);
    ForEachRow(box, [&](const Index & start) {
      std::copy_n(m_Whole.At(start), box.Size(0) * m_Whole.format.Bytes(), part.At(start));
    });
    return part;
  }

private:
  Volume m_Whole;
};

struct Pipeline
{
  const char * name;
  bool trained;
  std::map<std::string, std::string> options;
};

void
PrintTo(const Pipeline & pipeline, std::ostream * out)
{
  *out << pipeline.name;
}

class Promises : public testing::TestWithParam<Pipeline>
{
protected:
  static Result
  Run(const Grid & grid, const std::vector<Volume> & images, const Volume & training, const Volume & mask = {})
  {
    return { With(GetParam().options), SubjectOf(grid, images, mask, GetParam().trained ? training : Volume{}) };
  }

  /** Three slabs, 100, 200 and 300 with noise 5, scaled and shifted. */
  Volume
  Slabs(double scale = 1, double shift = 0, std::uint64_t seed = 0) const
  {
    return Paint(m_Grid,
                 [&](const Index & v) { return scale * (100 * ValueAt(m_Truth, v) + 5 * Noise(v, seed)) + shift; });
  }

  Grid m_Grid = GridOf({ 30, 20, 12 });
  Volume m_Truth = Paint(m_Grid, [](const Index & v) { return 1 + static_cast<int>(v[0] / 10); });
  Volume m_Strokes =
    Paint(m_Grid, [this](const Index & v) { return v[1] % 5 == 2 && v[2] % 4 == 1 ? ValueAt(m_Truth, v) : 0; });
};

TEST_P(Promises, ThreadsPiecesAndSavingChangeNothing)
{
  const Phantom head = Head(48, 0.06, 0.2);
  Grid grid = head.grid;
  const Volume t2 = Paint(grid, [&](const Index & v) { return Noise(v, 3) > 3 ? NAN : ValueAt(head.t2, v); });
  const Volume training = GetParam().trained ? head.scribbles : Volume{};
  const Recipe recipe = With(GetParam().options);
  const Execution one{ 1, nullptr, 1 << 27, {} };
  const Result whole(Segmenter(recipe, SubjectOf(grid, { head.t1, t2 }, head.mask, training), one), one);
  ASSERT_TRUE(whole.Info().correctsBias);

  Subject streamed = SubjectOf(grid, {});
  streamed.images = { std::make_shared<Streamed>(head.t1), std::make_shared<Streamed>(t2) };
  streamed.mask = std::make_shared<Streamed>(head.mask);
  const Execution many{ 5, nullptr, 60'000, {} };
  const Result applied(Segmenter(Model::FromJSON(whole.model.ToJSON()), streamed, many), many);
  streamed.training = training ? std::make_shared<Streamed>(training) : nullptr;
  const Result pieces(Segmenter(recipe, streamed, many), many, { 29, 17, 11 });

  EXPECT_TRUE(pieces.model.ToJSON() == whole.model.ToJSON());
  for (const Result * other : { &applied, &pieces })
  {
    EXPECT_TRUE(Values(other->labels) == Values(whole.labels));
    EXPECT_TRUE(Values(other->posteriors) == Values(whole.posteriors));
    EXPECT_TRUE(Values(other->corrected) == Values(whole.corrected));
    EXPECT_TRUE(!whole.fractions || Values(other->fractions) == Values(whole.fractions));
    EXPECT_EQ(other->tally.voxels, whole.tally.voxels);
    EXPECT_EQ(other->tally.nonFinite, whole.tally.nonFinite);
  }
}

TEST_P(Promises, ANonFiniteVoxelIsLeftOutAndCounted)
{
  const Volume image = this->Slabs();
  *image.At<float>({ 15, 7, 5 }) = NAN;
  const Result result = Run(m_Grid, { image }, m_Strokes);
  *m_Truth.At<float>({ 15, 7, 5 }) = 0;
  EXPECT_EQ(result.tally.nonFinite, 1);
  EXPECT_EQ(result.Dice(m_Truth), 1);
}

TEST_P(Promises, UnitsDoNotMatter)
{
  for (const double scale : { 1e-4, 1e6 })
  {
    EXPECT_EQ(Run(m_Grid, { this->Slabs(scale) }, m_Strokes).Dice(m_Truth), 1) << scale;
  }
  if (GetParam().options.count("bias") == 0)
  {
    EXPECT_EQ(Run(m_Grid, { this->Slabs(1, -1000) }, m_Strokes).Dice(m_Truth), 1);
  }
}

TEST_P(Promises, ConstantAndRepeatedChannelsAddNothing)
{
  const Volume constant = Paint(m_Grid, [](const Index &) { return 7; });
  EXPECT_EQ(Run(m_Grid, { this->Slabs(), constant, this->Slabs() }, m_Strokes).Dice(m_Truth), 1);
}

TEST_P(Promises, FortyTinyChannelsGiveProperPosteriors)
{
  std::vector<Volume> channels(40);
  for (std::size_t i = 0; i < channels.size(); ++i)
  {
    channels[i] = this->Slabs(1e-9, 0, i);
  }
  const Result result = Run(m_Grid, channels, m_Strokes);
  EXPECT_EQ(result.Dice(m_Truth), 1);
  if (result.Info().method == Method::KMeans)
  {
    return;
  }
  ForEachVoxel(m_Grid.extent, [&](const Index & v) {
    ASSERT_NEAR(
      ValueAt(result.posteriors, v, 0) + ValueAt(result.posteriors, v, 1) + ValueAt(result.posteriors, v, 2), 1, 1e-5);
  });
}

TEST_P(Promises, AModelCarriesOverToAnotherScanner)
{
  const Phantom first = Head(48, 0.03, 0.1, 1);
  const Phantom second = Head(48, 0.03, 0.2, 2);
  const Result own = Run(first.grid, { first.t1 }, first.scribbles, first.mask);
  const Volume brighter = Paint(second.grid, [&](const Index & v) { return 3.7 * ValueAt(second.t1, v); });
  EXPECT_GT(Result(own.model, SubjectOf(second.grid, { brighter }, second.mask)).Dice(second.truth),
            own.Dice(first.truth) - 0.015);
}

INSTANTIATE_TEST_SUITE_P(
  Pipelines,
  Promises,
  testing::Values(Pipeline{ "Mixture", false, {} },
                  Pipeline{ "SeededMixture", true, { { "method", "mixture" } } },
                  Pipeline{ "Auto", true, {} },
                  Pipeline{
                    "Trees",
                    true,
                    { { "method", "trees" }, { "features", "denoised" }, { "bias", "on" }, { "smoothing", "1" } } },
                  Pipeline{ "KMeans", false, { { "method", "kmeans" }, { "bias", "on" }, { "smoothing", "0.5" } } },
                  Pipeline{ "KNN", true, { { "method", "knn" }, { "bias", "on" }, { "smoothing", "0.5" } } }),
  testing::PrintToStringParamName());
} // namespace
} // namespace voxclass::scans
