// A batch folder that a release wrote must open in every later one. Never write this state anew: add that of a new
// format beside it.
#include "Study.h"
#include "batch/Record.h"

using namespace voxclass;
using testing::ElementsAre;
using testing::StartsWith;

namespace
{
// From `voxclass batch in -o out --method kmeans --classes auto --stats` on two copies of the T1 of
// `voxclass phantom --size 20 --seed 1` and a text file.
constexpr const char * RecordOfA = "out/.voxclass/cases/0cc175b9c0f1b6a831c399e269772661.json";
constexpr const char * RecordOfB = "out/.voxclass/cases/b3ad538d35f936f5b96f9a672613115b.json";
constexpr const char * RecordOfBad = "out/.voxclass/cases/bae60998ffe4923b131e3d6e4c19993e.json";

const std::map<std::string, std::string> StateOfFormat1{
  { "out/.voxclass/batch.json",
    R"({"format":"voxclass-batch","version":1})"
    "\n" },
  { "out/.voxclass/classes-e9e29f44f4675aeb6d9b58168c5fd84b", "2\n" },
  { "out/.voxclass/summary.lock", "" },
  { RecordOfA,
    R"({"classes":[{"label":1,"name":"Class 1","size":1033.371771187505,"voxels":1168},)"
    R"({"label":2,"name":"Class 2","size":716.6362454296909,"voxels":810}],"dimension":3,"error":"",)"
    R"("files":["a_labels.nii.gz","a_stats.csv"],"name":"a","non_finite_voxels":0,)"
    R"("notes":["6022 voxels of padding (value 0) were left out and labelled 0; --mask none keeps them."],)"
    R"("seconds":[0.000956961,0.004330776,0.006129393],"stamp":"699ddbe2036e119b097da48c0df80901","status":"done"})"
    "\n" },
  { RecordOfB,
    R"({"classes":[{"label":1,"name":"Class 1","size":1033.371771187505,"voxels":1168},)"
    R"({"label":2,"name":"Class 2","size":716.6362454296909,"voxels":810}],"dimension":3,"error":"",)"
    R"("files":["site/b_labels.nii.gz","site/b_stats.csv"],"name":"site/b","non_finite_voxels":0,)"
    R"("notes":["6022 voxels of padding (value 0) were left out and labelled 0; --mask none keeps them."],)"
    R"("seconds":[0.0009174470000000001,0.007186151,0.0015043160000000001],)"
    R"("stamp":"eec54ae7eecd9bbd5dae9049f1642d0c","status":"done"})"
    "\n" },
  { RecordOfBad,
    R"({"classes":[],"dimension":3,"error":"in/bad.nii is truncated: it ends before the data that its header )"
    R"(announces; copy or export it again.","files":[],"name":"bad","non_finite_voxels":0,"notes":[],)"
    R"("seconds":[0.0,0.0,0.0],"stamp":"944a6d8882792ecad5a3574a1ffb2f92","status":"failed"})"
    "\n" }
};

class StoredFolder : public Study
{
protected:
  StoredFolder()
  {
    for (const auto & [name, text] : StateOfFormat1)
    {
      m_Scratch.Write(name, text);
    }
    for (const std::string name :
         { "a_labels.nii.gz", "a_stats.csv", "site/b_labels.nii.gz", "site/b_stats.csv", "summary.csv", "skipped.csv" })
    {
      m_Scratch.Write("out/" + name, "old");
    }
    // A stamp holds its input's path and times, so no stored one matches and every case is done again.
    AddScans({ "in/a.nii.gz", "in/bad.nii", "in/site/b.nii.gz" });
  }
};
} // namespace

TEST_F(StoredFolder, RecordsOfFormat1ParseWhole)
{
  const batch::Record done = batch::Record::Load(m_Scratch / RecordOfA);
  EXPECT_EQ(done.name, "a");
  EXPECT_EQ(done.status, batch::Status::Done);
  EXPECT_EQ(done.stamp, "699ddbe2036e119b097da48c0df80901");
  EXPECT_THAT(done.files, ElementsAre("a_labels.nii.gz", "a_stats.csv"));
  ASSERT_EQ(done.classes.size(), 2);
  EXPECT_EQ(done.classes[1].voxels, 810);
  EXPECT_EQ(done.classes[1].size, 716.6362454296909);

  const batch::Record failed = batch::Record::Load(m_Scratch / RecordOfBad);
  EXPECT_EQ(failed.status, batch::Status::Failed);
  EXPECT_THAT(failed.error, StartsWith("in/bad.nii is truncated"));

  // Field by field, since a later release may add some.
  for (const char * name : { RecordOfA, RecordOfB, RecordOfBad })
  {
    const auto stored = nlohmann::json::parse(StateOfFormat1.at(name)).flatten();
    const auto kept = nlohmann::json::parse(batch::Record::Load(m_Scratch / name).ToJSON()).flatten();
    for (const auto & field : stored.items())
    {
      EXPECT_EQ(kept.at(field.key()), field.value()) << name << ' ' << field.key();
    }
  }
}

TEST_F(StoredFolder, ARerunOverFormat1OwnsItsOldOutputs)
{
  ASSERT_EQ(Segmented("in"), 3);
  EXPECT_THAT(Columns({ "case", "status" }), ElementsAre("a done", "bad done", "site/b done"));
  for (const std::string name : { "out/a", "out/site/b" })
  {
    EXPECT_TRUE(OpenLabels(m_Scratch / (name + "_labels.nii.gz")).grid.Matches(Head(1).grid));
    // Only the stored record tells that this file, which the rerun does not ask for, is the batch's.
    EXPECT_FALSE(Exists(name + "_stats.csv"));
    EXPECT_EQ(m_Scratch.Read(name + "_stats.csv.old"), "old");
  }
  EXPECT_EQ(Segmented("in"), 0);
}
