#include "support/CommandLine.h"
#include "support/RealData.h"
#include "support/TestDicom.h"
#include "voxclass/Evaluation.h"
#include "voxclass/Phantom.h"
#include "voxclass/Recipe.h"

#include <nlohmann/json.hpp>

namespace voxclass
{
namespace
{
using Json = nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

Json
JsonOf(const Words & arguments)
{
  const Outcome outcome = Voxclass(arguments + Words{ "--json" });
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.err, "");
  return Json::parse(outcome.out);
}

void
ExpectFailure(const Words & arguments, int status, const std::string & words)
{
  const Outcome outcome = Voxclass(arguments);
  EXPECT_EQ(outcome.status, status) << outcome.err;
  EXPECT_THAT(outcome.err, AllOf(testing::StartsWith("voxclass: "), HasSubstr(words)));
  EXPECT_EQ(std::count(outcome.err.begin(), outcome.err.end(), '\n'), 1) << outcome.err;
  EXPECT_EQ(outcome.out, "");
}

class Commands : public testing::Test
{
protected:
  Scratch scratch;
  const Phantom phantom = MakePhantom({ { 32, 32, 32 }, 0.02, 0 });
  const std::string t1 = Saved(scratch / "t1.nii.gz", phantom.grid, phantom.t1);
  const std::string labels = scratch / "labels.nii.gz";
  const Words kmeans{ "segment", t1, "-o", labels, "--method", "kmeans" };
};

TEST(Help, ShowsExamplesAndEveryOptionOfTheRecipe)
{
  for (const std::string command : { "segment", "features", "inspect" })
  {
    const Outcome help = Voxclass({ command, "--help" });
    EXPECT_EQ(help.status, 0);
    EXPECT_THAT(help.out, HasSubstr("Examples:\n  voxclass " + command));
    EXPECT_THAT(Voxclass({ "--help" }).out, HasSubstr(command));
  }
  const std::string help = Voxclass({ "segment", "-h" }).out;
  for (const RecipeOption & option : RecipeOptions())
  {
    EXPECT_THAT(help, HasSubstr(Text("--", option.name, ' ', option.values)));
  }
  EXPECT_EQ(Voxclass({}).status, 2);
}

TEST_F(Commands, WrongUsageIsStatusTwoAndOneSentence)
{
  ExpectFailure({ "segmnet" }, 2, "segmnet");
  ExpectFailure({ "segment", t1 }, 2, "--output");
  ExpectFailure({ "segment", "-o", labels }, 2, "IMAGE");
  ExpectFailure({ "segment", t1, "-o", "labels.xyz" }, 2, ".nii.gz");
  ExpectFailure({ "segment", t1, "-o", labels, "--method", "knn" }, 2, "--training");
  ExpectFailure({ "segment", t1, "-o", labels, "--method", "magic" }, 2, "magic");
  for (const Words & option : std::vector<Words>{ { "--model", "a.json" },
                                                  { "--threads", "0" },
                                                  { "--threads", "two" },
                                                  { "--memory", "512" },
                                                  { "--memory", "1 lot" },
                                                  { "--landmark", "1" },
                                                  { "--mask", "" },
                                                  { "--series", "2" },
                                                  { "--fractions", "f.nii" },
                                                  { "--method", "bayes" },
                                                  { "--unknown" } })
  {
    ExpectFailure(kmeans + option, 2, option[0]);
  }
  EXPECT_EQ(scratch.Files().size(), 1);
}

TEST_F(Commands, EveryCommandRefusesADamagedFileWithStatusOne)
{
  const Grid flat = PlainGrid({ 40, 40, 1 }, 2);
  for (const char * name : { "cut.nii.gz", "cut.mha", "cut.png", "cut.tif" })
  {
    const std::string path = Saved(scratch / name, flat, Pattern(flat, { Scalar::UInt8 }));
    std::filesystem::resize_file(path, std::filesystem::file_size(path) * 2 / 3);
    for (const Words & command :
         { Words{ "inspect", path }, Words{ "features", path, "-o", labels }, Words{ "segment", path, "-o", labels } })
    {
      ExpectFailure(command, 1, name);
    }
  }
}

TEST_F(Commands, PrintsATableOrJsonOrNothing)
{
  const Json summary = JsonOf(kmeans);
  const auto written = Values(OpenImage(labels).Load());
  const Outcome table = Voxclass(kmeans);
  ASSERT_EQ(summary["classes"].size(), 3);
  for (const Json & entry : summary["classes"])
  {
    const auto voxels = std::count(written.begin(), written.end(), entry["label"].get<int>());
    EXPECT_EQ(entry["voxels"], voxels);
    EXPECT_NEAR(entry["volume_ml"].get<double>(), voxels * 0.216, 1e-6);
    EXPECT_THAT(table.out, testing::ContainsRegex(Text(entry["name"].get<std::string>(), " +", voxels, ' ')));
  }
  for (const char * step : { "read", "compute", "write" })
  {
    EXPECT_GT(summary["seconds"][step], 0);
  }
  EXPECT_THAT(table.out, AllOf(HasSubstr("padding"), HasSubstr("modality")));
  EXPECT_EQ(table.err, "");
  EXPECT_EQ(Voxclass(kmeans + Words{ "--quiet" }).out, "");
}

TEST_F(Commands, EveryMethodFindsTheTissuesAndItsModelRepeatsThem)
{
  const std::string strokes = Saved(scratch / "strokes.nrrd", phantom.grid, phantom.scribbles);
  for (const std::string method : { "kmeans", "knn", "parzen", "bayes" })
  {
    SCOPED_TRACE(method);
    const Words training = method == "kmeans" ? Words() : Words{ "--training", strokes };
    JsonOf(
      Words{
        "segment", t1, "-o", labels, "--method", method, "--save-model", scratch / "model.json", "--threads", "1" } +
      training);
    EXPECT_GT(EvaluateOverlap(OpenImage(labels).Load(), phantom.truth, phantom.grid).MeanDice(), 0.8);
    JsonOf({ "segment", t1, "-o", scratch / "again.nii.gz", "--model", scratch / "model.json", "--threads", "8" });
    EXPECT_TRUE(scratch.Read("again.nii.gz") == scratch.Read("labels.nii.gz"));
    EXPECT_EQ(JsonOf({ "inspect", scratch / "model.json" })["method"], method);
  }
}

TEST_F(Commands, TakesNegativeLandmarksAndSeveralOfThem)
{
  const std::string points = scratch.Write(
    "a.fcsv", "# Markups fiducial file version = 4.11\n# CoordinateSystem = RAS\n1,10,20,30,0,0,0,1,1,1,0,F,,\n");
  const Json summary = JsonOf({ "features",
                                "--landmark",
                                "-10,-20,30",
                                t1,
                                "--landmark",
                                "1,2,3",
                                "--landmarks",
                                points,
                                "--features",
                                "landmark",
                                "-o",
                                scratch / "f.nii" });
  EXPECT_EQ(summary["columns"].size(), 3);
  const Volume distances = OpenImage(scratch / "f.nii").Load();
  for (const int component : { 0, 1 })
  {
    EXPECT_NEAR(ValueAt(distances, {}, component), Length(phantom.grid.origin - Point{ -10, -20, 30 }), 1e-3);
  }
}

TEST_F(Commands, InspectShowsAnImage)
{
  const Grid grid = ObliqueGrid({ 5, 4, 3 });
  const Json found = JsonOf({ "inspect", Saved(scratch / "a.nrrd", grid, Pattern(grid)) });
  EXPECT_EQ(found["size"], Json({ 5, 4, 3 }));
  EXPECT_NEAR(found["spacing"][2].get<double>(), 2.5, 1e-9);
  EXPECT_EQ(found["type"], "int16");
  EXPECT_EQ(found["minimum"], 1);
  EXPECT_THAT(Voxclass({ "inspect", scratch / "a.nrrd" }).out, HasSubstr("0.9 x 1.1 x 2.5 mm"));
}

TEST_F(Commands, DicomIsListedChosenAndLeavesNoIdentifierBehind)
{
  DicomScanner scanner;
  scanner.Write(scratch, "study/a", { 0, 2, 4 }, [](DicomSet & set, int) {
    set.Set(0x0008103e,
            "LO",
            "Sch\xe4"
            "del \033[2J");
  });
  scanner.series = 7;
  scanner.Write(scratch, "study/b", { 0, 2, 6, 8 });
  const std::string study = scratch / "study";
  EXPECT_THAT(Voxclass({ "inspect", study }).out,
              AllOf(HasSubstr("8 x 6 x 3"),
                    HasSubstr("Sch\u00e4del ?[2J"),
                    HasSubstr("Series 7 cannot be read: A slice is missing")));
  EXPECT_EQ(JsonOf({ "inspect", study })["series"][1]["id"], "7");
  EXPECT_EQ(Voxclass({ "segment", study, "-o", labels }).status, 1);

  JsonOf({ "segment",
           study,
           "--series",
           "1",
           "--method",
           "kmeans",
           "-o",
           scratch / "out.nii",
           "--save-model",
           scratch / "out.json",
           "--report",
           scratch / "out.html" });
  for (const char * name : { "out.nii", "out.json", "out.html" })
  {
    EXPECT_THAT(scratch.Read(name), AllOf(Not(testing::IsEmpty()), Not(HasSubstr("SECRET")), Not(HasSubstr("2.25.1"))));
  }
}

TEST_F(Commands, ShowsProgressOnATerminal)
{
  const int terminal = posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK);
  ASSERT_TRUE(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
  const std::string name = ptsname(terminal);
  const int keptOpen = open(name.c_str(), O_RDWR | O_NOCTTY);
  EXPECT_EQ(RunProgram(Words{ "/bin/sh", "-c", "exec \"$@\" 2>" + name, "sh", VOXCLASS_PROGRAM } + kmeans).status, 0);
  std::string shown(4096, '\0');
  shown.resize(std::max<ssize_t>(read(terminal, shown.data(), shown.size()), 0));
  EXPECT_THAT(shown, AllOf(HasSubstr("\r[####"), HasSubstr("% Fitting")));
  close(keptOpen);
  close(terminal);
}

TEST(RealImages, AnRgbTileGetsAreasAndAPngOfLabels)
{
  SKIP_WITHOUT_DATA("histology/TCGA-A7-A13E-01Z-00-DX1.png");
  const Scratch scratch;
  const std::string truth = RealData("histology/TCGA-A7-A13E-01Z-00-DX1_labels.png");
  const Json summary = JsonOf({ "segment",
                                RealData("histology/TCGA-A7-A13E-01Z-00-DX1.png"),
                                "--method",
                                "bayes",
                                "--training",
                                truth,
                                "-o",
                                scratch / "labels.png" });
  EXPECT_EQ(summary["classes"][0]["area_mm2"].get<double>() + summary["classes"][1]["area_mm2"].get<double>(), 1e6);
  const Image labels = OpenLabels(scratch / "labels.png");
  EXPECT_GT(EvaluateOverlap(labels.Load(), OpenLabels(truth).Load(), labels.grid).MeanDice(), 0.7);
}

TEST(RealImages, BrainWebIsLabelledFromThreeFiles)
{
  SKIP_WITHOUT_DATA("brainweb/labels_csf_gm_wm.mha");
  const Scratch scratch;
  const std::string truth = RealData("brainweb/labels_csf_gm_wm.mha");
  JsonOf({ "segment",
           RealData("brainweb/brainweb165a10f17.mha"),
           RealData("brainweb/brainweb1e5a10f17.mha"),
           RealData("brainweb/brainweb1e1a10f20.mha"),
           "--mask",
           truth,
           "--method",
           "bayes",
           "--training",
           truth,
           "-o",
           scratch / "labels.nrrd" });
  const Image labels = OpenLabels(scratch / "labels.nrrd");
  EXPECT_GT(EvaluateOverlap(labels.Load(), OpenLabels(truth).Load(), labels.grid).MeanDice(), 0.94);
}
} // namespace
} // namespace voxclass
