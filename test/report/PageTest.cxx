#include "Results.h"
#include "report/Html.h"

#include <random>

using namespace voxclass;
using testing::HasSubstr;
using testing::Not;

namespace
{
TEST(Report, StaysUnderFiveMegabytesEvenForNoise)
{
  const Scratch scratch;
  std::mt19937 random(1);
  Subject subject;
  subject.grid.extent.end = { 170, 170, 130 };
  subject.images = { InMemory(Paint(subject.grid, [&](const Index &) { return random() % 256; })) };
  WriteResults(Segmenter(RecipeOf(Method::KMeans), subject, {}), { "", scratch / "r.html", "" });
  const std::string page = scratch.Read("r.html");
  EXPECT_LT(page.size(), 5'000'000);
  EXPECT_NE(page.find("it shows one voxel in"), std::string::npos);
}

TEST(Report, ShowsScoresAndWarnsOfClassesThatCannotBeToldApart)
{
  const Scratch scratch;
  const Phantom phantom = MakePhantom({ { 32, 32, 32 } });
  Subject subject = SubjectOf(phantom);
  Recipe recipe = RecipeOf(Method::KNN);
  recipe.neighbors = Automatic;
  const auto page = [&](const Volume & training) {
    subject.training = InMemory(training);
    WriteResults(Segmenter(recipe, subject, {}), { "", scratch / "r.html", "" });
    const std::string html = scratch.Read("r.html");
    return html.substr(html.find("<main>"), html.find("<script") - html.find("<main>"));
  };
  EXPECT_THAT(
    page(phantom.truth),
    testing::AllOf(
      HasSubstr("<th>Dice"), HasSubstr("<h3>neighbors: "), HasSubstr("class=\"chosen\""), Not(HasSubstr("warn"))));
  std::mt19937 random(1);
  EXPECT_THAT(page(Paint(phantom.grid, [&](const Index &) { return 1 + random() % 2; })),
              HasSubstr("is often mistaken in cross-validation"));
}

TEST(Report, HidesUidsButKeepsOtherNumbers)
{
  EXPECT_EQ(report::WithoutUids("in/CT.1.3.12.2.1107.5.dcm --series 2.25.3298007356985866292956"),
            "in/CT.UID.dcm --series UID");
  const std::string plain = "../v1.2.3/2024.01.31/a.nii.gz --weights 0.5,1.25 gradient:1.5. ...";
  EXPECT_EQ(report::WithoutUids(plain), plain);
}

TEST(Report, WritesNumbersForPeople)
{
  EXPECT_EQ(report::Number(1234567.891, 1), "1,234,567.9");
  EXPECT_EQ(report::Number(-100, 0), "−100");
  EXPECT_EQ(report::Significant(0.000123456, 3), "0.000123");
  EXPECT_EQ(report::Significant(NAN, 3), "–");
}
} // namespace
