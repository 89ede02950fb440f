#include "Study.h"
#include "batch/Record.h"
#include "batch/Stamp.h"

#include <sys/stat.h>

#include <list>

using namespace voxclass;
using testing::Each;
using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
namespace fs = std::filesystem;

using Rerun = Study;

TEST_F(Rerun, DoesOnlyWhatIsMissingOrChanged)
{
  AddScans({ "in/a.nii", "in/b.nii", "in/c.nii" });
  EXPECT_EQ(Segmented("in"), 3);
  const std::string summary = m_Scratch.Read("out/summary.csv");
  EXPECT_EQ(Segmented("in", { "--threads", "1", "--memory", "1G" }), 0);
  fs::remove(m_Scratch / "out/a_labels.nii.gz");
  fs::remove(m_Scratch / "out/summary.csv");
  EXPECT_EQ(Segmented("in"), 1);
  EXPECT_EQ(m_Scratch.Read("out/summary.csv"), summary);

  AddScans({ "in/b.nii", "in/d.nii" });
  EXPECT_EQ(Segmented("in"), 2);
  EXPECT_EQ(Segmented("in", { "--stats" }), 4);
  fs::remove(m_Scratch / "out/a_stats.csv");
  EXPECT_EQ(Segmented("in"), 0);
  EXPECT_EQ(Segmented("in", { "--stats" }), 1);
  EXPECT_EQ(Segmented("in", { "--classes", "2" }), 4);
  EXPECT_FALSE(Exists("out/a_stats.csv")) << "It describes three classes.";
  EXPECT_TRUE(Exists("out/a_stats.csv.old"));
  EXPECT_EQ(Segmented("in", { "--classes", "2", "--mask", "none" }), 4);
}

TEST_F(Rerun, NoticesAChangeBehindADetachedHeader)
{
  m_Scratch.Write("in/a.mhd",
                  "ObjectType = Image\nNDims = 3\nDimSize = 2 2 2\nElementType = MET_UCHAR\nElementDataFile = a.raw\n");
  m_Scratch.Write("in/a.raw", "abcdefgh");
  EXPECT_EQ(Segmented("in"), 1);
  EXPECT_EQ(Segmented("in"), 0);
  m_Scratch.Write("in/a.raw", "abcdefgz");
  EXPECT_EQ(Segmented("in"), 1);
}

TEST_F(Rerun, ABadCaseStopsNoOtherAndLeavesNoStaleLabels)
{
  AddScans({ "in/a.nii", "in/b.nii.gz", "in/c.nii" });
  ASSERT_EQ(Segmented("in"), 3);
  fs::resize_file(m_Scratch / "in/b.nii.gz", 2000);
  fs::create_symlink("nowhere", m_Scratch / "in/d.nii");
  AddScans({ "in/e.nii" });
  const Outcome run = Batch("in", { "--quiet" });
  EXPECT_EQ(run.status, 1);
  EXPECT_EQ(run.out, "");
  EXPECT_THAT(run.err, HasSubstr("b failed"));
  EXPECT_THAT(Columns({ "case", "status" }), ElementsAre("a done", "b failed", "c done", "d failed", "e done"));
  EXPECT_THAT(Columns({ "error" }), testing::Contains(HasSubstr("b.nii.gz")));
  EXPECT_FALSE(Exists("out/b_labels.nii.gz"));
  EXPECT_EQ(Batch("in").status, 1);

  fs::remove(m_Scratch / "in/d.nii");
  AddScans({ "in/b.nii.gz" });
  EXPECT_EQ(Segmented("in"), 1);
}

TEST_F(Rerun, ACaseWhoseProcessDiesStopsNoOther)
{
  AddScans({ "a.nii" });
  // Opening a pipe that nobody writes to never returns.
  ASSERT_EQ(mkfifo((m_Scratch / "stuck.fcsv").c_str(), 0600), 0);
  m_Scratch.Write("cohort.csv", "id,image,landmarks\na,a.nii,stuck.fcsv\nb,a.nii\n");
  EXPECT_EQ(Batch("cohort.csv", { "--jobs", "1", "--timeout", "3" }).status, 1);
  EXPECT_THAT(Columns({ "case", "status", "error" }), ElementsAre(HasSubstr("a failed It took longer"), "b done "));
  EXPECT_THAT(m_Scratch.Files(), Each(Not(EndsWith(".part"))));
}

TEST_F(Rerun, AKillLosesOnlyTheCasesInFlight)
{
  constexpr int count = 24;
  for (int index = 0; index < count; ++index)
  {
    AddScans({ Text("in/", 10 + index, ".nii") });
  }
  ASSERT_EQ(Segmented("in", {}, "whole"), count);
  const auto written = [&] {
    int labels = 0;
    for (int index = 0; index < count; ++index)
    {
      labels += Exists(Text("out/", 10 + index, "_labels.nii.gz"));
    }
    return labels;
  };
  for (const int enough : { 1, 6, 12 })
  {
    Program run(Command("in", { "--jobs", "2" }));
    ASSERT_TRUE(WaitUntil([&] { return written() >= enough; }));
    run.Signal(SIGKILL);
    run.Wait();
  }
  const int kept = written();
  EXPECT_LE(Segmented("in"), count - kept + 2);
  EXPECT_EQ(m_Scratch.Read("out/summary.csv"), m_Scratch.Read("whole/summary.csv"));
  for (const std::string & labels : Columns({ "output" }))
  {
    EXPECT_EQ(m_Scratch.Read("out/" + labels), m_Scratch.Read("whole/" + labels));
  }
  EXPECT_THAT(m_Scratch.Files(), Each(Not(EndsWith(".part"))));
}

TEST_F(Rerun, ClearsAwayWhatAKilledCaseLeft)
{
  AddScans({ "in/a.nii" });
  ASSERT_EQ(Segmented("in"), 1);
  const std::string path = Text("out/.voxclass/cases/", batch::Digest("a"), ".json");
  batch::Record record = batch::Record::Load(m_Scratch / path);
  record.status = batch::Status::Pending;
  m_Scratch.Write(path, record.ToJSON());
  m_Scratch.Write("out/.a_labels.nii.gz.1f.part", "its own");
  m_Scratch.Write("out/.b_labels.nii.gz.1f.part", "another shard's");
  EXPECT_EQ(Segmented("in"), 1);
  EXPECT_FALSE(Exists("out/.a_labels.nii.gz.1f.part"));
  EXPECT_TRUE(Exists("out/.b_labels.nii.gz.1f.part"));
}

TEST_F(Rerun, ShardsSideBySideGiveTheSummaryOfOneRun)
{
  for (int index = 0; index < 8; ++index)
  {
    AddScans({ Text("in/", index, ".nii") });
  }
  m_Scratch.Write("in/bad.nii", "no image");
  ASSERT_EQ(Batch("in", {}, "whole").status, 1);

  EXPECT_EQ(Segmented("in", { "--shard", "3/4" }), 2);
  EXPECT_THAT(Columns({ "status" }), ElementsAre("pending", "done", "pending", "done", "pending"));
  std::list<Program> shards;
  for (const char * shard : { "0/4", "1/4", "2/4", "2/4", "19/20" })
  {
    shards.emplace_back(Command("in", { "--shard", shard }));
  }
  std::vector<int> statuses;
  std::transform(
    shards.begin(), shards.end(), std::back_inserter(statuses), [](Program & shard) { return shard.Wait().status; });
  EXPECT_THAT(statuses, ElementsAre(1, 0, 0, 0, 0));
  EXPECT_EQ(m_Scratch.Read("out/summary.csv"), m_Scratch.Read("whole/summary.csv"));
  for (const char * wrong : { "4/4", "-1/4", "1", "a/b", "0/0" })
  {
    EXPECT_EQ(Batch("in", { "--shard", wrong }).status, 2) << wrong;
  }
}

TEST_F(Rerun, NeverReplacesWhatTheUserMade)
{
  AddScans({ "a.nii", "a_labels.nii.gz" });
  const std::string drawn = m_Scratch.Read("a_labels.nii.gz");
  m_Scratch.Write("plain.csv", "image\na.nii\n");
  EXPECT_THAT(Batch("plain.csv", {}, ".").err, HasSubstr("a_labels.nii.gz exists and is not from a batch"));
  EXPECT_EQ(m_Scratch.Read("a_labels.nii.gz"), drawn);
  m_Scratch.Write("notes/summary.csv", "mine");
  EXPECT_THAT(Batch("plain.csv", {}, "notes").err, HasSubstr("summary.csv exists"));

  ASSERT_EQ(Segmented("plain.csv"), 1);
  m_Scratch.Write("chained.csv", "id,image,mask\na,a.nii\nb,a.nii,out/a_labels.nii.gz\n");
  EXPECT_THAT(Batch("chained.csv", { "--classes", "2" }).err, HasSubstr("is an input"));
  EXPECT_THAT(Batch("plain.csv", {}, "a.nii/out").err, HasSubstr("Cannot write"));
}

TEST_F(Rerun, AWrongOptionLeavesTheResultsAlone)
{
  AddScans({ "in/a.nii" });
  ASSERT_EQ(Segmented("in"), 1);
  EXPECT_EQ(Batch("in", { "--fractions", "--classes", "2" }).status, 2);
  EXPECT_THAT(Batch("in", { "--mask", m_Scratch / "typo.nii" }).err, HasSubstr("typo.nii does not exist"));
  EXPECT_EQ(Segmented("in"), 0);
}

TEST_F(Rerun, RefusesAFolderOfAnotherFormat)
{
  AddScans({ "in/a.nii" });
  m_Scratch.Write("out/.voxclass/batch.json", R"({"format":"voxclass-batch","version":2})");
  EXPECT_THAT(Batch("in").err, HasSubstr("format 2"));
  EXPECT_FALSE(Exists("out/summary.csv"));
}

TEST_F(Rerun, AutomaticClassesAreChosenOnceForAllCases)
{
  const auto addLevels = [&](const std::string & name, int levels) {
    std::string voxels(4096, 0);
    for (std::size_t index = 0; index < voxels.size(); ++index)
    {
      voxels[index] = static_cast<char>(10 + 28 * (index * levels / voxels.size()) + index % 3);
    }
    m_Scratch.Write(
      name,
      "ObjectType = Image\nNDims = 3\nDimSize = 16 16 16\nElementType = MET_UCHAR\nElementDataFile = LOCAL\n" + voxels);
  };
  addLevels("in/a.mha", 2);
  addLevels("in/b.mha", 4);
  addLevels("in/c.mha", 4);
  EXPECT_EQ(Segmented("in", { "--classes", "auto" }), 3);
  EXPECT_EQ(Columns({ "case", "label" }).size(), 3 * 4);
  addLevels("in/d.mha", 2);
  addLevels("in/e.mha", 2);
  EXPECT_EQ(Segmented("in", { "--classes", "auto" }), 2);
  EXPECT_EQ(Columns({ "case", "label" }).size(), 5 * 4);
}

TEST_F(Rerun, TheIndexPageHoldsTheCasesOfEarlierRuns)
{
  AddScans({ "in/first.nii" });
  ASSERT_EQ(Segmented("in", { "--report" }), 1);
  AddScans({ "in/p/second.nii" });
  ASSERT_EQ(Segmented("in", { "--report" }), 1);
  EXPECT_THAT(m_Scratch.Read("out/index.html"),
              testing::AllOf(HasSubstr("first_report.html"), HasSubstr("p/second_report.html")));
  EXPECT_TRUE(Exists("out/p/second_report.html"));
}

TEST_F(Rerun, KeepsAFileOfTheUserThatHasAnOutputsName)
{
  AddScans({ "in/a.nii" });
  EXPECT_EQ(Segmented("in"), 1);
  m_Scratch.Write("out/a_stats.csv", "mine");
  EXPECT_THAT(Batch("in", { "--stats" }).err, HasSubstr("is not from a batch"));
  EXPECT_EQ(m_Scratch.Read("out/a_stats.csv"), "mine");
}

TEST_F(Rerun, WithOtherOptionsForOneCaseShowsTheRestAsPendingAndSetsTheIndexAside)
{
  AddScans({ "in/a.nii", "in/b.nii" });
  EXPECT_EQ(Segmented("in", { "--report" }), 2);
  EXPECT_EQ(Segmented("in"), 0);
  EXPECT_TRUE(Exists("out/index.html"));
  EXPECT_EQ(Segmented("in", { "--include", "a", "--classes", "2" }), 1);
  EXPECT_THAT(Columns({ "case", "status" }), ElementsAre("a done", "b pending"));
  EXPECT_FALSE(Exists("out/index.html"));
  EXPECT_TRUE(Exists("out/index.html.old"));
}
