#include "Panel.h"
#include "io/ImageWriter.h"
#include "support/CommandLine.h"
#include "support/RealData.h"
#include "support/WriteImage.h"
#include "voxclass/Error.h"
#include "voxclass/Evaluation.h"
#include "voxclass/Phantom.h"

#include <gmock/gmock.h>

using namespace voxclass;
using testing::HasSubstr;
using Settings = std::map<std::string, std::string>;

namespace
{
class SlicerModule : public testing::Test
{
protected:
  SlicerModule()
  {
    m_Phantom.grid.origin = { -60, 25, 110 };
    WriteImage(m_T1, m_Phantom.grid, m_Phantom.t1);
    WriteImage(m_Scratch / "t2.nrrd", m_Phantom.grid, m_Phantom.t2);
    WriteImage(m_Scratch / "mask.nrrd", m_Phantom.grid, m_Phantom.mask);
    WriteImage(m_Scratch / "labelmap.nrrd", m_Phantom.grid, m_Phantom.scribbles);
    WriteOptions options;
    options.segments = { { 1, { "Liquor cérébral", { { 0.2, 0.4, 1 } } } },
                         { 2, { "Grey <matter>", { { 0.6, 0.6, 0.6 } } } },
                         { 3, { "White", { { 1, 1, 0.8 } } } } };
    WriteImage(m_Painted, m_Phantom.grid, m_Phantom.scribbles, options);
  }

  /** Presses Apply. */
  Outcome
  Apply(Settings chosen, const std::vector<std::string> & environment = {}) const
  {
    chosen.insert({ { "image", m_T1 }, { "labels", m_Output } });
    return RunProgram(Words{ VOXCLASS_MODULE } + SlicerArguments(chosen, m_Scratch / "return.params"), environment);
  }

  /** Expects a quiet run, and the labels that `voxclass segment` gives with these arguments. */
  void
  ExpectSameAsCommand(const Settings & chosen, const Words & arguments) const
  {
    const Outcome outcome = Apply(chosen);
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(outcome.err, "");
    const Outcome command = Voxclass(Words{ "segment", "-o", m_Scratch / "command.nrrd" } + arguments);
    ASSERT_EQ(command.status, 0) << command.err;
    EXPECT_EQ(DiceAgainst(m_Scratch / "command.nrrd"), 1);
  }

  double
  DiceAgainst(const std::string & path) const
  {
    const Image output = OpenLabels(m_Output), other = OpenLabels(path);
    EXPECT_TRUE(output.grid.Matches(other.grid));
    return EvaluateOverlap(output.Load(), other.Load(), output.grid).MeanDice();
  }

  void
  ExpectStylesOf(const std::string & path) const
  {
    const auto wanted = OpenLabels(path).styles, given = OpenLabels(m_Output).styles;
    ASSERT_GE(given.size(), 2);
    for (const auto & [label, style] : given)
    {
      EXPECT_EQ(style.name, wanted.at(label).name);
      EXPECT_THAT(style.colour.value(), testing::Pointwise(testing::DoubleNear(1e-6), wanted.at(label).colour.value()));
    }
  }

  Scratch m_Scratch;
  Phantom m_Phantom = MakePhantom({ { 36, 40, 32 } });
  std::string m_T1 = m_Scratch / "t1.nrrd", m_Painted = m_Scratch / "painted.nrrd",
              m_Output = m_Scratch / "output.nrrd";
};

TEST_F(SlicerModule, IsAloneInItsFolderAndPrintsItsDescription)
{
  const std::filesystem::path module = VOXCLASS_MODULE;
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(module.parent_path()), {}), 2);
  std::filesystem::copy(VOXCLASS_MODULE ".xml", m_Scratch / "beside.xml");
  const Outcome outcome = RunProgram({ VOXCLASS_MODULE, "--xml" });
  EXPECT_THAT(outcome.out, testing::StartsWith("<?xml"));
  EXPECT_EQ(outcome.out, m_Scratch.Read("beside.xml"));
  EXPECT_EQ(outcome.err, "");
}

TEST_F(SlicerModule, GivesTheLabelsOfTheCommandLineByDefault)
{
  ExpectSameAsCommand({}, { m_T1 });
  EXPECT_THAT(m_Scratch.Read("return.params"), testing::MatchesRegex("summary = 3 classes by mixture\\.[^\n]*\n"));
  ExpectSameAsCommand({ { "training", m_Painted } }, { m_T1, "--training", m_Painted });
  ExpectStylesOf(m_Painted);
}

TEST_F(SlicerModule, GivesTheLabelsOfTheCommandLineForEachMethod)
{
  const std::string t2 = m_Scratch / "t2.nrrd", mask = m_Scratch / "mask.nrrd";
  ExpectSameAsCommand(
    { { "method", "kmeans" }, { "classes", "4" }, { "image3", t2 }, { "mask", mask }, { "metric", "minkowski" } },
    { m_T1, t2, "--method", "kmeans", "--classes", "4", "--mask", mask, "--metric", "minkowski:3" });
  for (const auto & [method, option, value] : std::vector<std::array<std::string, 3>>{
         { "knn", "neighbors", "3" }, { "parzen", "bandwidth", "0.4" }, { "bayes", "covariance", "shared" } })
  {
    ExpectSameAsCommand({ { "method", method }, { option, value }, { "training", m_Painted } },
                        { m_T1, "--method", method, "--" + option, value, "--training", m_Painted });
  }
}

TEST_F(SlicerModule, PlacesLandmarksInLpsAndRas)
{
  const auto points = [&](const std::string & system, const std::string & position) {
    return m_Scratch.Write("points.fcsv",
                           Text("# Markups fiducial file version = 5.8\n# CoordinateSystem = ",
                                system,
                                "\n1,",
                                position,
                                ",0,0,0,1,1,1,0,F-1,,,2,0\n"));
  };
  const std::vector<std::string> command{ m_T1, "--method", "kmeans", "--landmark", "70,90,220" };
  ExpectSameAsCommand({ { "method", "kmeans" }, { "landmarks", points("LPS", "70,90,220") } }, command);
  ExpectSameAsCommand({ { "method", "kmeans" }, { "landmarks", points("RAS", "-70,-90,220") } }, command);
  ASSERT_EQ(Apply({ { "method", "kmeans" }, { "landmarks", points("RAS", "70,90,220") } }).status, 0);
  EXPECT_LT(DiceAgainst(m_Scratch / "command.nrrd"), 0.9);
}

TEST_F(SlicerModule, ShowsProgressAndWritesTheFurtherOutputs)
{
  const Outcome outcome = Apply({ { "method", "bayes" },
                                  { "training", m_Painted },
                                  { "confidence", m_Scratch / "c.nrrd" },
                                  { "stats", m_Scratch / "s.tsv" },
                                  { "saveModel", m_Scratch / "m.json" },
                                  { "report", m_Scratch / "r.html" } });
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_THAT(outcome.out, testing::StartsWith("<filter-start><filter-name>"));
  EXPECT_THAT(outcome.out, testing::EndsWith("</filter-time></filter-end>\n"));
  std::vector<double> shares;
  for (std::size_t at = 0; (at = outcome.out.find("<filter-progress>", at)) != std::string::npos;)
  {
    shares.push_back(std::stod(outcome.out.substr(at += 17)));
  }
  ASSERT_GE(shares.size(), 4);
  EXPECT_TRUE(std::is_sorted(shares.begin(), shares.end()));
  EXPECT_EQ(shares.back(), 1);
  EXPECT_THAT(m_Scratch.Read("s.tsv"), HasSubstr("\n1\tLiquor cérébral\t"));
  EXPECT_THAT(*OpenImage(m_Scratch / "c.nrrd").Load().At<float>({ 18, 20, 16 }),
              testing::AllOf(testing::Gt(0.33), testing::Le(1)));
  EXPECT_NE(m_Scratch.Read("r.html").find("Gaussian Bayes"), std::string::npos);

  ExpectSameAsCommand({ { "model", m_Scratch / "m.json" } }, { m_T1, "--method", "bayes", "--training", m_Painted });
  ExpectStylesOf(m_Painted);
}

TEST_F(SlicerModule, TheColourTableNamesALabelmapButNotASegmentation)
{
  const std::string table = m_Scratch.Write(
    "colours.ctbl",
    "# Color table file\n0 background 0 0 0 0\n1 spinal_fluid 255 0 0 255\n2 b 0 255 0 255\n3 c 0 0 255 255\n");
  ASSERT_EQ(Apply({ { "method", "bayes" }, { "training", m_Scratch / "labelmap.nrrd" }, { "colors", table } }).err, "");
  EXPECT_EQ(OpenLabels(m_Output).styles.at(1).name, "spinal fluid");
  ASSERT_EQ(Apply({ { "method", "bayes" }, { "training", m_Painted }, { "colors", table } }).err, "");
  ExpectStylesOf(m_Painted);
}

TEST_F(SlicerModule, OneNodeMayBeBothThePaintedSegmentsAndTheOutput)
{
  std::filesystem::copy(m_Painted, m_Output);
  ExpectSameAsCommand({ { "method", "bayes" }, { "training", m_Output } },
                      { m_T1, "--method", "bayes", "--training", m_Painted });
}

TEST_F(SlicerModule, SegmentsFilesThatSlicerWrote)
{
  SKIP_WITHOUT_DATA("slicer/slicerio");
  const std::string chest = RealData("slicer/slicerio/CTChest4.nrrd");
  for (const auto & [name, points] :
       { std::pair("Segmentation", "L1.fcsv"), std::pair("SegmentationOverlapping", "ACPC.mrk.json") })
  {
    // Slicer's temporary copy of a segmentation ends in plain .nrrd.
    const std::string original = RealData(Text("slicer/slicerio/", name, ".seg.nrrd")),
                      copy = m_Scratch / Text(name, ".nrrd"), landmarks = RealData(Text("slicer/slicer_repo/", points));
    std::filesystem::copy(original, copy);
    ExpectSameAsCommand({ { "image", chest }, { "method", "bayes" }, { "training", copy }, { "landmarks", landmarks } },
                        { chest, "--method", "bayes", "--training", original, "--landmarks", landmarks });
    ExpectStylesOf(original);
  }
}

TEST_F(SlicerModule, FailsWithOneSentenceAndNoOutput)
{
  Volume nothing = Volume::Allocate({ {}, { 1, 1, 1 } }, { Scalar::UInt8 });
  *nothing.At<std::uint8_t>({}) = 0;
  WriteImage(m_Scratch / "empty.nrrd", { 3, nothing.box }, nothing);
  for (const auto & [chosen, cause] :
       std::vector<std::pair<Settings, std::string>>{ { { { "method", "knn" } }, "training" },
                                                      { { { "features", "sharp\nness" } }, "sharp" },
                                                      { { { "training", m_Scratch / "empty.nrrd" } }, "painted" },
                                                      { { { "model", m_Scratch / "absent.json" } }, "absent.json" } })
  {
    const Outcome outcome = Apply(chosen);
    EXPECT_THAT(outcome.status, testing::AnyOf(1, 2));
    EXPECT_THAT(outcome.err, testing::AllOf(HasSubstr(cause), testing::MatchesRegex("[^\n]+\n")));
    EXPECT_FALSE(std::filesystem::exists(m_Output));
  }
  EXPECT_EQ(RunProgram({ VOXCLASS_MODULE, "--nonsense", m_T1, m_Output }).status, 2);
  EXPECT_EQ(RunProgram({ VOXCLASS_MODULE, m_T1, m_Output, "--mask" }).status, 2);
}

TEST_F(SlicerModule, StartsWithOtherLibrariesOfTheSameNamesOnTheLibraryPath)
{
  const std::filesystem::path itk = VOXCLASS_ITK_LIBRARY;
  if (itk.string().find(".so") == std::string::npos)
  {
    GTEST_SKIP() << "ITK is not a shared ELF library";
  }
  for (const auto & entry : std::filesystem::directory_iterator(itk.parent_path()))
  {
    const std::string name = entry.path().filename().string();
    if (name.rfind("libITK", 0) == 0 || name.rfind("libitk", 0) == 0)
    {
      m_Scratch.Write("launcher/" + name, "not this program's ITK");
    }
  }
  const std::string path = "LD_LIBRARY_PATH=" + m_Scratch / "launcher";
  ASSERT_EQ(RunProgram({ VOXCLASS_CONTROL }).status, 0);
  ASSERT_NE(RunProgram({ VOXCLASS_CONTROL }, { path }).status, 0);
  const Outcome outcome = Apply({ { "method", "kmeans" } }, { path });
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.err, "");
}
} // namespace
