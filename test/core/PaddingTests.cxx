#include "Subjects.h"
#include "voxclass/Padding.h"

#include <random>

using namespace subjects;

TEST(Padding, MatchesItsDefinitionOnRandomImages)
{
  for (unsigned seed = 0; seed < 8; ++seed)
  {
    voxclass::Subject subject;
    const voxclass::Box extent = subject.grid.extent = { { -3, 2, 0 }, { 30, 42, seed % 2 == 0 ? 1 : 25 } };
    const auto voxelAt = [&](std::int64_t i) { return voxclass::Index{ i % 33 - 3, i / 33 % 40 + 2, i / (33 * 40) }; };
    std::mt19937 random(seed);
    std::vector<short> values(2 * extent.Count(), -4);
    for (std::size_t i = 0; i < values.size(); ++i)
    {
      values[i] = random() % 20 == 0 && i / 2 % 33 % 32 != 0 ? 7 : -4;
    }
    subject.images = { ImageOf(extent, values) };
    const auto padding = voxclass::FindPadding(subject, 0, {});
    ASSERT_THAT(padding.values, testing::ElementsAre(-4, -4));
    const auto mask = padding.mask->Load(extent);
    std::int64_t padded = 0;
    for (std::int64_t i = 0; i < extent.Count(); ++i)
    {
      bool reachesBorder = false;
      for (int way = 0; way < (extent.Size(2) > 1 ? 6 : 4); ++way)
      {
        auto voxel = voxelAt(i);
        const auto inside = [&] {
          return voxel[way / 2] >= extent.begin[way / 2] && voxel[way / 2] < extent.end[way / 2];
        };
        while (inside() && values[2 * extent.Offset(voxel)] == -4 && values[2 * extent.Offset(voxel) + 1] == -4)
        {
          voxel[way / 2] += way % 2 * 2 - 1;
        }
        reachesBorder = reachesBorder || !inside();
      }
      ASSERT_EQ(*mask.At<std::uint8_t>(voxelAt(i)) == 0, reachesBorder);
      padded += reachesBorder ? 1 : 0;
    }
    EXPECT_EQ(padding.voxels, padded);
  }
}

TEST(Padding, StaysInWhereATrainingClassLiesAndNeedsCommonCorners)
{
  const std::vector<float> values{ 0, 0, 5, 0, 9, 0 };
  EXPECT_EQ(voxclass::FindPadding(Packed(values, 1, { 0, 0, 1, 2, 2, 0 }), 0, {}).voxels, 3);
  const auto painted = voxclass::FindPadding(Packed(values, 1, { 3, 3, 1, 3, 2, 0 }), 0, {});
  EXPECT_FALSE(painted.mask);
  EXPECT_EQ(painted.keptForClass, 3);
  EXPECT_FALSE(voxclass::FindPadding(Packed({ 0, 0, 5, 1 }, 1), 0, {}).mask);
}
