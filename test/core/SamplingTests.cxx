// Which training voxels a fit sees, and which a validation holds out.
#include "Problems.h"

using namespace subjects;

TEST(Sampling, KeepsRareClassesAndWeighsTheOthersBack)
{
  Problem problem({ 2, 2, 40000, 40000 }, 3);
  std::fill_n(problem.training.begin(), 5, 9);
  const auto classes =
    Segment(problem.Subject(), { { "method", "bayes" }, { "samples", "2000" } }).model.Info().classes;
  ASSERT_EQ(classes.size(), 3);
  // A thousand voxels of each common class put their shares within a few percent.
  EXPECT_NEAR(classes[0].prior, 2.0 / 3, 0.03);
  EXPECT_NEAR(classes[2].prior, 5.0 / 40000, 1e-5);
}

TEST(CrossValidation, IsNotFooledByNeighboursThatAreCopies)
{
  // Each voxel stands eight times in a row. Random folds would find its copy and choose the narrowest neighbourhood.
  const Problem distinct({ 2, 2, 1000, 1000, 0.4 }, 4);
  std::vector<float> rows;
  std::vector<int> training;
  for (int i = 0; i < 8000; ++i)
  {
    rows.insert(rows.end(), { distinct.rows[i / 8 * 2], distinct.rows[i / 8 * 2 + 1] });
    training.push_back(distinct.truth[i / 8]);
  }
  const auto choose = [&](const Options & options) {
    return Segment(Packed(rows, 2, training), options).model.Info().choices.at(0);
  };
  const auto neighbors = choose({ { "method", "knn" }, { "neighbors", "auto" } });
  EXPECT_GE(std::stoi(neighbors.chosen), 25);
  EXPECT_LT(neighbors.candidates.front().score, 0.9);
  const auto bandwidth = choose({ { "method", "parzen" } });
  EXPECT_GT(std::stod(bandwidth.chosen), std::stod(bandwidth.candidates.at(2).value));
}
