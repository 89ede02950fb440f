#include "tables/Cohort.h"
#include "support/Matchers.h"
#include "support/Scratch.h"

using namespace voxclass;
using testing::ElementsAre;
using testing::HasSubstr;

namespace
{
std::vector<std::string>
Flatten(const std::vector<CohortRow> & rows)
{
  std::vector<std::string> lines;
  for (const CohortRow & row : rows)
  {
    std::string line = row.id;
    for (const std::string & image : row.images)
    {
      line += '|' + image;
    }
    lines.push_back(Text(line, '|', row.labels, '|', row.mask, '|', row.fault));
  }
  return lines;
}
} // namespace

TEST(Cohort, ReadsTheSameHoweverItWasSaved)
{
  const Scratch scratch;
  const std::string folder = scratch / "";
  for (const char * text :
       { "id,image,image2,labels\nJosé 1,é 1/t1.nii,/t2.nii,l.nrrd\ns2,\"b,c.nii\",d.nii,\n",
         "\xEF\xBB\xBFID;Image;Image 2;Labels\r\nJosé 1;é 1\\t1.nii;/t2.nii;l.nrrd\r\ns2;b,c.nii;d.nii;\r\n",
         "Study \"A, image list;;;\n;;;\nid;image;image_2;label;;\n\nJosé 1;é "
         "1/t1.nii;/t2.nii;l.nrrd;;\n;;;\ns2;b,c.nii;d.nii",
         "Image\n\nage\tIMAGE2\tlabels\timage1\tSubject\r31\t/t2.nii\tl.nrrd\té 1/t1.nii\tJosé "
         "1\r40\td.nii\tNA\tb,c.nii\ts2\r",
         "sep=;\n\"id\" ; \"image\";image2;labels\n José 1\xC2\xA0; \"é 1/t1.nii\" ;/t2.nii;l.nrrd\n# "
         "later\nid;image;image2;labels\ns2;b,c.nii;d.nii;-\n" })
  {
    EXPECT_THAT(Flatten(ReadCohort(scratch.Write("cohort.csv", text))),
                ElementsAre(Text("José 1|", folder, "é 1/t1.nii|/t2.nii|", folder, "l.nrrd||"),
                            Text("s2|", folder, "b,c.nii|", folder, "d.nii|||")))
      << text;
  }
}

TEST(Cohort, OneColumnIsNeverSplit)
{
  EXPECT_THAT(Flatten(ParseCohort("image\na,b;c.nii\n", "cohort.csv")), ElementsAre("|a,b;c.nii|||"));
}

TEST(Cohort, AMaskMayBeAWord)
{
  EXPECT_THAT(Flatten(ParseCohort("image,mask\na,None\nb,AUTO\nc,m.nii", "d/c.csv")),
              ElementsAre("|d/a||none|", "|d/b||auto|", "|d/c||d/m.nii|"));
}

TEST(Cohort, ABadRowSpoilsOnlyItself)
{
  const auto rows = ParseCohort("id,image,image2\na,,t2.nii\nb,1,2,3\n\"c\nd\",1,2\ne,1,2\n", "c.csv");
  ASSERT_EQ(rows.size(), 4);
  EXPECT_THAT(rows[0].fault, HasSubstr("line 2 has nothing in the column \"image\""));
  EXPECT_THAT(rows[1].fault, HasSubstr("line 3 has more cells"));
  EXPECT_THAT(rows[2].fault, HasSubstr("line 4 has a line break"));
  EXPECT_EQ(rows[3].fault, "");
  EXPECT_EQ(rows[3].line, 6);
}

TEST(Cohort, RefusalsNameTheCause)
{
  const Scratch scratch;
  for (const auto & [text, cause] :
       std::vector<std::pair<std::string, std::string>>{ { "", "no column named image" },
                                                         { "id,path\na,b\n", "no column named image" },
                                                         { "id,image\n,\n", "no rows" },
                                                         { "image,Image\na,b\n", "\"Image\" stands twice" },
                                                         { "id,image\na,\"b\nc,d\n", "line 2: a quotation mark" },
                                                         { "id,image\nJos\xE9,b\n", "line 2 is not UTF-8" },
                                                         { std::string("\xFF\xFEi\0d\0", 6), "UTF-16" },
                                                         { "id,image\n" + std::string(20000, ','), "columns" } })
  {
    const std::string path = scratch.Write("cohort.csv", text);
    EXPECT_THAT([&] { ReadCohort(path); }, Refuses(cause));
  }
  EXPECT_THAT([&] { ReadCohort(scratch / "none.csv"); }, Refuses("No such file"));
  EXPECT_THAT([&] { ReadCohort(scratch.Folder()); }, Refuses("Cannot read"));
  std::filesystem::resize_file(scratch / "cohort.csv", 65 << 20);
  EXPECT_THAT([&] { ReadCohort(scratch / "cohort.csv"); }, Refuses("64 MiB"));
}
