// Inputs on which other tools fail, for every method.
#include "Problems.h"

#include <numeric>

using namespace subjects;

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
  EXPECT_THAT([&] { Label({ model, Packed(steps.rows, 2), {} }); },
              testing::ThrowsMessage<voxclass::Error>(testing::ContainsRegex("3 channel.*has 2")));
}

TEST_P(AnyMethod, RefusesDamagedAndNewerModels)
{
  const Steps steps(2);
  const std::string text = Run(steps.rows, steps.training).model.ToJSON();
  const auto reading = [](const std::string & changed) {
    return [changed] { voxclass::Model::FromJSON(changed, "m.json"); };
  };
  const auto replaced = [&](const std::string & from, const std::string & to) {
    return std::string(text).replace(text.find(from), from.size(), to);
  };
  EXPECT_EQ(voxclass::Model::FromJSON(text).ToJSON(), text);
  EXPECT_THAT(reading(text.substr(0, text.size() / 2)), Refuses("m.json is damaged"));
  EXPECT_THAT(reading(replaced("\"version\": 1", "\"version\": 2")), Refuses("newer"));
  EXPECT_THAT(reading(replaced("\"channels\": 2", "\"channels\": 3")), Refuses("damaged"));
  EXPECT_THAT(reading(replaced("\"offsets\":[", "\"offsets\":[1")), Refuses("checksum"));
  EXPECT_THAT(reading("{\"a\": 1}"), Refuses("not a VoxelClassifiers model"));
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
  EXPECT_THAT([&] { Segment(Packed(rows, 1, { 2, 2, 0, 0, 0, 0 }), { { "method", "bayes" } }); },
              Refuses("only the class 2"));
  EXPECT_THAT([&] { Segment(Packed(rows, 1), { { "method", "parzen" } }); }, Refuses("training labels"));
  auto interpolated = Packed(rows, 1);
  interpolated.training = interpolated.images[0];
  EXPECT_THAT([&] { Segment(interpolated, nearest); }, Refuses("whole numbers"));
  auto masked = Packed(rows, 1);
  masked.mask = ImageOf(masked.grid.extent, std::vector<int>(6));
  EXPECT_THAT([&] { Segment(masked, { { "method", "kmeans" } }); }, Refuses("mask is empty"));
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

} // namespace
