// Each trained classifier against its definition, by brute force in double precision.
#include "Problems.h"

#include <numeric>

using namespace subjects;

namespace
{
using Scores = std::vector<double>;

/** `reference` gives scores in proportion to the posteriors, or none where a float cannot tell. Checks every `step`-th
 * voxel. */
void
Compare(const Problem & problem,
        Options options,
        double tolerance,
        const std::function<Scores(int)> & reference,
        int step = 5)
{
  options.emplace_back("scaling", "none");
  std::map<int, Scores> expected;
  for (int voxel = 0; voxel < problem.shape.voxels; voxel += step)
  {
    if (Scores scores = reference(voxel); !scores.empty())
    {
      expected[voxel] = scores;
    }
  }
  ASSERT_GT(expected.size(), 0.95 * problem.shape.voxels / step);

  ForEachInstructionSet([&] {
    const voxclass::Segmenter segmenter(RecipeOf(options), problem.Subject(), {});
    const Result plain = Label(segmenter);
    const Result scored = Label(segmenter, true);
    for (const auto & [voxel, scores] : expected)
    {
      const double total = std::accumulate(scores.begin(), scores.end(), 0.0);
      const double best = *std::max_element(scores.begin(), scores.end());
      // Only a rounding tie may go to another class.
      ASSERT_GE(scores[plain.labels[voxel] - 1], best * (1 - 1e-4)) << "voxel " << voxel;
      ASSERT_GE(scores[scored.labels[voxel] - 1], best * (1 - 1e-4)) << "voxel " << voxel;
      for (std::size_t c = 0; c < scores.size(); ++c)
      {
        ASSERT_NEAR(scored.scores[voxel * scores.size() + c], scores[c] / total, tolerance) << "voxel " << voxel;
      }
    }
  });
}

Scores
FromLogarithms(Scores scores)
{
  const double best = *std::max_element(scores.begin(), scores.end());
  for (double & score : scores)
  {
    score = std::exp(score - best);
  }
  return scores;
}

Scores
Counts(const Problem & problem)
{
  Scores counts(problem.shape.classes);
  for (int i = 0; i < problem.shape.labelled; ++i)
  {
    ++counts[problem.truth[i] - 1];
  }
  return counts;
}

std::vector<double>
DistancesFrom(const Problem & problem, int voxel, const std::string & metric)
{
  std::vector<double> distances(problem.shape.labelled);
  const auto row = problem.Row(voxel);
  for (int i = 0; i < problem.shape.labelled; ++i)
  {
    distances[i] = PlainDistance(row, problem.Row(i), metric);
  }
  return distances;
}

Scores
PlainVotes(const Problem & problem, int voxel, const std::string & metric, int k, bool byDistance)
{
  const auto distances = DistancesFrom(problem, voxel, metric);
  auto sorted = distances;
  std::sort(sorted.begin(), sorted.end());
  const double edge = sorted[k - 1];
  const auto from = std::lower_bound(sorted.begin(), sorted.end(), edge - 1e-12);
  const auto to = std::upper_bound(sorted.begin(), sorted.end(), edge + 1e-12);
  const double blur = metric == "cosine" ? 1e-5 * std::sqrt(edge) : 1e-5;
  if ((to != sorted.end() && *to < edge + blur) || (from != sorted.begin() && from[-1] > edge - blur))
  {
    return {};
  }
  Scores votes(problem.shape.classes);
  for (std::size_t i = 0; i < distances.size(); ++i)
  {
    const double share =
      distances[i] < *from
        ? 1
        : (distances[i] <= to[-1] ? static_cast<double>(k - (from - sorted.begin())) / (to - from) : 0);
    const double closeness = sorted[0] > 0 ? 1 / distances[i] : (distances[i] == 0 ? 1 : 0);
    votes[problem.truth[i] - 1] += share * (byDistance ? closeness : 1);
  }
  return votes;
}

TEST(KNN, MatchesBruteForceForEveryMetricAndVote)
{
  unsigned seed = 0;
  for (const std::string metric : { "euclidean", "manhattan", "chebyshev", "minkowski:3", "minkowski:1.5", "cosine" })
  {
    for (const std::string votes : { "equal", "distance" })
    {
      ++seed;
      const int k = std::array{ 15, 1, 4, 15, 40 }[seed % 5];
      const Problem problem({ 3 + static_cast<int>(seed % 4), 2 + static_cast<int>(seed % 3), 5000, 400, 2 }, seed);
      SCOPED_TRACE(voxclass::Text(metric, ' ', votes, ' ', k));
      Compare(
        problem,
        { { "method", "knn" }, { "metric", metric }, { "votes", votes }, { "neighbors", std::to_string(k) } },
        1e-3,
        [&](int voxel) { return PlainVotes(problem, voxel, metric, k, votes == "distance"); },
        7);
    }
  }
}

TEST(KNN, SharesVotesAmongTiesOnIntegerImages)
{
  for (const int columns : { 1, 2, 3 })
  {
    for (const std::string votes : { "equal", "distance" })
    {
      const Problem problem({ columns, 3, 5000, 300, 1.5, true }, columns);
      Compare(problem, { { "method", "knn" }, { "votes", votes } }, 1e-5, [&](int voxel) {
        return PlainVotes(problem, voxel, "euclidean", 15, votes == "distance");
      });
    }
  }
}

TEST(KNN, HandlesManyClassesAndAsManyNeighboursAsVoxels)
{
  const Problem many({ 12, 20, 2000, 500 }, 1);
  Compare(
    many, { { "method", "knn" } }, 1e-5, [&](int voxel) { return PlainVotes(many, voxel, "euclidean", 15, false); });
  const Problem few({ 2, 2, 100, 7 }, 1);
  Compare(few, { { "method", "knn" }, { "neighbors", "7" } }, 1e-5, [&](int) { return Counts(few); }, 1);
}

TEST(KNN, WeighsVotesByThePriors)
{
  const Problem problem({ 2, 3, 5000, 500 }, 5);
  const Scores priors{ 1, 2, 9 };
  Compare(problem, { { "method", "knn" }, { "priors", "1,2,9" } }, 1e-5, [&](int voxel) {
    Scores votes = PlainVotes(problem, voxel, "euclidean", 15, false);
    for (std::size_t c = 0; c < votes.size(); ++c)
    {
      votes[c] *= priors[c] / Counts(problem)[c];
    }
    return votes;
  });
}

TEST(Parzen, MatchesTheExactSum)
{
  unsigned seed = 0;
  for (const int columns : { 1, 2, 5, 12 })
  {
    for (const double bandwidth : { 0.05, 0.3, 2.0 })
    {
      const bool uniform = ++seed % 2 == 0;
      const Problem problem({ columns, 2 + static_cast<int>(seed % 4), 2500, 900, 1, seed % 5 == 0 }, seed);
      const Scores counts = Counts(problem);
      SCOPED_TRACE(voxclass::Text(columns, " columns, bandwidth ", bandwidth));
      Compare(problem,
              { { "method", "parzen" },
                { "bandwidth", std::to_string(bandwidth) },
                { "priors", uniform ? "uniform" : "training" } },
              1e-3,
              [&](int voxel) {
                Scores windows = DistancesFrom(problem, voxel, "euclidean");
                for (double & window : windows)
                {
                  window = -window * window / (2 * bandwidth * bandwidth);
                }
                windows = FromLogarithms(windows);
                Scores sums(counts.size());
                for (std::size_t i = 0; i < windows.size(); ++i)
                {
                  sums[problem.truth[i] - 1] += windows[i] / (uniform ? counts[problem.truth[i] - 1] : 1);
                }
                return sums;
              });
    }
  }
}

using Matrix = std::vector<std::vector<double>>;

/** By Gaussian elimination, up to a constant. */
double
LogDensity(Matrix covariance, std::vector<double> offset)
{
  double logarithm = 0;
  for (std::size_t pivot = 0; pivot < offset.size(); ++pivot)
  {
    const auto & top = covariance[pivot];
    logarithm -= (std::log(top[pivot]) + offset[pivot] * offset[pivot] / top[pivot]) / 2;
    for (std::size_t row = pivot + 1; row < offset.size(); ++row)
    {
      const double factor = covariance[row][pivot] / top[pivot];
      offset[row] -= factor * offset[pivot];
      for (std::size_t column = 0; column < offset.size(); ++column)
      {
        covariance[row][column] -= factor * top[column];
      }
    }
  }
  return logarithm;
}

TEST(GaussianBayes, MatchesThePlainDensitiesForEveryCovariance)
{
  for (const int columns : { 1, 4 })
  {
    for (const std::string kind : { "full", "shared", "diagonal", "identity" })
    {
      SCOPED_TRACE(kind);
      const Problem problem({ columns, 3, 1500, 200 }, columns);
      const Scores counts = Counts(problem);
      Matrix means(3, Scores(columns));
      for (int i = 0; i < 200 * columns; ++i)
      {
        means[problem.truth[i / columns] - 1][i % columns] += problem.rows[i] / counts[problem.truth[i / columns] - 1];
      }
      const auto offset = [&](int voxel, int c) {
        auto row = problem.Row(voxel);
        std::transform(row.begin(), row.end(), means[c].begin(), row.begin(), std::minus<>());
        return row;
      };
      const bool pooled = kind == "shared" || kind == "identity";
      std::vector<Matrix> covariances(3, Matrix(columns, Scores(columns)));
      for (int i = 0; i < 200; ++i)
      {
        const int c = problem.truth[i] - 1;
        const auto d = offset(i, c);
        for (int a = 0; a < columns; ++a)
        {
          for (int b = 0; b < columns; ++b)
          {
            const double product =
              kind == "identity" ? std::inner_product(d.begin(), d.end(), d.begin(), 0.0) / columns : d[a] * d[b];
            covariances[pooled ? 0 : c][a][b] +=
              a == b || kind == "full" || kind == "shared" ? product / (pooled ? 200 - 3 : counts[c] - 1) : 0;
          }
        }
      }
      Compare(problem, { { "method", "bayes" }, { "covariance", kind } }, 1e-4, [&](int voxel) {
        Scores scores(3);
        for (int c = 0; c < 3; ++c)
        {
          scores[c] = std::log(counts[c]) + LogDensity(covariances[pooled ? 0 : c], offset(voxel, c));
        }
        return FromLogarithms(scores);
      });
    }
  }
}

TEST(GaussianBayes, MultipliesTheLikelihoodByPriorImagesOrGivenPriors)
{
  const Problem problem({ 2, 2, 500, 200, 0.5 }, 2);
  const Result likelihood = Segment(problem.Subject(), { { "method", "bayes" }, { "priors", "uniform" } }, true);
  const Result given = Segment(problem.Subject(), { { "method", "bayes" }, { "priors", "1,3" } }, true);
  std::vector<float> priors;
  for (int i = 0; i < 500; ++i)
  {
    priors.insert(priors.end(), { static_cast<float>(i % 4), static_cast<float>(i % 3) });
  }
  auto subject = problem.Subject();
  subject.priors = { ImageOf(subject.grid.extent, priors) };
  const Result local = Segment(subject, { { "method", "bayes" } }, true);
  for (int i = 0; i < 500; ++i)
  {
    const auto first = [&](double a, double b) {
      return a * likelihood.scores[2 * i] / (a * likelihood.scores[2 * i] + b * likelihood.scores[2 * i + 1]);
    };
    ASSERT_NEAR(given.scores[2 * i], first(1, 3), 1e-5);
    ASSERT_NEAR(local.scores[2 * i], i % 12 == 0 ? first(1, 1) : first(i % 4, i % 3), 1e-5);
  }
  subject.priors.push_back(subject.priors[0]);
  EXPECT_THAT([&] { Segment(subject, { { "method", "bayes" } }); }, Refuses("4 prior images for 2 classes"));
}

} // namespace
