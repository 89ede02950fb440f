#include "batch/Study.h"
#include "support/TestDicom.h"
#include "support/TestImages.h"

namespace voxclass
{
namespace
{
using testing::HasSubstr;
using testing::Not;

/** What users get wrong at first, and what the program then says. */
class Mistakes : public Study
{
protected:
  /** Words with a dot or a slash are paths in the scratch folder. Returns all that the program printed. */
  std::string
  Run(Words words, int status = 0) const
  {
    for (std::string & word : words)
    {
      word = word.find_first_of("./") == std::string::npos ? word : m_Scratch / word;
    }
    const Outcome outcome = Voxclass(words);
    EXPECT_EQ(outcome.status, status) << outcome.err;
    return outcome.out + outcome.err;
  }

  void
  Save(const std::string & name, const Volume & volume) const
  {
    WriteImage(m_Scratch / name, m_Head.grid, volume);
  }

  void
  SetUp() override
  {
    Save("t1.nii", m_Head.t1);
    Save("truth.nii", m_Head.truth);
    Save("swapped.nii",
         Paint(m_Head.grid, [&](const Index & at) { return std::fmod(4 - ValueAt(m_Head.truth, at), 4); }));
  }

  Phantom m_Head = Head(1, 32);
};

TEST_F(Mistakes, AColumnOfLabelsUnderAnotherName)
{
  m_Scratch.Write("cohort.csv", "id,image,Ground truth,age\na,t1.nii,truth.nii,40\n");
  EXPECT_THAT(Run({ "train", "cohort.csv", "-o", "m.json" }, 1), HasSubstr("\"Ground truth\" are not used"));
  EXPECT_THAT(Run({ "train", "cohort.csv", "-o", "m.json", "--method", "mixture" }),
              HasSubstr("\"Ground truth\" are not used"));
  EXPECT_THAT(Run({ "batch", "cohort.csv", "-o", "out/" }), HasSubstr("\"Ground truth\" are not used"));
  EXPECT_THAT(Run({ "train", "out/", "-o", "m.json" }, 2), HasSubstr("needs a table"));
}

TEST_F(Mistakes, OneSubjectWithSwappedLabels)
{
  m_Scratch.Write(
    "cohort.csv",
    "id,image,labels\na,t1.nii,truth.nii\nb,t1.nii,truth.nii\nc,t1.nii,swapped.nii\nd,t1.nii,truth.nii\n");
  for (const char * method : { "auto", "knn" })
  {
    const std::string said = Run({ "train", "cohort.csv", "-o", "m.json", "--method", method });
    EXPECT_THAT(said, HasSubstr("c: the other subjects predict only"));
    EXPECT_THAT(said, Not(HasSubstr("a: the other subjects")));
  }
}

TEST_F(Mistakes, AModelOnAnotherContrast)
{
  Save("t2.nii", m_Head.t2);
  EXPECT_THAT(Run({ "segment", "t1.nii", "--training", "truth.nii", "-o", "l.nii", "--save-model", "m.json" }),
              HasSubstr("Dice on held-out"));
  EXPECT_THAT(Run({ "segment", "t2.nii", "--model", "m.json", "-o", "l.nii" }, 1), HasSubstr("--adapt"));
  EXPECT_THAT(Run({ "segment", "t2.nii", "--model", "m.json", "-o", "l.nii", "--adapt", "on" }),
              Not(HasSubstr("Dice on held-out")));
  EXPECT_THAT(Run({ "segment", "t2.nii", "-o", "l.nii", "--adapt", "on" }, 2), HasSubstr("--model"));
}

TEST_F(Mistakes, AnUnstrippedHead)
{
  Save("head.nii", MakePhantom({ { 32, 32, 32 }, 0.03, 0.1, 0, true }).t1);
  EXPECT_THAT(Run({ "segment", "head.nii", "-o", "l.nii" }), HasSubstr("more than a brain"));
  EXPECT_THAT(Run({ "segment", "t1.nii", "-o", "l.nii" }), Not(HasSubstr("more than a brain")));
}

TEST_F(Mistakes, AMaskThatLostItsOrigin)
{
  Grid lost = m_Head.grid;
  lost.origin = {};
  WriteImage(m_Scratch / "mask.nii", lost, m_Head.mask);
  EXPECT_THAT(Run({ "segment", "t1.nii", "--mask", "mask.nii", "-o", "l.nii" }, 1), HasSubstr("origin and axes"));
}

TEST_F(Mistakes, AReferenceWithOtherNumbers)
{
  EXPECT_THAT(Run({ "evaluate", "swapped.nii", "truth.nii" }), HasSubstr("Label 3 matches the reference's 1"));
  EXPECT_THAT(Run({ "evaluate", "truth.nii", "truth.nii" }), Not(HasSubstr("matches")));
}

TEST_F(Mistakes, LabelsAndTwoContrastsInOneFolder)
{
  Save("in/p_T1.nii", m_Head.t1);
  Save("in/p_T2.nii", m_Head.t2);
  Save("in/p_manual.nii", m_Head.truth);
  const std::string said = Run({ "batch", "in/", "-o", "out/", "--dry-run" });
  EXPECT_THAT(said, HasSubstr("Skipped p_manual.nii"));
  EXPECT_THAT(said, HasSubstr("several kinds (T1w, T2w)"));
}

TEST_F(Mistakes, ASoftBrush)
{
  const Grid grid = PlainGrid({ 64, 64, 1 }, 2);
  const auto dab = [&](const std::string & name, double hardness) {
    WriteImage(m_Scratch / name, grid, MakeVolume(grid, { Scalar::UInt8 }, [=](const Index & at, int) {
                 const double depth = 9 - std::hypot(at[0] % 32 - 16, at[1] - 30);
                 return (at[0] < 32 ? 100 : 200) * std::clamp(hardness * depth, 0.0, 1.0);
               }));
  };
  dab("soft.png", 0.25);
  dab("hard.png", 1e9);
  WriteImage(m_Scratch / "tile.png", grid, Pattern(grid, { Scalar::UInt8 }));
  EXPECT_THAT(Run({ "segment", "tile.png", "--training", "soft.png", "--method", "bayes", "-o", "l.png" }, 1),
              HasSubstr("hard brush"));
  EXPECT_THAT(Run({ "segment", "tile.png", "--training", "hard.png", "--method", "bayes", "-o", "l.png" }),
              HasSubstr("gives no pixel size"));
}

TEST_F(Mistakes, TheSlicesInPlaceOfTheirFolder)
{
  DicomScanner().Write(m_Scratch, "ct/", { 0, 2, 4 });
  Run({ "segment", "ct/", "--method", "kmeans", "-o", "folder.mha" });
  Run({ "segment", "ct/3.dcm", "ct/1.dcm", "ct/2.dcm", "--method", "kmeans", "-o", "files.mha" });
  EXPECT_EQ(m_Scratch.Read("files.mha"), m_Scratch.Read("folder.mha"));
  m_Scratch.Write("t2.vtk", "# vtk DataFile");
  Run({ "segment", "ct/1.dcm", "ct/2.dcm", "t2.vtk", "-o", "files.mha" }, 1);
}

TEST_F(Mistakes, APatientsNameInThePath)
{
  DicomScanner().Write(m_Scratch, "MustermannErika_40711/secretary/", { 0, 2, 4 }, [](DicomSet & slice, int) {
    slice.Set(0x00100010, "PN", "MUSTERMANN^ERIKA^SECRET").Set(0x00100020, "LO", "40711");
  });
  Run({ "segment", "MustermannErika_40711/secretary/", "--method", "kmeans", "-o", "erika.nii", "--report", "r.html" });
  const std::string page = m_Scratch.Read("r.html");
  EXPECT_TRUE(testing::Value(page, HasSubstr("/IdId_Id/secretary/ --method kmeans")));
  EXPECT_FALSE(testing::Value(LowerCase(page), testing::ContainsRegex("mustermann|erika\\.|_40711")));
}
} // namespace
} // namespace voxclass
