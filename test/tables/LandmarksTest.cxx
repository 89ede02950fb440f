#include "support/Matchers.h"
#include "support/RealData.h"
#include "support/Scratch.h"
#include "tables/Landmarks.h"

using namespace voxclass;
using testing::ElementsAre;

namespace
{
using TextPairs = std::vector<std::pair<std::string, std::string>>;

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
  for (const auto & [name, text] : TextPairs{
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
  for (const auto & refusal : TextPairs{ { "{}", "markups" },
                                         { Markups("", R"({"position":[1,2]})"), "three coordinates" },
                                         { Markups("", R"({"position":[1,2,"3"]})"), "must be number" },
                                         { Markups(R"("coordinateSystem":"IJK",)", ""), "\"IJK\"" },
                                         { Markups(R"("coordinateUnits":"cm",)", ""), "\"cm\"" },
                                         { std::string(100000, '['), "nested" } })
  {
    EXPECT_THAT([&] { ParseMarkups(refusal.first, "a"); }, Refuses(refusal.second));
  }
  for (const auto & refusal : TextPairs{ { "", "empty" },
                                         { version + "1,1,2,3", "LPS or RAS" },
                                         { version + "# CoordinateSystem = 2\n1,1,2,3", "\"2\"" },
                                         { "# columns = id,x,y\n1,1,2", "no column z" },
                                         { "\np,1,nan,3", "line 2: y is \"nan\"" } })
  {
    EXPECT_THAT([&] { ParseFiducials(refusal.first, "a"); }, Refuses(refusal.second));
  }
  EXPECT_THAT([] { ReadLandmarks("points.txt"); }, Refuses(".fcsv"));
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
