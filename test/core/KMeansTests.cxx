#include "Problems.h"

#include <numeric>

using namespace subjects;

namespace
{
double
Cost(const std::vector<double> & row, const std::vector<double> & centre, const std::string & metric)
{
  return std::pow(PlainDistance(row, centre, metric),
                  metric == "euclidean" ? 2
                                        : (metric.find(':') != std::string::npos ? std::stod(metric.substr(10)) : 1));
}

TEST(KMeans, EndsWhereNeitherAVoxelNorACentreCanLowerItsObjective)
{
  const Problem problem({ 3, 4, 800 }, 1);
  for (const std::string metric : { "euclidean", "manhattan", "minkowski:3", "minkowski:1.5", "cosine" })
  {
    ForEachInstructionSet([&] {
      SCOPED_TRACE(metric);
      const Result result =
        Segment(problem.Subject(false),
                { { "method", "kmeans" }, { "classes", "4" }, { "metric", metric }, { "scaling", "none" } },
                true);
      std::vector<std::vector<double>> centres;
      for (const auto & info : result.model.Info().classes)
      {
        centres.push_back(metric == "cosine" ? std::vector<double>(3) : info.mean);
      }
      for (int i = 0; metric == "cosine" && i < 800 * 3; ++i)
      {
        centres[result.labels[i / 3] - 1][i % 3] +=
          problem.rows[i] / PlainDistance(problem.Row(i / 3), { 0, 0, 0 }, "euclidean");
      }
      const auto objective = [&] {
        double sum = 0;
        for (int i = 0; i < 800; ++i)
        {
          sum += Cost(problem.Row(i), centres[result.labels[i] - 1], metric);
        }
        return sum;
      };
      const double found = objective();
      EXPECT_NEAR(result.model.Info().objective.value(), found, 1e-5 * found);
      for (int i = 0; i < 800; ++i)
      {
        for (int c = 0; c < 4; ++c)
        {
          ASSERT_NEAR(result.scores[4 * i + c], PlainDistance(problem.Row(i), centres[c], metric), 1e-4);
          ASSERT_LE(result.scores[4 * i + result.labels[i] - 1], result.scores[4 * i + c]);
        }
      }
      for (auto & centre : centres)
      {
        for (double & coordinate : centre)
        {
          for (const double step : { -0.003, 0.003 })
          {
            coordinate += step;
            EXPECT_GE(objective(), found * (1 - 1e-9));
            coordinate -= step;
          }
        }
      }
    });
  }
}

TEST(KMeans, FindsTheGlobalOptimumOfAnIntegerChannel)
{
  for (unsigned seed = 0; seed < 10; ++seed)
  {
    const std::string metric = seed % 2 == 0 ? "euclidean" : "manhattan";
    const Problem problem({ 1, 6, 300, 0, 3, true }, seed);
    auto values = problem.rows;
    std::sort(values.begin(), values.end());
    const auto cost = [&](int from, int to) {
      const double centre = metric == "manhattan"
                              ? values[(from + to) / 2]
                              : std::accumulate(&values[from], values.data() + to, 0.0) / (to - from);
      return std::accumulate(&values[from], values.data() + to, 0.0, [&](double sum, double value) {
        return sum + Cost({ value }, { centre }, metric);
      });
    };
    std::vector<int> cuts;
    for (int i = 1; i < 300; ++i)
    {
      if (values[i] != values[i - 1])
      {
        cuts.push_back(i);
      }
    }
    double best = 1e300;
    for (const int first : cuts)
    {
      for (const int second : cuts)
      {
        best = first < second ? std::min(best, cost(0, first) + cost(first, second) + cost(second, 300)) : best;
      }
    }

    // Every voxel counts, however small the sample.
    const Result result =
      Segment(problem.Subject(false),
              { { "method", "kmeans" }, { "metric", metric }, { "scaling", "none" }, { "samples", "10" } });
    EXPECT_NEAR(result.model.Info().objective.value(), best, 1e-6 * best);
  }
}

TEST(KMeans, FromASampleComesWithinATenthOfAPercentOfAllVoxels)
{
  const Problem problem({ 3, 3, 300000 }, 2);
  const auto objective = [&](const char * samples) {
    const Result result =
      Segment(problem.Subject(false), { { "method", "kmeans" }, { "scaling", "none" }, { "samples", samples } }, true);
    double sum = 0;
    for (std::size_t i = 0; i < result.labels.size(); ++i)
    {
      sum += std::pow(result.scores[3 * i + result.labels[i] - 1], 2);
    }
    return sum;
  };
  EXPECT_LT(objective("65536"), 1.001 * objective("all"));
}

/** Groups of 50 voxels at 10, 20, ... in the first feature. */
voxclass::Subject
Groups(int count, const std::vector<int> & training = {})
{
  std::vector<float> rows;
  for (int i = 0; i < 50 * count; ++i)
  {
    rows.insert(rows.end(),
                { static_cast<float>(10 * (1 + i % count) + std::sin(i)), static_cast<float>(std::cos(i)) });
  }
  return Packed(rows, 2, training);
}

std::vector<int>
Repeated(const std::vector<int> & labels)
{
  std::vector<int> all;
  for (int i = 0; i < 50; ++i)
  {
    all.insert(all.end(), labels.begin(), labels.end());
  }
  return all;
}

TEST(KMeans, OrdersClustersByIntensityFromAnyStart)
{
  for (const char * start : { "kmeans++", "random", "30,0,10,0,20,0" })
  {
    EXPECT_EQ(Segment(Groups(3), { { "method", "kmeans" }, { "scaling", "none" }, { "init", start } }).labels,
              Repeated({ 1, 2, 3 }))
      << start;
  }
  EXPECT_THAT([&] { Segment(Groups(3), { { "method", "kmeans" }, { "init", "1,2,3" } }); },
              Refuses("give 2 for each class"));
}

TEST(KMeans, RevivesEmptyClusters)
{
  EXPECT_EQ(
    Segment(Groups(3), { { "method", "kmeans" }, { "scaling", "none" }, { "init", "0,0,900,0,1000,0" } }).labels,
    Repeated({ 1, 2, 3 }));
}

TEST(KMeans, ReportsCentresInTheFeaturesOwnUnits)
{
  for (const char * scaling : { "standard", "whiten" })
  {
    const Result result =
      Segment(Groups(3), { { "method", "kmeans" }, { "scaling", scaling }, { "weights", "1,0.1" } });
    for (int c = 0; c < 3; ++c)
    {
      EXPECT_NEAR(result.model.Info().classes[c].mean[0], 10 * (c + 1), 0.1) << scaling;
    }
  }
}

TEST(KMeans, GivesSeededClustersTheirLabels)
{
  std::vector<int> seeds(150);
  seeds[0] = 7;
  seeds[2] = 4;
  EXPECT_EQ(Segment(Groups(3, seeds), { { "method", "kmeans" }, { "scaling", "none" }, { "classes", "3" } }).labels,
            Repeated({ 7, 8, 4 }));
  EXPECT_EQ(Segment(Groups(3, seeds), { { "method", "kmeans" }, { "scaling", "none" } }).model.Info().classes.size(),
            2);
}

TEST(KMeans, ChoosesTheNumberOfClassesAndShowsTheScores)
{
  for (const int count : { 2, 5 })
  {
    const auto info =
      Segment(Groups(count), { { "method", "kmeans" }, { "scaling", "none" }, { "classes", "auto" } }).model.Info();
    EXPECT_EQ(info.classes.size(), count);
    EXPECT_EQ(info.choices.at(0).candidates.size(), 9);
  }
}

TEST(KMeans, RefusesWhatCannotBeClustered)
{
  EXPECT_THAT([&] { Segment(Packed({ 1, 5, 5, 1 }, 1), { { "method", "kmeans" } }); },
              Refuses("only 2 distinct values, too few for 3 clusters"));
  EXPECT_THAT([&] { Segment(Packed({ 1.5, 2, 5, 1, 5, 1 }, 2), { { "method", "kmeans" } }); },
              Refuses("only 2 distinct values"));
  EXPECT_THAT([&] { Segment(Packed({ 4, 4, 4 }, 1), { { "method", "kmeans" } }); }, Refuses("1 distinct value"));
  EXPECT_THAT([&] { Segment(Packed({ 1, 2, 3 }, 1), { { "method", "kmeans" }, { "metric", "cosine" } }); },
              Refuses("two features"));
  EXPECT_THAT([&] { Segment(Groups(3), { { "method", "kmeans" }, { "metric", "chebyshev" } }); }, Refuses("Chebyshev"));
}

TEST(KMeans, ClustersRegionsByMeanSpreadAndSize)
{
  // Odd regions differ from even ones in one way at a time.
  for (const std::string difference : { "mean", "spread", "size" })
  {
    std::vector<float> values{ 0 };
    std::vector<int> regions{ 0 };
    for (int region = 1; region <= 12; ++region)
    {
      const auto differs = [&](const char * way) { return difference == way && region % 2 == 1; };
      for (int i = 0; i < (differs("size") ? 200 : 20); ++i)
      {
        values.push_back((differs("mean") ? 3.0F : 0.0F) +
                         (i % 2 == 0 ? 1.0F : -1.0F) * (differs("spread") ? 20.0F : 5.0F));
        regions.push_back(1000 * region);
      }
    }
    auto subject = Packed(values, 1);
    subject.regions = ImageOf(subject.grid.extent, regions);
    const Result result = Segment(subject, { { "method", "kmeans" }, { "classes", "2" } });
    EXPECT_EQ(result.labels[0], 0);
    for (std::size_t i = 1; i < values.size(); ++i)
    {
      ASSERT_EQ(result.labels[i] == result.labels[1], regions[i] % 2000 != 0) << difference;
    }
    EXPECT_EQ(Label({ voxclass::Model::FromJSON(result.model.ToJSON()), subject, {} }).labels, result.labels);
  }
}
} // namespace
