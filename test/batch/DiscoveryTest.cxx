#include "Study.h"
#include "support/RealData.h"
#include "support/WriteImage.h"

#include <iomanip>
#include <set>

using namespace voxclass;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;
namespace fs = std::filesystem;

namespace
{
class Discovery : public Study
{
protected:
  /** Links the files `from` up to `to` of a real series, in the order of their names, into a folder. */
  void
  AddSlices(const std::string & series, const std::string & folder, std::size_t from = 0, std::size_t to = 1000)
  {
    const std::set<fs::path> files(fs::directory_iterator(RealData(series)), {});
    fs::create_directories(m_Scratch / folder);
    std::for_each(
      std::next(files.begin(), from), std::next(files.begin(), std::min(to, files.size())), [&](const fs::path & file) {
        fs::create_symlink(file, fs::path(m_Scratch / folder) / file.filename());
      });
  }
};
} // namespace

TEST_F(Discovery, BidsGivesTheAnatomicalScansAndListsTheRest)
{
  AddScans({ "in/sub-01/anat/sub-01_T1w.nii.gz",
             "in/sub-02/ses-1/anat/sub-02_ses-1_T1w.nii",
             "in/sub-01/anat/sub-01_desc-brain_mask.nii.gz",
             "in/sub-01/func/sub-01_task-rest_bold.nii.gz",
             "in/derivatives/x/sub-01_T1w.nii.gz",
             "in/sourcedata/a.nii",
             "in/.git/a.nii" });
  for (const char * name : { "in/dataset_description.json", "in/sub-01/anat/._sub-01_T1w.nii.gz", "in/figure.png" })
  {
    m_Scratch.Write(name, "{}");
  }
  const Outcome run = Batch("in");
  ASSERT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(Columns({ "output" }),
              ElementsAre("sub-01/anat/sub-01_T1w_labels.nii.gz", "sub-02/ses-1/anat/sub-02_ses-1_T1w_labels.nii.gz"));
  EXPECT_THAT(Columns({ "input" }, "out/skipped.csv"),
              ElementsAre("derivatives",
                          "figure.png",
                          "sourcedata",
                          "sub-01/anat/sub-01_desc-brain_mask.nii.gz",
                          "sub-01/func/sub-01_task-rest_bold.nii.gz"));
  EXPECT_THAT(run.out, HasSubstr("Skipped derivatives"));
  EXPECT_THAT(run.out, HasSubstr("2/2 cases, 0 s left"));
}

TEST_F(Discovery, TimeSeriesAndMasksAreKnownByTheirContent)
{
  AddScans({ "in/a.nii" });
  const Phantom head = Head(1);
  WriteImage(m_Scratch / "in/c.nii.gz", head.grid, head.mask);
  WriteImage(m_Scratch / "in/d.nii", head.grid, head.mask);
  m_Scratch.Write(
    "in/b.mha",
    "ObjectType = Image\nNDims = 4\nDimSize = 4 4 4 3\nElementType = MET_UCHAR\nElementDataFile = LOCAL\n" +
      std::string(192, 'x'));
  EXPECT_EQ(Segmented("in"), 1);
  EXPECT_THAT(Columns({ "input", "reason" }, "out/skipped.csv"),
              ElementsAre("b.mha a time series of 3 volumes",
                          "c.nii.gz a mask or labels, by its values",
                          "d.nii a mask or labels, by its values"));
}

TEST_F(Discovery, EveryCaseGetsWhatSegmentGives)
{
  const Words names{ "in/a.nii.gz", "in/a.nrrd", "in/b/a.mha" };
  AddScans(names);
  ASSERT_EQ(Segmented("in"), 3);
  const Words outputs = Columns({ "output" });
  ASSERT_THAT(outputs, ElementsAre("a_labels.nii.gz", "a~2_labels.nii.gz", "b/a_labels.nii.gz"));
  Words rows;
  for (std::size_t index = 0; index < names.size(); ++index)
  {
    const Outcome single =
      Voxclass({ "segment", m_Scratch / names[index], "-o", m_Scratch / "one.nii.gz", "--method", "kmeans", "--json" });
    EXPECT_EQ(m_Scratch.Read("out/" + outputs[index]), m_Scratch.Read("one.nii.gz"));
    const nlohmann::json summary = nlohmann::json::parse(single.out);
    for (const auto & entry : summary.at("classes"))
    {
      rows.push_back(
        Text(entry["label"], ' ', entry["voxels"], ' ', std::setprecision(10), entry["volume_ml"].get<double>()));
    }
  }
  EXPECT_EQ(Columns({ "label", "voxels", "volume_ml" }), rows);
}

TEST_F(Discovery, OutputsAndLinksAreNotTakenTwice)
{
  AddScans({ "in/z/a.nii", "elsewhere/b.nii" });
  fs::create_directory_symlink(m_Scratch / "in", m_Scratch / "in/z/loop");
  fs::create_directory_symlink(m_Scratch / "in/z", m_Scratch / "in/alias");
  fs::create_directory_symlink(m_Scratch / "elsewhere", m_Scratch / "in/linked");
  EXPECT_EQ(Segmented("in", { "--posteriors", "--confidence" }, "in/first"), 2);
  EXPECT_EQ(Segmented("in/", { "--confidence" }, "in/z/../first/"), 0);
  EXPECT_EQ(Segmented("in", {}, "in/second"), 2);
  EXPECT_THAT(Columns({ "case" }, "in/second/summary.csv"), ElementsAre("linked/b", "z/a"));
  EXPECT_EQ(Batch("in", {}, "in").status, 2);
}

TEST_F(Discovery, PatternsSelectAndADryRunWritesNothing)
{
  AddScans({ "in/sub-1_T1w.nii", "in/sub-1_T2w.nii", "in/sub-2_T1w.nii" });
  const Words before = m_Scratch.Files();
  const Outcome dry = Batch("in", { "--dry-run" });
  EXPECT_THAT(dry.out, HasSubstr("3 to do"));
  EXPECT_THAT(dry.out, HasSubstr("several kinds (T1w, T2w)"));
  EXPECT_EQ(m_Scratch.Files(), before);
  EXPECT_FALSE(Exists("out"));

  EXPECT_EQ(Segmented("in", { "--include", "*_T1w", "--exclude", "sub-2*" }), 1);
  EXPECT_THAT(Columns({ "case" }), ElementsAre("sub-1_T1w"));
  EXPECT_EQ(Segmented("in", { "--include", "sub-2_T1w.nii" }), 1);
  EXPECT_THAT(Columns({ "case" }), ElementsAre("sub-1_T1w", "sub-2_T1w"));
  EXPECT_THAT(Batch("in", { "--include", "nobody" }).err, HasSubstr("select none of the 3 cases"));
}

TEST_F(Discovery, ASplitSeriesIsOneCaseAndCopiesAreSeveral)
{
  const std::string ct = "dicom/dcm_qa_ct/ge_tilt_uneven";
  SKIP_WITHOUT_DATA(ct);
  AddSlices(ct, "in/gap", 0, 8);
  AddSlices(ct, "in/gap", 9, 12);
  AddSlices(ct, "in/split/disc1", 0, 2);
  AddSlices(ct, "in/split/disc2", 2, 4);
  AddSlices(ct, "in/whole", 0, 4);
  m_Scratch.Write("in/whole/notes.txt", "text");
  EXPECT_EQ(Batch("in").status, 1);
  EXPECT_THAT(
    Columns({ "case", "status", "error" }),
    ElementsAre(testing::AllOf(StartsWith("gap failed"), HasSubstr("missing")), "split done ", "whole done "));
  EXPECT_TRUE(m_Scratch.Read("out/split_labels.nii.gz") == m_Scratch.Read("out/whole_labels.nii.gz"));
  EXPECT_THAT(Columns({ "notes" }).back(), HasSubstr(" whole_labels_resampled.nii.gz"));
}

TEST_F(Discovery, EverySeriesOfAFolderIsACaseOrIsListed)
{
  SKIP_WITHOUT_DATA("ct/example_ct_dicom");
  AddSlices("ct/example_ct_dicom", "in/p", 0, 3);
  AddSlices("dicom/dcm_qa_enh/philips_fieldmap", "in/p");
  const Outcome run = Batch("in");
  EXPECT_EQ(run.status, 0) << run.err;
  EXPECT_THAT(Columns({ "case" }),
              testing::AllOf(testing::SizeIs(testing::Ge(3)), testing::Each(StartsWith("p/series-"))));
  const Words sizes = Columns({ "case", "voxels" });
  EXPECT_EQ(sizes.size(), 3 * Columns({ "case" }).size());
}

TEST_F(Discovery, CohortIdsStayInsideTheFolderAndAreNoFormulas)
{
  AddScans({ "study/é 1/t1.nii" });
  m_Scratch.Write("study/cohort.csv",
                  "\xEF\xBB\xBFTitle;\r\nID;Image\r\n;\r\n../../up;é 1/t1.nii\r\n=1+1;é 1\\t1.nii\r\n/tmp/x;é "
                  "1/t1.nii\r\nUP;é 1/t1.nii\r\n;é 1/t1.nii\r\n");
  EXPECT_EQ(Segmented("study/cohort.csv"), 5);
  EXPECT_THAT(Columns({ "case" }), ElementsAre("up", "_1+1", "tmp/x", "UP~2", "é 1/t1"));
  EXPECT_THAT(m_Scratch.Files(),
              testing::Each(testing::AnyOf(StartsWith("out/"), "study/cohort.csv", "study/é 1/t1.nii")));
}
