#include "batch/CohortCases.h"
#include "batch/Names.h"
#include "batch/SkipRules.h"
#include "tables/Text.h"

#include <gmock/gmock.h>

#include <filesystem>
#include <random>
#include <set>

using namespace voxclass;
using namespace voxclass::batch;
using testing::ElementsAre;
using testing::Pair;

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
