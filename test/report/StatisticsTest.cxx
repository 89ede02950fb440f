#include "Results.h"

#include <numeric>

using namespace voxclass;

namespace
{
std::vector<std::vector<std::string>>
Cells(const std::string & text, char separator = ',')
{
  std::vector<std::vector<std::string>> rows;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);)
  {
    std::istringstream cells(line + separator);
    rows.emplace_back();
    for (std::string cell; std::getline(cells, cell, separator);)
    {
      rows.back().push_back(cell);
    }
  }
  return rows;
}

TEST(Statistics, AgreeWithTwoPassSumsEvenFarFromZero)
{
  const Scratch scratch;
  const Phantom phantom = MakePhantom({ { 32, 40, 24 } });
  const Box & box = phantom.grid.extent;
  Volume distant = Volume::Allocate(box, { Scalar::Float64 });
  std::transform(phantom.t2.At<std::int16_t>({}),
                 phantom.t2.At<std::int16_t>({}) + box.Count(),
                 distant.At<double>({}),
                 [](double value) { return 1e9 + value; });
  Subject subject = SubjectOf(phantom);
  subject.images[1] = InMemory(distant);
  const Outputs outputs = WriteResults(Segmenter(RecipeOf(Method::KMeans), subject, {}), { scratch / "s.csv", "", "" });

  const auto rows = Cells(scratch.Read("s.csv"));
  ASSERT_EQ(rows.size(), 4);
  EXPECT_THAT(rows[0],
              testing::ElementsAre("label", "name", "voxels", "volume_ml", "mean_1", "sd_1", "mean_2", "sd_2"));
  for (const int label : { 1, 2, 3 })
  {
    for (const int channel : { 0, 1 })
    {
      std::vector<double> values;
      for (std::int64_t at = 0; at < box.Count(); ++at)
      {
        if (outputs.labels.At<int>({})[at] == label)
        {
          values.push_back(channel == 0 ? phantom.t1.At<std::int16_t>({})[at] : distant.At<double>({})[at]);
        }
      }
      const double count = values.size(), mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
      const double squares = std::accumulate(values.begin(), values.end(), 0.0, [&](double sum, double value) {
        return sum + (value - mean) * (value - mean);
      });
      EXPECT_EQ(std::stod(rows[label][2]), count);
      EXPECT_NEAR(std::stod(rows[label][3]), count * 6 * 4.8 * 8 / 1000, 1e-6); // The table has ten digits.
      EXPECT_NEAR(std::stod(rows[label][4 + 2 * channel]), mean, 1e-9 * mean);
      EXPECT_NEAR(std::stod(rows[label][5 + 2 * channel]), std::sqrt(squares / (count - 1)), 1e-6);
    }
  }
}

TEST(Statistics, TheMixtureAddsVolumesFromFractions)
{
  const Scratch scratch;
  const Phantom phantom = MakePhantom({ { 40, 40, 40 } });
  const Outputs outputs =
    WriteResults(Segmenter(RecipeOf(Method::Mixture), SubjectOf(phantom), {}), { scratch / "s.TSV", "", "" });
  const auto rows = Cells(scratch.Read("s.TSV"), '\t');
  ASSERT_EQ(rows.at(0).at(4), "fraction_volume_ml");
  double counted = 0, fractional = 0;
  for (const int label : { 1, 2, 3 })
  {
    double sum = 0;
    for (std::int64_t at = 0; at < phantom.grid.extent.Count(); ++at)
    {
      sum += outputs.fractions.At<float>({})[3 * at + label - 1];
    }
    EXPECT_NEAR(std::stod(rows[label][4]), sum * phantom.grid.VoxelVolume() / 1000, 1e-4);
    counted += std::stod(rows[label][3]);
    fractional += std::stod(rows[label][4]);
  }
  EXPECT_NEAR(fractional, counted, 1e-5 * counted);
}

TEST(Statistics, GiveAreasIn2DAndKeepNamesFromBecomingFormulas)
{
  const Scratch scratch;
  Grid grid{ 2, { {}, { 10, 4, 1 } }, { 0.5, 3, 1 } };
  WriteResults(Reproducing(grid, [](const Index & v) { return v == Index{} ? 300 : (v[0] < 5 ? 7 : 0); }),
               { scratch / "s.csv", "", "" },
               { { { 7, { "=1+1", {} } } } });
  EXPECT_THAT(Cells(scratch.Read("s.csv")),
              testing::ElementsAre(testing::ElementsAre("label", "name", "voxels", "area_mm2", "mean_1", "sd_1"),
                                   testing::ElementsAre("7", "'=1+1", "19", "28.5", "7", "0"),
                                   testing::ElementsAre("300", "Class 300", "1", "1.5", "300", "")));
}

TEST(Statistics, AClassLabelledZeroDoesNotCountWhatWasLeftOut)
{
  const Scratch scratch;
  Subject subject;
  subject.grid.extent.end = { 10, 4, 3 };
  subject.images = { InMemory(
    Paint(subject.grid, [](const Index & v) { return v == Index{} ? NAN : (v[0] < 5 ? 10 : 90) + v[1]; })) };
  subject.training = InMemory(Paint(subject.grid, [](const Index & v) { return v[0] < 5 ? 0 : 1; }));
  subject.mask = InMemory(Paint(subject.grid, [](const Index & v) { return v[2] < 2; }));
  Recipe recipe = RecipeOf(Method::Bayes);
  SetOption(recipe, "unlabelled", "none");
  WriteResults(Segmenter(recipe, subject, {}), { scratch / "s.csv", "", "" });
  const auto rows = Cells(scratch.Read("s.csv"));
  EXPECT_EQ(rows.at(1).at(2), "39");
  EXPECT_EQ(rows.at(2).at(2), "40");
}

TEST(Results, AreTheSameForAnySlabsAndThreads)
{
  for (const Index & size : { Index{ 30, 36, 33 }, Index{ 70, 64, 1 } })
  {
    const Segmenter segmenter(RecipeOf(Method::KMeans), SubjectOf(MakePhantom({ size })), {});
    const Scratch whole, pieces;
    voxclass::Segmented run;
    run.execution.threads = 1;
    WriteResults(segmenter, { whole / "s.csv", whole / "r.html", "" }, run);
    run.layers = 7;
    run.execution.threads = 3;
    WriteResults(segmenter, { pieces / "s.csv", pieces / "r.html", "" }, run);
    EXPECT_EQ(whole.Read("s.csv"), pieces.Read("s.csv"));
    EXPECT_TRUE(whole.Read("r.html") == pieces.Read("r.html"));
  }
}
} // namespace
