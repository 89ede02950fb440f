#include "Results.h"

#include <cstring>
#include <random>

using namespace voxclass;
using testing::HasSubstr;

namespace
{
using Vertex = std::array<float, 3>;

double
Determinant(const Vertex & a, const Vertex & b, const Vertex & c)
{
  double sum = 0;
  for (int axis = 0; axis < 3; ++axis)
  {
    sum += a[axis] * (1.0 * b[(axis + 1) % 3] * c[(axis + 2) % 3] - 1.0 * b[(axis + 2) % 3] * c[(axis + 1) % 3]);
  }
  return sum;
}

/** What the triangles of a binary STL file enclose. */
struct Solid
{
  explicit Solid(const std::string & file)
  {
    std::map<std::pair<Vertex, Vertex>, int> edges;
    for (std::size_t at = 84; at < file.size(); at += 50)
    {
      std::array<Vertex, 4> record{};
      std::memcpy(record.data(), &file[at], sizeof(record));
      const auto & [normal, a, b, c] = record;
      const double part = Determinant(a, b, c) / 6;
      volume += part;
      for (int axis = 0; axis < 3; ++axis)
      {
        centre[axis] += part * (a[axis] + b[axis] + c[axis]) / 4;
        ++edges[{ record[1 + axis], record[1 + (axis + 1) % 3] }];
      }
      facets.push_back({ a, normal });
    }
    std::transform(centre.begin(), centre.end(), centre.begin(), [&](double sum) { return sum / volume; });
    closed = !edges.empty() && std::all_of(edges.begin(), edges.end(), [&](const auto & edge) {
      const auto opposite = edges.find({ edge.first.second, edge.first.first });
      return opposite != edges.end() && opposite->second == edge.second;
    });
  }

  double volume = 0;
  Point centre{};
  bool closed = false;

  /** A corner and the stored normal. */
  std::vector<std::array<Vertex, 2>> facets;
};

class Surfaces : public testing::Test
{
protected:
  void
  SetUp() override
  {
    if (VOXCLASS_HAS_VTK == 0)
    {
      GTEST_SKIP() << "Built without VTK";
    }
  }

  Scratch m_Scratch;
};

TEST_F(Surfaces, ABallIsSmoothAndInPlaceOnObliqueAndMirroredGrids)
{
  for (const double hand : { 1, -1 })
  {
    const Grid grid{ 3,
                     { { -4, 2, 1 }, { 36, 32, 23 } },
                     { 0.8, 1, 1.5 },
                     { 40, -70, 15 },
                     { { { 0.6 * hand, -0.64, 0.48 }, { 0.8 * hand, 0.48, -0.36 }, { 0, 0.6, 0.8 } } } };
    const Point centre = grid.ToPoint({ 13, 18, 11 });
    const auto radius = [&](const auto & point) {
      return std::hypot(point[0] - centre[0], point[1] - centre[1], point[2] - centre[2]);
    };
    WriteResults(Reproducing(grid, [&](const Index & v) { return radius(PointOf(grid, v)) < 11 ? 2 : 1; }),
                 { "", "", m_Scratch.Folder(), "stl" });

    const std::string file = m_Scratch.Read("2_Class_2.stl");
    EXPECT_THAT(file.substr(0, 80), HasSubstr("SPACE=LPS"));
    const Solid ball(file), rest(m_Scratch.Read("1_Class_1.stl"));
    EXPECT_TRUE(ball.closed);
    EXPECT_TRUE(rest.closed) << "It touches the image's edge on every side.";
    EXPECT_NEAR(ball.volume + rest.volume, grid.extent.Count() * grid.VoxelVolume(), 0.002 * rest.volume);
    EXPECT_LT(radius(ball.centre), 0.05);
    double alignment = 0;
    for (const auto & [corner, normal] : ball.facets)
    {
      ASSERT_NEAR(radius(corner), 11, 0.75); // Half the longest side of a voxel.
      alignment += (normal[0] * (corner[0] - centre[0]) + normal[1] * (corner[1] - centre[1]) +
                    normal[2] * (corner[2] - centre[2])) /
                   radius(corner);
    }
    EXPECT_GT(alignment / ball.facets.size(), 0.97) << "The unsmoothed contour reaches 0.89.";
  }
}

TEST_F(Surfaces, SpecklesSheetsAndSingleVoxelsAreClosedAndKeepTheirVolume)
{
  std::mt19937 random(3);
  const Grid grid{ 3, { {}, { 14, 12, 11 } }, { 1, 2, 0.7 } };
  const Volume speckles =
    Paint(grid, [&](const Index & v) { return v == Index{ 3, 3, 3 } ? 4 : (v[2] == 8 ? 3 : random() % 3); });
  WriteResults(Reproducing(grid, [&](const Index & v) { return *speckles.At<float>(v); }),
               { "", "", m_Scratch.Folder(), "stl" });
  for (const int label : { 1, 2, 3, 4 })
  {
    const Solid solid(m_Scratch.Read(Text(label, "_Class_", label, ".stl")));
    const double volume =
      std::count(speckles.At<float>({}), speckles.At<float>({}) + grid.extent.Count(), label) * grid.VoxelVolume();
    EXPECT_TRUE(solid.closed) << label;
    EXPECT_NEAR(solid.volume, volume, 0.01 * volume) << label;
  }
}

TEST_F(Surfaces, VtpIsMarkedLpsAndNoNameLeavesTheFolder)
{
  const Grid grid{ 3, { {}, { 6, 6, 6 } } };
  WriteResults(Reproducing(grid, [](const Index & v) { return 1 + v[0] / 3; }),
               { "", "", m_Scratch / "meshes" },
               { { { 1, { "../../Lésion 1", {} } } } });
  EXPECT_THAT(m_Scratch.Files(), testing::ElementsAre("meshes/1_______Lésion_1.vtp", "meshes/2_Class_2.vtp"));
  EXPECT_THAT(
    m_Scratch.Read("meshes/2_Class_2.vtp"),
    testing::AllOf(HasSubstr("Name=\"SPACE\""), HasSubstr(std::string("LPS\0", 4)), HasSubstr("Normals=\"Normals\"")));
}

TEST_F(Surfaces, AreRefusedBeforeTheWorkIn2DAndInOtherFormats)
{
  EXPECT_THROW((ResultRequest{ "", "", "folder" }.Check(Grid{ 2, {} })), Error);
  EXPECT_THROW((ResultRequest{ "", "", "folder", "obj" }.Check(Grid{})), UsageError);
}
} // namespace
