#include "support/Scratch.h"
#include "support/TestImages.h"

#include <random>

namespace voxclass
{
namespace
{
using testing::IsEmpty;

Image
InSpace(const Grid & grid, const Volume & volume, const std::string & name = "image")
{
  Image image;
  image.name = name;
  image.grid = grid;
  image.source = InMemory(volume);
  return image;
}

Index
NearestIndex(const Grid & grid, const Point & point)
{
  const Point at = grid.ToIndex(point);
  return { std::lround(at[0]), std::lround(at[1]), std::lround(at[2]) };
}

bool
Holds(const Grid & grid, const Index & index)
{
  return grid.extent.Contains(VoxelBox(index));
}

class Aligning : public testing::Test
{
protected:
  Scratch scratch;
  const Grid grid = ObliqueGrid({ 9, 8, 7 });
  const Image reference = InSpace(grid, Pattern(grid), "reference");
};

TEST_F(Aligning, AnyVoxelOrderAndCropIsCopiedExactlyInAnySlabs)
{
  std::mt19937 random(3);
  for (int trial = 0; trial < 60; ++trial)
  {
    std::array<int, 3> order{ 0, 1, 2 };
    std::shuffle(order.begin(), order.end(), random);
    Placement placement;
    Point first{};
    Index size;
    for (int axis = 0; axis < 3; ++axis)
    {
      const double sign = random() % 2 == 0 ? 1 : -1;
      size[axis] = static_cast<std::int64_t>(3 + random() % 9);
      placement.steps[axis] = sign * Placement::Of(grid).steps[order[axis]];
      first[order[axis]] = static_cast<int>(random() % 5) - 2 + (sign < 0 ? size[axis] - 1 : 0);
    }
    placement.origin = grid.ToPoint(first);
    const Grid other = placement.ToGrid(3, size);
    const Volume labels = Pattern(other, { Scalar::UInt8 });
    const Image aligned =
      Align(OpenLabels(Saved(scratch / "labels.nii", other, labels)), reference, Content::Labels, 300);
    EXPECT_THAT(aligned.notes, IsEmpty());
    ForEachVoxel(grid, [&](const Index & index, const Point & point) {
      const Index there = NearestIndex(other, point);
      const Volume slab = aligned.source->Load(VoxelBox(index));
      ASSERT_EQ(ValueAt(slab, index), Holds(other, there) ? ValueAt(labels, there) : 300) << trial;
    });
  }
}

TEST_F(Aligning, RoundingIsTheSameGridAndHalfAVoxelIsNot)
{
  Grid other = grid;
  other.origin[0] = 83.020248;
  const Image mask = InSpace(other, Pattern(other));
  EXPECT_EQ(Align(mask, reference, Content::Labels).source, mask.source);
  other.origin = grid.ToPoint({ 0.5, 0, 0 });
  EXPECT_THAT(Align(InSpace(other, Pattern(other)), reference, Content::Labels).notes, HasNote("nearest neighbour"));
}

TEST_F(Aligning, OnAnotherGridLabelsTakeTheNearestAndChannelsInterpolate)
{
  const Grid other =
    Placement{ { { { 0.7, 0, 0 }, { 0, 1.3, 0 }, { 0, 0, 1.9 } } }, { 79.01, -42.02, 10.03 } }.ToGrid(3, { 14, 11, 9 });
  const auto ramp = [](const Point & at) { return at[0] + 2 * at[1] + 3 * at[2]; };
  const Volume labels = Pattern(other);
  const Volume nearest = Align(InSpace(other, labels), reference, Content::Labels).Load();
  const Image channel = Align(
    InSpace(other,
            MakeVolume(other, { Scalar::Float64 }, [&](const Index & at, int) { return ramp(PointOf(other, at)); })),
    reference,
    Content::Intensities);
  const Volume linear = channel.Load();
  int covered = 0;
  ForEachVoxel(grid, [&](const Index & index, const Point & point) {
    const Index there = NearestIndex(other, point);
    covered += Holds(other, there) ? 1 : 0;
    EXPECT_EQ(ValueAt(nearest, index), Holds(other, there) ? ValueAt(labels, there) : 0);
    EXPECT_EQ(std::isnan(ValueAt(linear, index)), !Holds(other, there));
    if (other.extent.Contains(Box{ there, there }.Grown({ 2, 2, 2 })))
    {
      EXPECT_NEAR(ValueAt(linear, index), ramp(point), 1e-3);
    }
  });
  EXPECT_GT(covered, 200);
  EXPECT_THAT(channel.notes, HasNote(Text("covers only ", covered, " of")));
}

TEST_F(Aligning, NoOverlapIsRefused)
{
  Grid other = grid;
  other.origin = grid.ToPoint({ 0, 8, 0 });
  EXPECT_THAT([&] { Align(InSpace(other, Pattern(other)), reference, Content::Labels); },
              Refuses("does not overlap reference"));
}

TEST_F(Aligning, APictureFitsAnImageOfItsSizeOnly)
{
  const Grid flat = PlainGrid({ 9, 8, 1 }, 2);
  const Image picture = OpenMask(Saved(scratch / "mask.png", flat, Pattern(flat, { Scalar::UInt8 })));
  const Grid slice = ObliqueGrid({ 9, 8, 1 });
  EXPECT_EQ(Values(Align(picture, InSpace(slice, Pattern(slice)), Content::Labels).Load()), Values(Pattern(flat)));
  EXPECT_THAT([&] { Align(picture, reference, Content::Labels); }, Refuses("9 x 8 voxels and reference has 9 x 8 x 7"));
}

TEST_F(Aligning, StrokesCroppedFromAPictureReturnToTheirPlace)
{
  const Grid flat = PlainGrid({ 9, 8, 1 }, 2);
  const Image picture = OpenImage(Saved(scratch / "tile.png", flat, Pattern(flat, { Scalar::UInt8 })));
  Grid cropped = PlainGrid({ 2, 2, 1 });
  cropped.origin = { 5, 3, 0 };
  const Volume strokes = Align(InSpace(cropped, Pattern(cropped)), picture, Content::Labels).Load();
  EXPECT_EQ(ValueAt(strokes, { 6, 4, 0 }), ValueAt(Pattern(cropped), { 1, 1, 0 }));
  EXPECT_EQ(ValueAt(strokes, { 1, 1, 0 }), 0);
}

} // namespace
} // namespace voxclass
