#include "support/RealData.h"
#include "support/Scratch.h"
#include "support/TestImages.h"

#include <random>

namespace voxclass
{
namespace
{
using testing::ElementsAre;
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
  return grid.extent.Contains({ index, { index[0] + 1, index[1] + 1, index[2] + 1 } });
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
      const Volume slab = aligned.source->Load({ index, { index[0] + 1, index[1] + 1, index[2] + 1 } });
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
  const Image channel =
    Align(InSpace(other,
                  MakeVolume(other,
                             { Scalar::Float64 },
                             [&](const Index & at, int) {
                               return ramp(other.ToPoint({ 1.0 * at[0], 1.0 * at[1], 1.0 * at[2] }));
                             })),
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

class Labels : public testing::Test
{
protected:
  std::string
  Row(const std::string & name, const PixelFormat & format, const std::vector<double> & values) const
  {
    const Grid grid = PlainGrid({ static_cast<std::int64_t>(values.size()) / format.components, 1, 1 });
    return Saved(scratch / name, grid, MakeVolume(grid, format, [&](const Index & at, int component) {
                   return values[at[0] * format.components + component];
                 }));
  }

  std::string
  Layered(const std::string & fields) const
  {
    return scratch.Write(
      "a.seg.nrrd",
      "NRRD0004\ntype: uint8\ndimension: 4\nspace: LPS\nsizes: 2 5 1 1\nkinds: list domain domain domain\n"
      "space directions: none (1,0,0) (0,1,0) (0,0,1)\nencoding: ascii\n" +
        fields + "\n0 0  1 0  3 0  0 1  3 1\n");
  }

  Scratch scratch;
};

TEST_F(Labels, FloatsMustBeWhole)
{
  EXPECT_THAT(Values(OpenLabels(Row("a.nii", { Scalar::Float32 }, { 0, 2.9999, 300, std::nan("") })).Load()),
              ElementsAre(0, 3, 300, 0));
  EXPECT_THAT([&] { OpenLabels(Row("a.nii", { Scalar::Float32 }, { 1, 1.5 })).Load(); },
              Refuses("a.nii holds the value 1.5"));
}

TEST_F(Labels, AnyNonZeroMaskValueIsInside)
{
  EXPECT_THAT(Values(OpenMask(Row("a.nii", { Scalar::Float32 }, { 0, 0.25, -1, 256, std::nan("") })).Load()),
              ElementsAre(0, 1, 1, 1, 0));
}

TEST_F(Labels, GreyPicturesAreLabelsAndColouredOnesOnlyMasks)
{
  const PixelFormat rgba{ Scalar::UInt8, 4, true, true };
  EXPECT_THAT(Values(OpenLabels(Row("a.png", rgba, { 2, 2, 2, 255, 9, 8, 7, 0 })).Load()), ElementsAre(2, 0));
  const std::string red = Row("a.png", rgba, { 255, 0, 0, 255, 0, 0, 0, 255 });
  EXPECT_THAT([&] { OpenLabels(red).Load(); }, Refuses("painted in colours"));
  EXPECT_THAT(Values(OpenMask(red).Load()), ElementsAre(1, 0));
}

TEST_F(Labels, LayersAreRenumberedAndOverlapsLeftOut)
{
  const std::string path =
    Layered("Segment0_ID:=a\nSegment0_Name:=bone\nSegment0_Layer:=0\nSegment0_LabelValue:=1\nSegment0_Color:=1 0.5 0\n"
            "Segment1_ID:=b\nSegment1_Name:=ball\nSegment1_Layer:=1\nSegment1_LabelValue:=1\n"
            "Segment2_ID:=c\nSegment2_Name:=lung\nSegment2_Layer:=0\nSegment2_LabelValue:=3\n");
  const Image labels = OpenLabels(path);
  EXPECT_THAT(Values(labels.Load()), ElementsAre(0, 1, 3, 4, 0));
  EXPECT_EQ(labels.styles.at(4).name, "ball");
  EXPECT_THAT(labels.styles.at(1).colour.value(), ElementsAre(1, 0.5, 0));
  EXPECT_THAT(Values(OpenMask(path).Load()), ElementsAre(0, 1, 1, 1, 1));
  EXPECT_THAT(Values(OpenLabels(path, { "", 255, {} }).Load()), ElementsAre(0, 1, 3, 4, 255));

  const Image renumbered = Renumber(OpenLabels(path, { "", std::nullopt, {} }), { { 1, 4 }, { 4, 1 } });
  EXPECT_THAT(Values(renumbered.Load()), ElementsAre(0, 4, 3, 1, testing::IsNan()));
  EXPECT_EQ(renumbered.styles.at(1).name, "ball");
}

TEST_F(Labels, WithoutLayerFieldsEachSegmentHasItsOwnLayer)
{
  EXPECT_THAT(Values(OpenLabels(Layered("Segment0_ID:=a\nSegment1_ID:=b\n")).Load()), ElementsAre(0, 1, 1, 2, 0));
  EXPECT_THAT([&] { OpenLabels(Layered("Segment0_ID:=a\nSegment0_Layer:=2\n")); }, Refuses("layer 2 of 2"));
  EXPECT_THAT([&] { OpenLabels(Layered("Segment0_ID:=a\nSegment0_Layer:=x\n")); }, Refuses("Segment0_Layer"));
}

TEST_F(Labels, SegmentNamesStayTextInAWrittenSegmentation)
{
  const std::string name = "gr\u00e9y\\n\nencoding: raw";
  const Grid grid = ObliqueGrid({ 3, 2, 2 });
  WriteOptions options;
  options.segments = { { 0, { "outside", {} } }, { 7, { name, { { 0.25, 0.5, 1 } } } } };
  const Image labels = OpenLabels(
    Saved(scratch / "a.seg.nrrd", grid, MakeVolume(grid, { Scalar::UInt8 }, [](auto...) { return 7; }), options));
  ASSERT_EQ(labels.styles.size(), 1);
  EXPECT_EQ(labels.styles.at(7).name, name);
  EXPECT_THAT(labels.styles.at(7).colour.value(), ElementsAre(0.25, 0.5, 1));
  EXPECT_THAT(scratch.Read("a.seg.nrrd"),
              testing::HasSubstr(
                "Segment0_Extent:=0 2 0 1 0 1\nSegment0_ID:=Segment_7\nSegment0_LabelValue:=7\nSegment0_Layer:=0\n"));
}

TEST_F(Labels, SlicersLayersDifferFromOneLayerOnlyWhereTheSphereIs)
{
  SKIP_WITHOUT_DATA("slicer/slicerio/SegmentationOverlapping.seg.nrrd");
  const Image layered = OpenLabels(RealData("slicer/slicerio/SegmentationOverlapping.seg.nrrd"));
  const auto merged = Values(layered.Load());
  const auto single = Values(OpenLabels(RealData("slicer/slicerio/Segmentation.seg.nrrd")).Load());
  const auto layers = Values(OpenImage(layered.name).Load());
  EXPECT_EQ(layered.styles.at(8).name, "overlapping sphere");
  for (std::size_t i = 0; i < merged.size(); ++i)
  {
    ASSERT_EQ(merged[i], layers[2 * i + 1] == 0 ? single[i] : single[i] == 0 ? 8 : 0);
  }
}

TEST_F(Labels, InSlicersOldestFormatTheBladderLiesBeforeTheRectum)
{
  SKIP_WITHOUT_DATA("slicer/slicerrt/EclipseProstate_Shrunk_5_5_5_Bladder.seg.nrrd");
  const auto centre = [](const char * name) {
    const Grid grid = OpenLabels(RealData(Text("slicer/slicerrt/EclipseProstate_", name, ".seg.nrrd"))).grid;
    return grid.ToPoint({ grid.extent.end[0] / 2.0, grid.extent.end[1] / 2.0, 0 });
  };
  const Point bladder = centre("Shrunk_5_5_5_Bladder");
  const Point rectum = centre("Expanded_5_5_5_Rectum");
  EXPECT_NEAR(bladder[0], 0, 10);
  EXPECT_NEAR(rectum[0], 0, 10);
  EXPECT_LT(bladder[1] + 30, rectum[1]);
}
} // namespace
} // namespace voxclass
