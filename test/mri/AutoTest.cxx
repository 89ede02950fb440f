#include "Scans.h"

namespace voxclass::scans
{
namespace
{
const Grid Plane = GridOf({ 160, 140, 1 });

double
Blobs(const Index & v)
{
  return std::sin(v[0] / 7.0) + std::sin(v[1] / 9.0) > 0.5 ? 2 : 1;
}

Volume
OnRows(const Volume & truth, std::int64_t spacing)
{
  return Paint(Plane, [&](const Index & v) { return v[1] % spacing == 3 ? ValueAt(truth, v) : 0; });
}

TEST(Auto, PhantomFromScribbles)
{
  const Phantom head = Head(96);
  const Result result(Recipe{}, SubjectOf(head.grid, { head.t1 }, head.mask, head.scribbles));
  EXPECT_GT(result.Dice(head.truth), 0.97);
  for (std::size_t c = 0; c < 3; ++c)
  {
    const double voxels = result.tally.voxels[0] + result.tally.voxels[1] + result.tally.voxels[2];
    EXPECT_NEAR(result.Info().classes[c].prior, result.tally.voxels[c] / voxels, 0.03);
  }
}

TEST(Auto, FindsTextureAndKnowsHowWellItDoes)
{
  const Volume truth = Paint(Plane, Blobs);
  const Volume image = Paint(Plane, [](const Index & v) { return (Blobs(v) == 2 ? 3 : 1) * Noise(v); });
  const Result result(Recipe{}, SubjectOf(Plane, { image }, {}, OnRows(truth, 8)));
  EXPECT_GT(result.Dice(truth), 0.88);
  EXPECT_NEAR(
    (result.Info().classes[0].dice.value() + result.Info().classes[1].dice.value()) / 2, result.Dice(truth), 0.03);
  EXPECT_THAT(result.Info().choices,
              testing::IsSupersetOf(
                { testing::Field(&Choice::parameter, "classifier"), testing::Field(&Choice::parameter, "smoothing") }));
}

TEST(Auto, TakesAFlexibleClassifierWhereGaussiansFail)
{
  const auto band = [](const Index & v) { return static_cast<int>(v[0] / 8 + v[1] / 14) % 6; };
  const Volume truth = Paint(Plane, [&](const Index & v) { return 1 + band(v) % 2; });
  const Result result(
    Recipe{},
    SubjectOf(
      Plane, { Paint(Plane, [&](const Index & v) { return 10 * band(v) - 30 + Noise(v); }) }, {}, OnRows(truth, 8)));
  EXPECT_NE(result.Info().method, Method::Bayes);
  EXPECT_GT(result.Dice(truth), 0.98);
}

TEST(Auto, SmoothsNoiseAndKeepsWhatIsGiven)
{
  const Volume truth = Paint(Plane, Blobs);
  const Subject subject = SubjectOf(
    Plane, { Paint(Plane, [](const Index & v) { return Blobs(v) - 2 + 0.5 * Noise(v); }) }, {}, OnRows(truth, 8));
  const Result chosen(With({ { "features", "intensity" } }), subject);
  const Result given(With({ { "features", "intensity" }, { "smoothing", "0" }, { "priors", "1,3" } }), subject);
  EXPECT_EQ(ToString(chosen.Info().features), "intensity");
  EXPECT_GE(chosen.Info().smoothing, 1);
  EXPECT_GT(chosen.Dice(truth), 0.95);
  EXPECT_EQ(given.Info().smoothing, 0);
  EXPECT_EQ(given.Info().classes[1].prior, 0.75);
}

TEST(Auto, StrokeLengthIsNotPrevalence)
{
  const Volume truth = Paint(Plane, Blobs);
  const Volume image = Paint(Plane, [](const Index & v) { return Blobs(v) - 2 + Noise(v); });
  std::vector<Result> results;
  for (const int longer : { 1, 2 })
  {
    const Volume strokes =
      Paint(Plane, [&](const Index & v) { return v[1] % (Blobs(v) == longer ? 2 : 20) == 1 ? Blobs(v) : 0; });
    results.emplace_back(Recipe{}, SubjectOf(Plane, { image }, {}, strokes));
  }
  EXPECT_GT(results[0].Dice(results[1].labels), 0.96);
  EXPECT_NEAR(results[0].Info().classes[1].prior, results[1].Info().classes[1].prior, 0.03);
}

TEST(Auto, RareClassesSurvive)
{
  const Grid grid = GridOf({ 500, 400, 1 });
  const Volume truth =
    Paint(grid, [](const Index & v) { return std::abs(v[0] - 77) < 2 && std::abs(v[1] - 99) < 2 ? 3 : Blobs(v); });
  const Volume image = Paint(grid, [&](const Index & v) { return 10 * ValueAt(truth, v) - 20 + Noise(v); });
  EXPECT_GT(Result(Recipe{}, SubjectOf(grid, { image }, {}, truth)).Dice(truth), 0.99);

  const Volume single =
    Paint(grid, [&](const Index & v) { return v == Index{ 77, 99, 0 } || v[1] % 50 == 3 ? ValueAt(truth, v) : 0; });
  const Result result(Recipe{}, SubjectOf(grid, { image }, {}, single));
  EXPECT_GT(result.Dice(truth), 0.97);
  EXPECT_FALSE(result.Info().classes[2].dice) << "One voxel cannot be held out.";
}

TEST(Auto, ARareClassThatResemblesACommonOneStillWins)
{
  const Grid grid = GridOf({ 400, 300, 1 });
  const Volume truth = Paint(grid, [](const Index & v) { return Noise(v, 1) > 2.3 ? 2 : 1; });
  const Subject subject = SubjectOf(
    grid, { Paint(grid, [&](const Index & v) { return 1.5 * ValueAt(truth, v) - 2 + Noise(v); }) }, {}, truth);
  const auto rareDice = [&](const Recipe & recipe) {
    return EvaluateOverlap(Result(recipe, subject).labels, truth, grid).classes[1].dice;
  };
  EXPECT_LT(rareDice(With({ { "features", "intensity" }, { "priors", "training" } })), 0.05);
  EXPECT_GT(rareDice(With({ { "features", "intensity" } })), 0.14);
}

TEST(Auto, RefusesWhereMostVoxelsResembleNoClass)
{
  const Volume truth = Paint(Plane, [](const Index & v) { return Blobs(v) == 1 ? 0 : 1 + (v[0] > 80); });
  for (const auto & means : { std::array{ -50, 0, 50 }, std::array{ 0, -50, 50 } })
  {
    const Subject subject = SubjectOf(
      Plane,
      { Paint(Plane, [&](const Index & v) { return means[static_cast<int>(ValueAt(truth, v))] + 4 * Noise(v); }) },
      {},
      truth);
    EXPECT_THAT([&] { Result(Recipe{}, subject); }, Refuses("resemble none"));
    EXPECT_GT(Result(With({ { "unlabelled", "none" } }), subject).Dice(truth), 0.999);
    EXPECT_EQ(Result(With({ { "unlabelled", "0" } }), subject).Info().classes.size(), 2);
  }
}

TEST(Auto, RefusesAConstantImage)
{
  const Subject subject =
    SubjectOf(Plane, { Paint(Plane, [](const Index &) { return 7; }) }, {}, OnRows(Paint(Plane, Blobs), 8));
  EXPECT_THAT([&] { Result(Recipe{}, subject); }, Refuses("told apart"));
}

TEST(Auto, NamedMethodsValidateOnRequest)
{
  const Volume truth = Paint(Plane, Blobs);
  const Subject subject =
    SubjectOf(Plane, { Paint(Plane, [](const Index & v) { return Blobs(v) + 0.5 * Noise(v); }) }, {}, OnRows(truth, 4));
  for (const char * method : { "bayes", "knn", "parzen", "trees" })
  {
    Recipe recipe = With({ { "method", method }, { "bandwidth", "0.2" } });
    const Result plain(recipe, subject);
    recipe.validates = true;
    const Result validated(recipe, subject);
    EXPECT_FALSE(plain.Info().classes[0].dice);
    EXPECT_TRUE(Values(validated.labels) == Values(plain.labels));
    EXPECT_NEAR((validated.Info().classes[0].dice.value() + validated.Info().classes[1].dice.value()) / 2,
                plain.Dice(truth),
                0.02)
      << method;
  }
}

/** A head whose left and right white matter have different labels, at any brightness, place and voxel order. */
struct Person
{
  Subject subject;
  Volume truth;

  Person(std::uint64_t number, bool flipped)
  {
    const Phantom head = Head(40, 0.03, 0.1, number);
    Grid grid = head.grid;
    grid.origin[0] += 50.0 * number;
    grid.direction[0][0] *= flipped ? -1 : 1;
    const auto source = [&](const Index & v) { return Index{ flipped ? 39 - v[0] : v[0], v[1], v[2] }; };
    truth = Paint(grid, [&](const Index & v) {
      return ValueAt(head.truth, source(v)) + (ValueAt(head.truth, source(v)) == 3 && source(v)[0] >= 20);
    });
    subject = SubjectOf(grid,
                        { Paint(grid, [&](const Index & v) { return (1.0 + number) * ValueAt(head.t1, source(v)); }) },
                        truth,
                        truth);
  }
};

TEST(Train, LearnsAcrossSubjectsOneAtATime)
{
  std::weak_ptr<Source> previous;
  const auto load = [&](std::size_t i) {
    EXPECT_TRUE(previous.expired());
    Subject subject = Person(i, i % 2 == 1).subject;
    previous = subject.images[0];
    return subject;
  };
  const Model model = Model::FromJSON(Train(With({ { "samples", "6000" } }), 3, load, {}).ToJSON());
  EXPECT_TRUE(model.Info().Uses(Feature::Kind::Position));
  for (const bool flipped : { false, true })
  {
    const Person unseen(7, flipped);
    EXPECT_GT(Result(model, unseen.subject).Dice(unseen.truth), 0.92);
  }
}

TEST(Train, ValidationLeavesWholeSubjectsOut)
{
  // The two subjects contradict each other, which only shows if neither is seen while it is tested.
  const auto load = [](std::size_t i) {
    return SubjectOf(
      Plane,
      { Paint(Plane, [&](const Index & v) { return (i == 0 ? 10 : -20) * (Blobs(v) - 1.5) + Noise(v); }) },
      {},
      OnRows(Paint(Plane, Blobs), 8));
  };
  const Model model = Train(With({ { "features", "intensity" } }), 2, load, {});
  EXPECT_LT(model.Info().classes[1].dice.value(), 0.5);
}
} // namespace
} // namespace voxclass::scans
