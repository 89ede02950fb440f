#include "tables/ColourTable.h"
#include "support/Matchers.h"
#include "support/RealData.h"

using namespace voxclass;
using Colour = std::array<double, 3>;

TEST(ColourTable, EveryLayoutGivesTheSameStyle)
{
  for (const char * text : { "# Color table\n300 Grey_matter 255 0 51 255\n",
                             "My colours\r\n\r\n 300\tGrey matter\t255 0 51 255 # cortex\r\n",
                             "LabelValue,Name,Color_R,Color_G,Color_B,Color_A\n300,Grey matter,255,0,51,255\n",
                             "Colours;\nname;color_b;color_g;color_r;label value\n;;\n\"Grey matter\";51;0;255;300\n" })
  {
    const auto styles = ParseColourTable(text, "table");
    ASSERT_EQ(styles.size(), 1) << text;
    EXPECT_EQ(styles.at(300).name, "Grey matter");
    EXPECT_EQ(styles.at(300).colour, (Colour{ 1, 0, 0.2 }));
  }
  EXPECT_FALSE(ParseColourTable("LabelValue,Name\n1,Bone", "table").at(1).colour);
}

TEST(ColourTable, RefusalsNameTheCause)
{
  for (const auto & refusal :
       std::vector<std::pair<std::string, std::string>>{ { "# nothing\n", "lists no colours" },
                                                         { "1 a 1 2 3 4\n2 b 1 2\n", "line 2 is not" },
                                                         { "1 a 1 256 3 4", "\"256\"" },
                                                         { "1.5 a 1 2 3 4", "\"1.5\"" },
                                                         { "1 a 1 2 3 4\n1 b 1 2 3 4", "twice" },
                                                         { "1 \xE9 1 2 3 4", "UTF-8" },
                                                         { "LabelValue,Name\n#REF!,a\n2,b", "\"#REF!\"" },
                                                         { "LabelValue,Name\n1,a,b", "more cells" } })
  {
    EXPECT_THAT([&] { ParseColourTable(refusal.first, "a"); }, Refuses(refusal.second));
  }
}

TEST(ColourTable, ReadsSlicersOwnFiles)
{
  SKIP_WITHOUT_DATA("slicer/slicer_repo/ColorTest.csv");
  const auto read = [](const std::string & name) { return ReadColourTable(RealData("slicer/slicer_repo/" + name)); };
  EXPECT_EQ(read("ColorTest.csv").at(5).colour, read("ColorTest.ctbl").at(1).colour);
  EXPECT_EQ(read("ColorTestWithTerminology.csv").size(), 4);
  EXPECT_EQ(read("Slicer3_2010_Brain_Labels.txt").at(10).name, "White matter");
}
