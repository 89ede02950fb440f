// Inputs on which other tools fail, for every method.
#include "Problems.h"
#include "voxclass/Padding.h"

#include <numeric>

using namespace subjects;
using testing::HasSubstr;

namespace
{
/** Three equal classes at 100, 200 and 300 with noise 5, of which a tenth is labelled. */
struct Steps
{
  std::vector<float> rows;
  std::vector<int> truth;
  std::vector<int> training;

  explicit Steps(int columns = 1, double factor = 1, double shift = 0)
  {
    std::mt19937 random(static_cast<unsigned>(columns));
    std::normal_distribution<double> noise(0, 5);
    for (int i = 0; i < 3000; ++i)
    {
      truth.push_back(1 + i / 1000);
      training.push_back(i % 10 == 0 ? truth.back() : 0);
      for (int column = 0; column < columns; ++column)
      {
        rows.push_back(static_cast<float>((100 * truth.back() + noise(random)) * factor + shift));
      }
    }
  }
};

class AnyMethod : public testing::TestWithParam<const char *>
{
protected:
  static bool
  IsTrained()
  {
    return std::string(GetParam()) != "kmeans";
  }

  static Result
  Run(const std::vector<float> & rows, const std::vector<int> & training, Options options = {})
  {
    options.emplace_back("method", GetParam());
    return Segment(
      Packed(rows, rows.size() / training.size(), IsTrained() ? training : std::vector<int>{}), options, true);
  }
};

INSTANTIATE_TEST_SUITE_P(, AnyMethod, testing::Values("kmeans", "knn", "parzen", "bayes"), [](const auto & test) {
  return test.param;
});

TEST_P(AnyMethod, LeavesOutAndCountsNonFiniteVoxels)
{
  Steps steps;
  for (const auto & [voxel, value] : std::map<int, float>{ { 10, NAN }, { 1501, INFINITY }, { 2999, -3e38F } })
  {
    steps.rows[voxel] = value;
    steps.truth[voxel] = 0;
  }
  for (const char * features : { "intensity", "intensity,smooth:0.3" })
  {
    const Result result = Run(steps.rows, steps.training, { { "features", features } });
    EXPECT_EQ(result.labels, steps.truth);
    EXPECT_EQ(result.tally.nonFinite, 3);
    EXPECT_THAT(result.tally.voxels, testing::Each(999));
  }
}

TEST_P(AnyMethod, IgnoresShiftAndScale)
{
  for (const auto & [factor, shift] :
       std::vector<std::pair<double, double>>{ { 1, -1000 }, { 1e-4, 0 }, { 1e6, 0 }, { 1, 1e6 } })
  {
    for (const char * scaling : { "standard", "none" })
    {
      const Steps steps(1, factor, shift);
      EXPECT_EQ(Run(steps.rows, steps.training, { { "scaling", scaling } }).labels, steps.truth)
        << factor << ' ' << shift << ' ' << scaling;
    }
  }
}

TEST_P(AnyMethod, TakesNarrowClassesInTheUnitCubeAsOrdinary)
{
  const Steps steps(3, 0.003);
  EXPECT_EQ(Run(steps.rows, steps.training, { { "scaling", "none" } }).labels, steps.truth);
}

TEST_P(AnyMethod, GivesFinitePosteriorsForFortyTinyFeatures)
{
  const Steps steps(40, 1e-9);
  const Result result = Run(steps.rows, steps.training, { { "scaling", "none" } });
  EXPECT_EQ(result.labels, steps.truth);
  for (std::size_t i = 0; i < 3000 && IsTrained(); ++i)
  {
    ASSERT_NEAR(result.scores[3 * i] + result.scores[3 * i + 1] + result.scores[3 * i + 2], 1, 1e-5);
  }
}

TEST_P(AnyMethod, GivesTheResultWithoutAConstantOrWhitenedRepeatedFeature)
{
  const Problem problem({ 2 }, 1);
  std::vector<float> constant;
  std::vector<float> repeated;
  for (std::size_t i = 0; i < problem.rows.size(); i += 2)
  {
    constant.insert(constant.end(), { problem.rows[i], 0.1F, problem.rows[i + 1] });
    repeated.insert(repeated.end(), { problem.rows[i], problem.rows[i + 1], 3 * problem.rows[i] });
  }
  EXPECT_EQ(Run(constant, problem.training).labels, Run(problem.rows, problem.training).labels);
  EXPECT_EQ(Run(repeated, problem.training, { { "weights", "1,1,0" } }).labels,
            Run(problem.rows, problem.training).labels);
  EXPECT_EQ(Run(repeated, problem.training, { { "scaling", "whiten" } }).labels,
            Run(problem.rows, problem.training, { { "scaling", "whiten" } }).labels);
  for (const char * covariance : { "full", "shared" })
  {
    if (std::string(GetParam()) == "bayes")
    {
      EXPECT_EQ(Run(repeated, problem.training, { { "covariance", covariance } }).labels,
                Run(problem.rows, problem.training, { { "covariance", covariance } }).labels);
    }
  }
}

TEST_P(AnyMethod, RefusesAModelOnTheWrongNumberOfChannels)
{
  const Steps steps(3);
  const auto model = Run(steps.rows, steps.training).model;
  EXPECT_THAT(Refusal([&] { Label({ model, Packed(steps.rows, 2), {} }); }),
              testing::ContainsRegex("3 channel.*has 2"));
}

TEST_P(AnyMethod, RefusesDamagedAndNewerModels)
{
  const Steps steps(2);
  const std::string text = Run(steps.rows, steps.training).model.ToJSON();
  const auto refusal = [](const std::string & changed) {
    return Refusal([&] { voxclass::Model::FromJSON(changed, "m.json"); });
  };
  const auto replaced = [&](const std::string & from, const std::string & to) {
    return std::string(text).replace(text.find(from), from.size(), to);
  };
  EXPECT_EQ(voxclass::Model::FromJSON(text).ToJSON(), text);
  EXPECT_THAT(refusal(text.substr(0, text.size() / 2)), HasSubstr("m.json is damaged"));
  EXPECT_THAT(refusal(replaced("\"version\": 1", "\"version\": 2")), HasSubstr("newer"));
  EXPECT_THAT(refusal(replaced("\"channels\": 2", "\"channels\": 3")), HasSubstr("damaged"));
  EXPECT_THAT(refusal(replaced("\"offsets\":[", "\"offsets\":[1")), HasSubstr("checksum"));
  EXPECT_THAT(refusal("{\"a\": 1}"), HasSubstr("not a VoxelClassifiers model"));
}

TEST(TrainedMethods, AcceptAClassOfOneVoxel)
{
  Steps steps(2);
  std::fill(steps.training.begin() + 2001, steps.training.end(), 0);
  for (const char * method : { "knn", "parzen", "bayes" })
  {
    EXPECT_EQ(Segment(Packed(steps.rows, 2, steps.training), { { "method", method }, { "neighbors", "1" } }).labels,
              steps.truth)
      << method;
  }
}

TEST(TrainedMethods, KeepLabelValuesAndRefuseWhatIsNoLabelling)
{
  const std::vector<float> rows{ 1, 1.1F, 5, 5.1F, 9, 9.1F };
  const Options nearest{ { "method", "knn" }, { "neighbors", "1" }, { "unlabelled", "-1" } };
  EXPECT_THAT(Segment(Packed(rows, 1, { 70000, -1, 0, -1, -5, -1 }), nearest).labels,
              testing::ElementsAre(70000, 70000, 0, 0, -5, -5));
  EXPECT_THAT(Refusal(Packed(rows, 1, { 2, 2, 0, 0, 0, 0 }), { { "method", "bayes" } }), HasSubstr("only the class 2"));
  EXPECT_THAT(Refusal(Packed(rows, 1), { { "method", "parzen" } }), HasSubstr("training labels"));
  auto interpolated = Packed(rows, 1);
  interpolated.training = interpolated.images[0];
  EXPECT_THAT(Refusal(interpolated, nearest), HasSubstr("whole numbers"));
  auto masked = Packed(rows, 1);
  masked.mask = ImageOf(masked.grid.extent, std::vector<int>(6));
  EXPECT_THAT(Refusal(masked, { { "method", "kmeans" } }), HasSubstr("mask is empty"));
}

TEST(KNN, IgnoresTheOrderOfTiedTrainingVoxels)
{
  Problem problem({ 2, 3, 2000, 2000, 1, true }, 1);
  const Result forward = Segment(problem.Subject(), { { "method", "knn" } }, true);
  std::reverse(problem.rows.begin(), problem.rows.end());
  std::reverse(problem.training.begin(), problem.training.end());
  Result backward = Segment(problem.Subject(), { { "method", "knn" } });
  std::reverse(backward.labels.begin(), backward.labels.end());
  EXPECT_EQ(backward.labels, forward.labels);
}

TEST(KNN, KeepsTheTiesOfAnIntegerImageThroughScaling)
{
  // Every odd value lies halfway between one voxel of each class.
  std::vector<float> values(2001);
  std::iota(values.begin(), values.end(), 37.0F);
  std::vector<int> training(values.size());
  for (std::size_t i = 0; i < values.size(); i += 2)
  {
    training[i] = 1 + i / 2 % 2;
  }
  const Result result = Segment(Packed(values, 1, training), { { "method", "knn" }, { "neighbors", "1" } }, true);
  for (std::size_t i = 1; i < values.size(); i += 2)
  {
    ASSERT_EQ(result.scores[2 * i], 0.5F) << i;
  }
}

TEST(KNN, GivesAVoxelEqualToATrainingVoxelThatClassUnderDistanceVotes)
{
  const Result result = Segment(Packed({ 5, 5.001F, 4.999F, 5.002F, 5 }, 1, { 2, 1, 1, 1, 0 }),
                                { { "method", "knn" }, { "neighbors", "4" }, { "votes", "distance" } });
  EXPECT_EQ(result.labels.back(), 2);
}

TEST(Parzen, GivesAFarVoxelTheClassThatWinsExactly)
{
  const Result result = Segment(Packed({ 0, 0.1F, 0.2F, 1, 6, -5, 1e4F }, 1, { 1, 1, 1, 2, 0, 0, 0 }),
                                { { "method", "parzen" }, { "bandwidth", "0.1" }, { "scaling", "none" } });
  EXPECT_THAT(result.labels, testing::ElementsAre(1, 1, 1, 2, 2, 1, 2));
}

TEST(Padding, MatchesItsDefinitionOnRandomImages)
{
  for (unsigned seed = 0; seed < 8; ++seed)
  {
    voxclass::Subject subject;
    const voxclass::Box extent = subject.grid.extent = { { -3, 2, 0 }, { 30, 42, seed % 2 == 0 ? 1 : 25 } };
    const auto voxelAt = [&](std::int64_t i) { return voxclass::Index{ i % 33 - 3, i / 33 % 40 + 2, i / (33 * 40) }; };
    std::mt19937 random(seed);
    std::vector<short> values(2 * extent.Count(), -4);
    for (std::size_t i = 0; i < values.size(); ++i)
    {
      values[i] = random() % 20 == 0 && i / 2 % 33 % 32 != 0 ? 7 : -4;
    }
    subject.images = { ImageOf(extent, values) };
    const auto padding = voxclass::FindPadding(subject, 0, {});
    ASSERT_THAT(padding.values, testing::ElementsAre(-4, -4));
    const auto mask = padding.mask->Load(extent);
    std::int64_t padded = 0;
    for (std::int64_t i = 0; i < extent.Count(); ++i)
    {
      bool reachesBorder = false;
      for (int way = 0; way < (extent.Size(2) > 1 ? 6 : 4); ++way)
      {
        auto voxel = voxelAt(i);
        const auto inside = [&] {
          return voxel[way / 2] >= extent.begin[way / 2] && voxel[way / 2] < extent.end[way / 2];
        };
        while (inside() && values[2 * extent.Offset(voxel)] == -4 && values[2 * extent.Offset(voxel) + 1] == -4)
        {
          voxel[way / 2] += way % 2 * 2 - 1;
        }
        reachesBorder = reachesBorder || !inside();
      }
      ASSERT_EQ(*mask.At<std::uint8_t>(voxelAt(i)) == 0, reachesBorder);
      padded += reachesBorder ? 1 : 0;
    }
    EXPECT_EQ(padding.voxels, padded);
  }
}

TEST(Padding, StaysInWhereATrainingClassLiesAndNeedsCommonCorners)
{
  const std::vector<float> values{ 0, 0, 5, 0, 9, 0 };
  EXPECT_EQ(voxclass::FindPadding(Packed(values, 1, { 0, 0, 1, 2, 2, 0 }), 0, {}).voxels, 3);
  const auto painted = voxclass::FindPadding(Packed(values, 1, { 3, 3, 1, 3, 2, 0 }), 0, {});
  EXPECT_FALSE(painted.mask);
  EXPECT_EQ(painted.keptForClass, 3);
  EXPECT_FALSE(voxclass::FindPadding(Packed({ 0, 0, 5, 1 }, 1), 0, {}).mask);
}

TEST(Options, AcceptAnyCaseAndNameWhatIsWrong)
{
  EXPECT_EQ(voxclass::ToString(RecipeOf({ { "features", " Intensity, GRADIENT : 1.50," } }).features),
            "intensity,gradient:1.5");
  for (const auto & [name, value] : Options{ { "features", "gradient" },
                                             { "features", "gradient:0" },
                                             { "features", "edges:1" },
                                             { "metric", "minkowski" },
                                             { "metric", "minkowski:0.5" },
                                             { "classes", "1" },
                                             { "classes", "2.5" },
                                             { "neighbors", "0" },
                                             { "bandwidth", "-1" },
                                             { "bandwidth", "nan" },
                                             { "priors", "1,0" },
                                             { "weights", "1,x" },
                                             { "colour", "red" } })
  {
    EXPECT_THROW(voxclass::Validate(RecipeOf({ { name, value } })), voxclass::UsageError) << name << ' ' << value;
  }
}
} // namespace
