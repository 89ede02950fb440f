#include "batch/CohortCases.h"
#include "batch/Names.h"
#include "batch/Record.h"
#include "batch/SkipRules.h"
#include "batch/Workers.h"
#include "tables/Text.h"
#include "voxclass/Error.h"

#include <gmock/gmock.h>
#include <unistd.h>

#include <csignal>
#include <random>

using namespace voxclass;
using namespace voxclass::batch;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

TEST(Workers, ATaskThatDiesCostsOnlyItself)
{
  const auto task = [](std::size_t index, int) {
    if (index == 1)
    {
      std::raise(SIGTERM);
    }
    if (index == 3)
    {
      throw Error("Refused.");
    }
    if (index == 4)
    {
      _exit(3);
    }
    if (index == 6)
    {
      pause();
    }
    return std::string(index * 100000, 'x');
  };
  std::map<std::size_t, TaskEnd> ends;
  RunInWorkers(40, { 3, 3, 2 }, task, [&](std::size_t index, const TaskEnd & end) {
    EXPECT_TRUE(ends.emplace(index, end).second);
  });
  ASSERT_EQ(ends.size(), 40);
  const std::map<std::size_t, std::string> causes{
    { 1, "crashed" }, { 3, "Refused." }, { 4, "status 3" }, { 6, "--timeout" }
  };
  for (const auto & [index, end] : ends)
  {
    ASSERT_EQ(end.failed, causes.count(index) > 0) << index;
    if (end.failed)
    {
      EXPECT_THAT(end.text, HasSubstr(causes.at(index)));
    }
    else
    {
      EXPECT_EQ(end.text.size(), index * 100000);
    }
  }
}

TEST(Workers, ProcessesAreReusedAndTheLastTasksGetTheIdleThreads)
{
  std::set<std::string> processes;
  RunInWorkers(
    20,
    { 4, 4, 0 },
    [](std::size_t, int) { return Text(getpid()); },
    [&](std::size_t, const TaskEnd & end) { processes.insert(end.text); });
  EXPECT_EQ(processes.size(), 4);
  Notes threads(6);
  RunInWorkers(
    6,
    { 4, 4, 0 },
    [](std::size_t, int given) { return Text(given); },
    [&](std::size_t index, const TaskEnd & end) { threads[index] = end.text; });
  EXPECT_THAT(threads, ElementsAre("1", "1", "1", "2", "2", "4"));
}

TEST(Names, OrdinaryOnesStayAsTheyAre)
{
  for (const char * name : { "sub-01/anat/sub-01_T1w", "José 1", "1.2.840", "007" })
  {
    EXPECT_EQ(SafeName(name), name);
  }
}

TEST(Names, AnyTextGivesDistinctNamesInsideTheFolder)
{
  const std::vector<std::string> pieces{ "..", ".",  "/",    "\\", "a",
                                         "A",  "~2", "=",    "-",  " ",
                                         "\n", "é",  "\xE9", "C:", std::string(199, 'x') };
  std::mt19937 random(1);
  std::vector<Case> cases(5000);
  for (Case & item : cases)
  {
    for (int count = random() % 6; count > 0; --count)
    {
      item.name += pieces[random() % pieces.size()];
    }
  }
  SettleNames(cases);
  std::set<std::string> names;
  for (const Case & item : cases)
  {
    ASSERT_TRUE(names.insert(LowerCase(item.name)).second) << item.name;
    ASSERT_TRUE(IsUtf8(item.name)) << item.name;
    for (const std::string part : std::filesystem::path(item.name))
    {
      ASSERT_THAT(part, testing::MatchesRegex("[^-=./ \n:][^\n:]*"));
      ASSERT_LT(part.size(), 210);
    }
  }
}

TEST(Names, PatternsMatchWholePartsOfAPath)
{
  const std::string path = "sub-01/anat/sub-01_T1w.nii.gz";
  for (const char * pattern :
       { "*T1w*", "sub-01", "sub-01/", "./sub-0[12]/anat", "anat/*.gz", "**/sub-01/**", "sub-*_T1w.nii.gz" })
  {
    EXPECT_TRUE(Matches(pattern, path)) << pattern;
  }
  for (const char * pattern : { "sub-0", "T1w", "*t1w*", "func/*" })
  {
    EXPECT_FALSE(Matches(pattern, path)) << pattern;
  }
}

TEST(SkipRules, KnowMasksByWholeWords)
{
  for (const char * name : { "mask.nii",
                             "t1_brain_mask.nii.gz",
                             "T1BrainMask2.nrrd",
                             "a.seg.nrrd",
                             "IBSR_01_seg.nii",
                             "p1_gt.nii",
                             "sub-01_desc-brain_mask.nii",
                             "sub-01_dseg.nii",
                             "func/sub-01_sbref.nii" })
  {
    EXPECT_NE(ImageSkipReason(name), "") << name;
  }
  for (const char * name : { "t1_masked.nii",
                             "segovia.nii",
                             "damask.nii",
                             "GT.nii",
                             "sub-mask_T1w.nii",
                             "sub-01_acq-seg_T1w.nii",
                             "perf/p1.nii" })
  {
    EXPECT_EQ(ImageSkipReason(name), "") << name;
  }
}

TEST(SegmentNumbers, OneNameIsOneNumber)
{
  SegmentNumbers numbers;
  EXPECT_THAT(numbers.Renumber({ { 1, "Tumour" }, { 2, "Brain" } }), ElementsAre());
  EXPECT_THAT(numbers.Renumber({ { 1, "brain" }, { 2, "tumour " } }), ElementsAre(Pair(1, 2), Pair(2, 1)));
  EXPECT_THAT(numbers.Renumber({ { 1, "Oedema" }, { 2, "Brain" }, { 3, "Bone" } }), ElementsAre(Pair(1, 4)));
  EXPECT_THAT(numbers.Renumber({ { 1, "Bone" }, { 2, "Bone" } }), ElementsAre(Pair(1, 3), Pair(2, 5)));
}

TEST(Record, CutAnywhereIsPending)
{
  Record record;
  record.status = Status::Done;
  record.classes = { { 300, "Grey \"matter\"", std::int64_t{ 1 } << 40, 0.1 + 0.2 } };
  record.files = { "a_labels.nii.gz" };
  const std::string text = record.ToJSON();
  EXPECT_EQ(Record::FromJSON(text).ToJSON(), text);
  for (std::size_t length = 0; length < text.size(); ++length)
  {
    ASSERT_EQ(Record::FromJSON(text.substr(0, length)).status, Status::Pending);
  }
}
