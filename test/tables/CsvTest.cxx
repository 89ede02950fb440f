#include "Refusal.h"
#include "support/Scratch.h"
#include "tables/Cohort.h"
#include "tables/CsvReader.h"
#include "tables/CsvWriter.h"
#include "tables/Text.h"

#include <cstring>
#include <random>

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

std::string
RandomText(std::mt19937 & random, std::string_view letters)
{
  std::string text(random() % 8, ' ');
  std::generate(text.begin(), text.end(), [&] { return letters[random() % letters.size()]; });
  return text;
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
    EXPECT_THAT([&] { ReadCohort(path); }, IsRefusedWith(cause));
  }
  EXPECT_THAT([&] { ReadCohort(scratch / "none.csv"); }, IsRefusedWith("No such file"));
  EXPECT_THAT([&] { ReadCohort(scratch.Folder()); }, IsRefusedWith("Cannot read"));
  std::filesystem::resize_file(scratch / "cohort.csv", 65 << 20);
  EXPECT_THAT([&] { ReadCohort(scratch / "cohort.csv"); }, IsRefusedWith("64 MiB"));
}

TEST(CsvWriter, WritesNumbersAsNumbersAndTextAsText)
{
  CsvWriter csv;
  (csv << "=SUM(A1)" << -3 << -0.25 << std::numeric_limits<double>::infinity() << "a, \"b\"" << "-x" << "").EndRow();
  EXPECT_EQ(csv.GetText(), "'=SUM(A1),-3,-0.25,,\"a, \"\"b\"\"\",'-x,\n");
}

TEST(CsvWriter, HarmlessTextSurvivesARoundTrip)
{
  std::mt19937 random(1);
  for (int round = 0; round < 2000; ++round)
  {
    const char separator = ",;\t"[round % 3];
    const std::vector<std::string> cells{ 'a' + RandomText(random, "b\",;\t\r\n ") + 'z',
                                          RandomText(random, "\","),
                                          "end" };
    CsvWriter csv(separator);
    (csv << cells[0] << cells[1] << cells[2]).EndRow();
    CsvReader reader(csv.GetText(), separator, "text");
    ASSERT_EQ(reader.Next()->cells, cells);
    ASSERT_FALSE(reader.Next());
  }
}

TEST(CsvWriter, NoCellStartsAFormulaUnderAnySeparator)
{
  std::mt19937 random(2);
  for (int round = 0; round < 5000; ++round)
  {
    CsvWriter csv;
    csv << RandomText(random, "a=+-@\",;\t\r\n") << RandomText(random, "a=+-@\",;\t\r\n");
    // Wherever any spreadsheet might start a cell, with or without its quotes.
    char before = ',';
    for (const char c : csv.GetText())
    {
      ASSERT_FALSE(std::strchr(",;\t\r\n", before) && std::strchr("=+-@", c)) << csv.GetText();
      before = c == '"' ? before : c;
    }
  }
}

TEST(Text, NumbersAreWholeCellsAndFinite)
{
  EXPECT_EQ(ToNumber("+1,5"), 1.5);
  EXPECT_EQ(ToNumber("-2e1"), -20);
  for (const char * text : { "", "nan", "inf", "1e999", "1 mm", "1,000.5", "0x10" })
  {
    EXPECT_FALSE(ToNumber(text)) << text;
  }
}
