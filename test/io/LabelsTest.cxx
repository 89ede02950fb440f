#include "support/RealData.h"
#include "support/Scratch.h"
#include "support/TestImages.h"

namespace voxclass
{
namespace
{
using testing::ElementsAre;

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
