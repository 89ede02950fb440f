#include "Results.h"
#include "io/ImageWriter.h"
#include "support/CommandLine.h"
#include "support/RealData.h"
#include "support/WriteImage.h"

#include <nlohmann/json.hpp>

using namespace voxclass;
using Json = nlohmann::json;
using testing::HasSubstr;

namespace
{
TEST(PhantomCommand, WritesTheLibrarysPhantom)
{
  const Scratch scratch;
  const Outcome outcome = Voxclass({ "phantom",
                                     "-o",
                                     scratch.Folder(),
                                     "--size",
                                     "24,32,20",
                                     "--noise",
                                     "0.05",
                                     "--bias",
                                     "0.2",
                                     "--seed",
                                     "4",
                                     "--skull",
                                     "--json" });
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_EQ(Json::parse(outcome.out)["size"], Json({ 24, 32, 20 }));
  const Phantom phantom = MakePhantom({ { 24, 32, 20 }, 0.05, 0.2, 4, true });
  const std::map<std::string, Volume> files{ { "t1", phantom.t1 },     { "t2", phantom.t2 },
                                             { "pd", phantom.pd },     { "truth", phantom.truth },
                                             { "mask", phantom.mask }, { "scribbles", phantom.scribbles } };
  EXPECT_EQ(scratch.Files().size(), files.size());
  for (const auto & [name, wanted] : files)
  {
    const Image image = OpenImage(scratch / (name + ".nii.gz"));
    ASSERT_TRUE(image.grid.Matches(phantom.grid));
    const Volume read = image.Load();
    EXPECT_TRUE(std::equal(read.At({}), read.At({}) + read.Bytes(), wanted.At({}), wanted.At({}) + wanted.Bytes()))
      << name;
  }
}

TEST(PhantomCommand, RefusesBadOptionsAndWritesNothing)
{
  const Scratch scratch;
  for (const auto & [flag, value] : std::vector<std::array<std::string, 2>>{ { "--size", "big" },
                                                                             { "--size", "64,64,64,64" },
                                                                             { "--size", "99999" },
                                                                             { "--size", "64," },
                                                                             { "--noise", "3" },
                                                                             { "--seed", "1.5" },
                                                                             { "--format", "doc" } })
  {
    EXPECT_EQ(Voxclass({ "phantom", "-o", scratch.Folder(), flag, value }).status, 2) << flag << ' ' << value;
  }
  EXPECT_THAT(scratch.Files(), testing::IsEmpty());
}

TEST(EvaluateCommand, CountsLabelsOutsideACroppedAndFlippedReference)
{
  const Scratch scratch;
  const Grid grid{ 3, { {}, { 20, 5, 4 } }, { 2, 1, 1 } };
  WriteImage(scratch / "labels.nrrd", grid, Paint(grid, [](const Index & v) { return v[0] < 10; }));
  Grid cropped{ 3, { {}, { 6, 5, 4 } }, { 2, 1, 1 }, { 22, 0, 0 } };
  cropped.direction[0][0] = -1;
  WriteImage(scratch / "reference.nrrd", cropped, Paint(cropped, [](const Index &) { return 1; }));

  const Json scores =
    Json::parse(Voxclass({ "evaluate", scratch / "labels.nrrd", scratch / "reference.nrrd", "--json" }).out);
  EXPECT_EQ(scores["classes"][0]["dice"], 2.0 * 4 / (10 + 6));
  EXPECT_EQ(scores["classes"][0]["hausdorff95_mm"], 12);
  EXPECT_EQ(scores["classes"][0]["volume_ml"], 0.4);
  EXPECT_EQ(scores["confusion"]["reference_by_row"], Json::parse("[[160, 120], [40, 80]]"));
  EXPECT_THAT(Voxclass({ "evaluate", scratch / "labels.nrrd", scratch / "reference.nrrd" }).out,
              HasSubstr("Mean Dice 0.5000"));
}

TEST(EvaluateCommand, RefusesIntensitiesEmptyMapsAndDistantImages)
{
  const Scratch scratch;
  Grid grid{ 3, { {}, { 4, 4, 4 } } };
  const auto write = [&](const std::string & name, float value) {
    WriteImage(scratch / name, grid, Paint(grid, [&](const Index &) { return value; }));
    return scratch / name;
  };
  const std::string ones = write("ones.nii", 1), halves = write("halves.nii", 0.5), zeros = write("zeros.nii", 0);
  grid.origin = { 1e5, 1e5, 1e5 };
  for (const auto & [labels, reference] :
       { std::pair(halves, ones), std::pair(zeros, zeros), std::pair(write("far.nii", 1), ones) })
  {
    const Outcome outcome = Voxclass({ "evaluate", labels, reference });
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr(labels));
  }
}

TEST(ReportOption, ValidatesANamedMethodAndLeavesItsLabelsAlone)
{
  const Scratch scratch;
  ASSERT_EQ(Voxclass({ "phantom", "-o", scratch.Folder(), "--size", "40" }).status, 0);
  const std::string image = scratch / "t1.nii.gz", training = scratch / "truth.nii.gz";
  ASSERT_EQ(Voxclass({ "segment", image, "--training", training, "--method", "knn", "-o", scratch / "a.nii" }).status,
            0);
  ASSERT_EQ(Voxclass({ "segment",
                       image,
                       "--training",
                       training,
                       "--method",
                       "knn",
                       "-o",
                       scratch / "b.nii",
                       "--report",
                       scratch / "r.html" })
              .status,
            0);
  EXPECT_TRUE(scratch.Read("a.nii") == scratch.Read("b.nii"));
  EXPECT_NE(scratch.Read("r.html").find("Cross-validated Dice</span><b>0.9"), std::string::npos);
}

TEST(ReportOption, HoldsNoIdentifierOfADicomSeries)
{
  const std::string folder = "dicom/dicom2nifti/siemens";
  SKIP_WITHOUT_DATA(folder);
  const Scratch scratch;
  const std::string uid = "1.3.12.2.1107.5.2.99.12345";
  std::filesystem::copy(RealData(folder), scratch / uid);
  const Outcome outcome = Voxclass(
    { "segment", scratch / uid, "-o", scratch / "l.nrrd", "--method", "kmeans", "--report", scratch / "r.html" });
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const std::string page = scratch.Read("r.html");
  EXPECT_NE(page.find("--method kmeans"), std::string::npos);
  EXPECT_FALSE(testing::Value(page, testing::ContainsRegex("[0-9]\\.[0-9]+\\.[0-9]+\\.[0-9]+\\.[0-9]")));
}
} // namespace
