#include "Refusal.h"
#include "support/RealData.h"
#include "support/Scratch.h"
#include "tables/ColourTable.h"
#include "tables/Landmarks.h"

using namespace voxclass;
using testing::ElementsAre;

namespace
{
using Refusals = std::vector<std::pair<std::string, std::string>>;
using Colour = std::array<double, 3>;

const std::string version = "# Markups fiducial file version = 5.6\n";

std::string
Markups(const std::string & fields, const std::string & points)
{
  return Text(R"({"markups":[{"type":"Fiducial",)", fields, R"("controlPoints":[)", points, "]}]}");
}
} // namespace

TEST(Landmarks, EveryLayoutGivesTheSamePointInLps)
{
  const Scratch scratch;
  for (const auto & [name, text] : Refusals{
         { "a.mrk.json", Markups("", R"({"position":[1.5,-2,3]})") },
         { "b.MRK.JSON",
           Markups(R"("coordinateSystem":"RAS",)", R"({"position":[-1.5,2,3]},{"positionStatus":"undefined"})") },
         { "c.json", Markups(R"("coordinateUnits":["um","UCUM","micrometer"],)", R"({"position":[1500,-2000,3000]})") },
         { "d.fcsv",
           version +
             "# CoordinateSystem = LPS\n1,1.5,-2,3,0,0,0,1,1,1,0,\"a, b\",,,2,0\n2,0,0,0,0,0,0,1,1,1,0,c,,,0,0" },
         { "e.fcsv", version + "# CoordinateSystem = 1\r\n\r\n1,1.5,-2,3\r\n" },
         { "f.fcsv", version + "# CoordinateSystem = RAS\n1,-1.5,2,3\n" },
         { "g.fcsv", version + "# CoordinateSystem = 0;;;\n# columns = id;x;y;z\n1;-1,5;2;3\n" },
         { "h.FCSV", "# Fiducial List file a.fcsv\n# columns = label,x,y,z,sel,vis\np,-1.5,2,3,1,1\n" } })
  {
    EXPECT_THAT(ReadLandmarks(scratch.Write(name, text)), ElementsAre(Point{ 1.5, -2, 3 })) << name;
  }
}

TEST(Landmarks, RefusalsNameTheCause)
{
  for (const auto & refusal : Refusals{ { "{}", "markups" },
                                        { Markups("", R"({"position":[1,2]})"), "three coordinates" },
                                        { Markups("", R"({"position":[1,2,"3"]})"), "must be number" },
                                        { Markups(R"("coordinateSystem":"IJK",)", ""), "\"IJK\"" },
                                        { Markups(R"("coordinateUnits":"cm",)", ""), "\"cm\"" },
                                        { std::string(100000, '['), "nested" } })
  {
    EXPECT_THAT([&] { ParseMarkups(refusal.first, "a"); }, IsRefusedWith(refusal.second));
  }
  for (const auto & refusal : Refusals{ { "", "empty" },
                                        { version + "1,1,2,3", "LPS or RAS" },
                                        { version + "# CoordinateSystem = 2\n1,1,2,3", "\"2\"" },
                                        { "# columns = id,x,y\n1,1,2", "no column z" },
                                        { "\np,1,nan,3", "line 2: y is \"nan\"" } })
  {
    EXPECT_THAT([&] { ParseFiducials(refusal.first, "a"); }, IsRefusedWith(refusal.second));
  }
  EXPECT_THAT([] { ReadLandmarks("points.txt"); }, IsRefusedWith(".fcsv"));
}

TEST(Landmarks, SlicersOldAndNewFilesOfOneListAgree)
{
  SKIP_WITHOUT_DATA("slicer/slicer_repo/slicer3.fcsv");
  const auto points = ReadLandmarks(RealData("slicer/slicer_repo/slicer3.fcsv"));
  EXPECT_EQ(points.size(), 56);
  EXPECT_EQ(points, ReadLandmarks(RealData("slicer/slicer_repo/midsag.mrk.json")));
  EXPECT_EQ(ReadLandmarks(RealData("slicer/slicer_repo/ACPC.mrk.json")).size(), 2);
  EXPECT_LT(ReadLandmarks(RealData("slicer/slicer_repo/L1.fcsv")).at(0)[0], 0) << "The file is RAS, with x above 0.";
}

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
  for (const auto & refusal : Refusals{ { "# nothing\n", "lists no colours" },
                                        { "1 a 1 2 3 4\n2 b 1 2\n", "line 2 is not" },
                                        { "1 a 1 256 3 4", "\"256\"" },
                                        { "1.5 a 1 2 3 4", "\"1.5\"" },
                                        { "1 a 1 2 3 4\n1 b 1 2 3 4", "twice" },
                                        { "1 \xE9 1 2 3 4", "UTF-8" },
                                        { "LabelValue,Name\n#REF!,a\n2,b", "\"#REF!\"" },
                                        { "LabelValue,Name\n1,a,b", "more cells" } })
  {
    EXPECT_THAT([&] { ParseColourTable(refusal.first, "a"); }, IsRefusedWith(refusal.second));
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
