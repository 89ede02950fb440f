#include "Study.h"
#include "support/WriteImage.h"
#include "voxclass/Evaluation.h"
#include "voxclass/Model.h"

using namespace voxclass;
using testing::ElementsAre;
using testing::HasSubstr;

namespace
{
class Training : public Study
{
protected:
  /** Subjects s1 to s3 with labels, whose segments s2 has in the opposite order. */
  void
  SetUp() override
  {
    std::string cohort = "id,image,labels\n";
    for (int seed = 1; seed <= 3; ++seed)
    {
      const Phantom head = Head(seed, 32);
      WriteImage(m_Scratch / Text('s', seed, ".nii"), head.grid, head.t1);
      WriteOptions named;
      named.segments = { { 1, { "CSF", {} } }, { 2, { "Grey", {} } }, { 3, { "White", {} } } };
      if (seed == 2)
      {
        std::swap(named.segments->at(1), named.segments->at(3));
        auto * const labels = head.truth.At<std::uint8_t>({});
        std::transform(labels, labels + head.grid.extent.Count(), labels, [](int label) { return (4 - label) % 4; });
      }
      WriteImage(m_Scratch / Text('s', seed, ".seg.nrrd"), head.grid, head.truth, named);
      cohort += Text('s', seed, ",s", seed, ".nii,s", seed, ".seg.nrrd\n");
    }
    m_Scratch.Write("cohort.csv", cohort);
  }

  Outcome
  Run(const std::string & command, const std::string & input, const std::string & output, const Words & options) const
  {
    return Voxclass(Words{ command, m_Scratch / input, "-o", m_Scratch / output } + options);
  }

  double
  Dice(const std::string & labels, int seed) const
  {
    const Phantom head = Head(seed, 32);
    return EvaluateOverlap(OpenLabels(m_Scratch / labels).Load(), head.truth, head.grid).MeanDice();
  }
};
} // namespace

TEST_F(Training, AModelOfACohortLabelsANewSubject)
{
  const Outcome trained = Run("train", "cohort.csv", "model.json", {});
  ASSERT_EQ(trained.status, 0) << trained.err;
  EXPECT_THAT(
    trained.out,
    testing::AllOf(HasSubstr("Dice"), HasSubstr("White"), HasSubstr("s2: the segment \"CSF\" counts as label 1")));

  const Phantom head = Head(9, 32);
  WriteImage(m_Scratch / "new/a.nii", head.grid, head.t1);
  const Words model{ "--model", m_Scratch / "model.json" };
  ASSERT_EQ(Run("batch", "new", "out", model).status, 0);
  EXPECT_THAT(Columns({ "label", "name" }), ElementsAre("1 CSF", "2 Grey", "3 White"));
  EXPECT_GT(Dice("out/a_labels.nii.gz", 9), 0.85);

  EXPECT_THAT(Run("batch", "new", "out", model).out, HasSubstr("0 segmented"));
  const Outcome again = Run("train", "cohort.csv", "model.json", { "--method", "bayes", "--json" });
  EXPECT_GT(nlohmann::json::parse(again.out).at("classes").at(2).at("estimated_dice"), 0.8);
  EXPECT_THAT(Run("batch", "new", "out", model).out, HasSubstr("1 segmented"));
  EXPECT_EQ(Run("batch", "cohort.csv", "again", model).status, 0)
    << "With a model, the column labels is not for training.";
}

TEST_F(Training, ScansThatLearnFromTheirOwnSegmentsAgreeOnNumbers)
{
  m_Scratch.Write("cohort.csv", m_Scratch.Read("cohort.csv") + "bare,s1.nii\n");
  EXPECT_EQ(Run("batch", "cohort.csv", "out", { "--method", "bayes" }).status, 1);
  EXPECT_THAT(Columns({ "case", "status" }), ElementsAre("s1 done", "s2 done", "s3 done", "bare failed"));
  EXPECT_GT(Dice("out/s2_labels.nii.gz", 2), 0.85);
}

TEST_F(Training, FaultsOfTheTableAreRefusedBeforeTheWork)
{
  const std::string cohort = m_Scratch.Read("cohort.csv");
  for (const auto & [row, cause] :
       std::map<std::string, std::string>{ { "s4,s1.nii\n", "s4 has no labels" },
                                           { "s4,gone.nii,s1.seg.nrrd\n", "gone.nii of s4" },
                                           { "s4,,s1.seg.nrrd\n", "line 5" } })
  {
    m_Scratch.Write("bad.csv", cohort + row);
    const Outcome run = Run("train", "bad.csv", "model.json", {});
    EXPECT_EQ(run.status, 1);
    EXPECT_THAT(run.err, HasSubstr(cause));
  }
  EXPECT_FALSE(Exists("model.json"));
  for (const char * input : { "cohort.csv", "s3.nii" })
  {
    EXPECT_THAT(Run("train", "cohort.csv", input, {}).err, HasSubstr("is an input"));
  }
}
