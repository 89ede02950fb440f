#include "io/Dicom.h"
#include "support/TestDicom.h"

#include <random>

namespace voxclass
{
namespace
{
using testing::AllOf;
using testing::ElementsAre;
using testing::IsEmpty;

class Dicom : public testing::Test
{
protected:
  Image
  Open(const std::string & series = "") const
  {
    return OpenImage(scratch.Folder(), { series, 0, {} });
  }

  /** The image shows what was scanned, at the right place. */
  void
  ExpectTrue(const Image & image, std::int64_t slices, double offset = 0) const
  {
    ASSERT_EQ(image.grid.extent.Size(2), slices);
    const Volume volume = image.Load();
    ForEachVoxel(image.grid, [&](const Index & index, const Point & point) {
      ASSERT_NEAR(ValueAt(volume, index), scanner.value(point) + offset, 0.51);
    });
  }

  /** One enhanced file whose frames have these heights. `change` may add to each frame's groups. */
  void
  WriteEnhanced(const std::vector<double> & frames, const std::function<void(DicomSet &, int)> & change = {}) const
  {
    std::vector<DicomSet> groups;
    std::string pixels;
    for (const double height : frames)
    {
      groups.emplace_back().SetItems(0x00209113, { DicomSet().SetNumbers(0x00200032, { 0, 0, height }) });
      if (change)
      {
        change(groups.back(), static_cast<int>(groups.size()) - 1);
      }
      pixels += scanner.Pixels({ 0, 0, height });
    }
    DicomSet shared;
    shared.SetItems(0x00209116, { DicomSet().SetNumbers(0x00200037, { 1, 0, 0, 0, 1, 0 }) })
      .SetItems(0x00289110, { DicomSet().SetNumbers(0x00280030, { 0.75, 0.5 }) });
    DicomSet set = scanner.Slice(1, {})
                     .Remove(0x00200032)
                     .Remove(0x00200037)
                     .Remove(0x00280030)
                     .Set(0x00280008, "IS", Text(frames.size()));
    scratch.Write("frames",
                  set.SetItems(0x52009229, { shared })
                    .SetItems(0x52009230, groups)
                    .Set(0x7fe00010, "OW", pixels)
                    .File("1.2.840.10008.5.1.4.1.1.2.1"));
  }

  Scratch scratch;
  DicomScanner scanner;
  const std::vector<double> heights{ 0, 2, 4, 6, 8 };
};

TEST_F(Dicom, OrdersByPositionInNestedFoldersAmongOtherFiles)
{
  scanner.Write(scratch, "study/series/", { 4, 8, 0, 6, 2 });
  scratch.Write("study/notes.txt", std::string(300, 'x'));
  scratch.Write("study/series/._1.dcm", "twin");
  scratch.Write("DICOMDIR", DicomSet().Set(0x00041130, "CS", "DISC").File("1.2.840.10008.1.3.10"));
  scratch.Write("report.dcm", DicomSet().Set(0x00080060, "CS", "SR").File("1.2.840.10008.5.1.4.1.1.88.11"));
  const Image image = Open();
  ExpectTrue(image, 5);
  EXPECT_THAT(image.grid.spacing, ElementsAre(0.5, 0.75, 2));
  EXPECT_EQ(image.modality, Modality::CT);
  EXPECT_THAT(image.notes, IsEmpty());
}

TEST_F(Dicom, ReadsFilesWithoutAPreamble)
{
  for (int i = 0; i < 3; ++i)
  {
    scratch.Write(Text("IM", i), scanner.Slice(i, { 0, 0, 2.0 * i }).Encode());
  }
  ExpectTrue(Open(), 3);
}

TEST_F(Dicom, SeveralSeriesAreListedAndChosen)
{
  scanner.Write(scratch, "a", { 0, 2 });
  scanner.series = 12;
  scanner.Write(scratch, "b", heights);
  EXPECT_THAT([&] { Open(); },
              AllOf(Refuses("--series"), Refuses("1  CT  8 x 6 x 2  Scan 1"), Refuses("12  CT  8 x 6 x 5  Scan 12")));
  for (const char * choice : { "12", "2.25.12", "scan 12" })
  {
    ExpectTrue(Open(choice), 5);
  }
  ExpectTrue(Open("1"), 2);
  EXPECT_THAT([&] { Open("3"); }, Refuses("no series 3"));
}

TEST_F(Dicom, RepeatedPositionsSplitByEchoTypeAndTime)
{
  for (const std::uint32_t tag : { 0x00180086, 0x00180081, 0x00080008, 0x00200100, 0x00200012, 0x00080032 })
  {
    SCOPED_TRACE(tag);
    scanner.Write(scratch, "", { 0, 0, 2, 2, 4, 4 }, [&](DicomSet & set, int instance) {
      set.Set(tag, "DS", instance % 2 == 1 ? "9" : "10").SetNumbers(0x00281052, { instance % 2 == 1 ? 0.0 : 1000.0 });
    });
    EXPECT_THAT([&] { Open(); }, Refuses("several series or volumes"));
    EXPECT_THAT([&] { Open("1"); }, Refuses("1.2"));
    ExpectTrue(Open("1.1"), 3);
    ExpectTrue(Open("1.2"), 3, 1000);
    const bool isTime = tag == 0x00200100 || tag == 0x00200012 || tag == 0x00080032;
    EXPECT_EQ(FindDicomSeriesIn(scratch.Folder()).series[0].timePoints, isTime ? 2 : 1);
  }
}

TEST_F(Dicom, AcquisitionNumbersAloneDoNotSplit)
{
  scanner.Write(
    scratch, "", heights, [](DicomSet & set, int instance) { set.Set(0x00200012, "IS", Text(instance / 2)); });
  ExpectTrue(Open(), 5);
}

TEST_F(Dicom, ALocaliserThatSharesTheUidIsPassedOver)
{
  scanner.Write(scratch, "", heights);
  DicomScanner scout = scanner;
  scratch.Write("marked", scout.Slice(20, { 0, 0, 3 }).Set(0x00080008, "CS", "ORIGINAL\\PRIMARY\\LOCALIZER").File());
  scout.down = { 0, 0, -1 };
  scout.rows = 12;
  scratch.Write("unmarked", scout.Slice(21, { 0, 0, 5 }).File());
  ExpectTrue(Open(), 5);
  EXPECT_THAT(Open().notes, HasNote("2 localiser"));
}

TEST_F(Dicom, CopiesAreDroppedAndOtherRepeatsRefused)
{
  scanner.Write(scratch, "", heights);
  scratch.Write("copy/3.dcm", scratch.Read("3.dcm"));
  ExpectTrue(Open(), 5);
  scratch.Write("again.dcm", scanner.Slice(9, { 0, 0, 4 }).Set(0x00200012, "IS", "2").File());
  EXPECT_THAT([&] { Open(); }, Refuses("same position"));
}

TEST_F(Dicom, AnyMissingInnerSlicesAreRefusedHoweverTheFilesAreNumbered)
{
  for (int missing = 1; missing < 1 << 6; ++missing)
  {
    for (const bool renumbered : { false, true })
    {
      const Scratch own;
      std::vector<double> kept{ 0, 2, 4 };
      for (int i = 0; i < 6; ++i)
      {
        if ((missing >> i & 1) == 0)
        {
          kept.push_back(6 + 2 * i);
        }
      }
      kept.insert(kept.end(), { 18, 20 });
      scanner.Write(own, "", kept, [&](DicomSet & set, int instance) {
        set.Set(0x00200013, "IS", Text(renumbered ? instance : kept[instance - 1] / 2));
      });
      EXPECT_THAT([&] { OpenImage(own.Folder()); }, Refuses("A slice is missing")) << missing << ' ' << renumbered;
    }
  }
}

TEST_F(Dicom, ASliceCutAtAnyLengthIsRefusedEvenAtTheEndOfTheStack)
{
  scanner.Write(scratch, "", { 0, 2, 4 });
  const std::string whole = scratch.Read("3.dcm");
  for (std::size_t length = 0; length < whole.size(); ++length)
  {
    scratch.Write("3.dcm", whole.substr(0, length));
    EXPECT_THAT([&] { Open(); }, AllOf(Refuses("3.dcm"), Refuses("truncated"))) << length;
  }
}

TEST_F(Dicom, ADamagedFileSpoilsOnlyItsOwnSeries)
{
  scanner.Write(scratch, "a", heights);
  scratch.Write("a5.dcm", scratch.Read("a5.dcm").substr(0, scratch.Read("a5.dcm").size() - 4));
  scanner.series = 2;
  scanner.Write(scratch, "b", heights);
  EXPECT_THAT([&] { Open("1"); }, Refuses("a5.dcm is truncated"));
  ExpectTrue(Open("2"), 5);
}

TEST_F(Dicom, SurvivesDamageToAnyByteOfAHeader)
{
  WriteEnhanced({ 0, 2 });
  const std::string whole = scratch.Read("frames");
  std::mt19937 random(2);
  int refusals = 0;
  for (std::size_t position = 132; position < whole.size() - 190; ++position)
  {
    std::string damaged = whole;
    damaged[position] = static_cast<char>(damaged[position] ^ 1 << random() % 8);
    scratch.Write("frames", damaged);
    try
    {
      const Image image = Open();
      EXPECT_EQ(image.Load().box, image.grid.extent);
    }
    catch (const Error &)
    {
      ++refusals;
    }
  }
  EXPECT_GT(refusals, 100);
}

TEST_F(Dicom, RefusesWhatIsNoVolume)
{
  const auto refuses = [&](const std::function<void(DicomSet &, int)> & change, const std::string & words) {
    scanner.Write(scratch, "", heights, change);
    EXPECT_THAT([&] { Open(); }, Refuses(words));
  };
  refuses([](DicomSet & set, int instance) { set.SetNumbers(0x00280030, { 0.75, instance == 3 ? 0.6 : 0.5 }); },
          "pixel spacing varies");
  refuses([](DicomSet & set, int) { set.Remove(0x00280030); }, "no pixel spacing");
  refuses([](DicomSet & set, int) { set.Remove(0x00200032); }, "no positions");
  refuses([](DicomSet & set, int) { set.Set(0x00080008, "CS", "ORIGINAL\\PRIMARY\\M\\MOSAIC"); }, "mosaic");
  refuses([](DicomSet & set, int) { set.SetShort(0x00280010, 9000); }, "truncated");
}

TEST_F(Dicom, EachSliceHasItsOwnRescale)
{
  for (const double slope : { 200.0, 0.5 })
  {
    scanner.Write(scratch, "", { 0, 2 }, [&](DicomSet & set, int instance) {
      set.SetNumbers(0x00281052, { -1000 }).SetNumbers(0x00281053, { instance == 1 ? 1 : slope });
    });
    const Volume volume = Open().Load();
    EXPECT_EQ(ValueAt(volume, { 0, 0, 0 }), -500);
    EXPECT_EQ(ValueAt(volume, { 0, 1, 1 }), 535 * slope - 1000);
  }
}

TEST_F(Dicom, Monochrome1IsInvertedOnceAndReported)
{
  scanner.value = [](const Point &) { return 100; };
  scanner.Write(scratch, "", { 0, 2 }, [](DicomSet & set, int) {
    set.Set(0x00280004, "CS", "MONOCHROME1").SetShort(0x00280101, 12).SetShort(0x00280102, 11).SetShort(0x00280103, 0);
  });
  EXPECT_THAT(Values(Open().Load()), testing::Each(3995));
  EXPECT_THAT(Open().notes, HasNote("MONOCHROME1"));
}

TEST_F(Dicom, TwelveSignedBitsKeepTheirSign)
{
  scanner.value = [](const Point &) { return -100 & 0xFFF; };
  scanner.Write(
    scratch, "", { 0, 2 }, [](DicomSet & set, int) { set.SetShort(0x00280101, 12).SetShort(0x00280102, 11); });
  EXPECT_THAT(Values(Open().Load()), testing::Each(-100));
}

TEST_F(Dicom, ReadsColourInEitherOrder)
{
  for (const int planar : { 0, 1 })
  {
    DicomSet set = scanner.Slice(1, {})
                     .SetShort(0x00280002, 3)
                     .Set(0x00280004, "CS", "RGB")
                     .SetShort(0x00280006, planar)
                     .SetShort(0x00280010, 1)
                     .SetShort(0x00280011, 2);
    set.SetShort(0x00280100, 8)
      .SetShort(0x00280101, 8)
      .SetShort(0x00280102, 7)
      .SetShort(0x00280103, 0)
      .Set(0x7fe00010, "OW", planar == 1 ? "\1\4\2\5\3\6" : "\1\2\3\4\5\6");
    EXPECT_THAT(Values(OpenImage(scratch.Write("photo", set.File())).Load()), ElementsAre(1, 2, 3, 4, 5, 6));
  }
}

TEST_F(Dicom, EnhancedFramesAreOrderedAndRescaledOneByOne)
{
  WriteEnhanced({ 6, 0, 4, 2 });
  ExpectTrue(Open(), 4);
  WriteEnhanced({ 2, 0 }, [](DicomSet & groups, int frame) {
    groups.SetItems(0x00289145, { DicomSet().SetNumbers(0x00281052, { 0 }).SetNumbers(0x00281053, { 2.0 + frame }) });
  });
  EXPECT_EQ(ValueAt(Open().Load(), { 0, 0, 0 }), 500 * 3);
  EXPECT_EQ(ValueAt(Open().Load(), { 0, 0, 1 }), 520 * 2);
}

TEST_F(Dicom, EnhancedTimePointsAreNotStackedAsSlices)
{
  WriteEnhanced({ 0, 2, 0, 2 }, [](DicomSet & groups, int frame) {
    groups.SetItems(0x00209111, { DicomSet().Set(0x00209128, "UL", DicomSet::Bytes<std::uint32_t>(1 + frame / 2)) });
  });
  EXPECT_THAT([&] { Open(); }, Refuses("time point 2"));
  ExpectTrue(Open("1.2"), 2);
}

TEST_F(Dicom, PositionsRoundedToTwoDecimalsAreNotResampled)
{
  scanner.Write(scratch, "", { 0, 0.62, 1.25, 1.88, 2.5, 3.12, 3.75 });
  EXPECT_FALSE(Open().coverage);
  EXPECT_DOUBLE_EQ(Open().grid.spacing[2], 0.625);
}

TEST_F(Dicom, TiltAndUnevenSlicesAreResampledToTheRightPlace)
{
  scanner.rows = 40;
  scanner.down = { 0, 0.96, -0.28 };
  scanner.Write(scratch, "", { 0, 2, 4, 6, 7, 11, 15, 19 });
  const Image image = Open();
  EXPECT_THAT(image.notes, HasNote("gantry tilt of 16.3 degrees and uneven slice distances"));
  const Volume volume = image.Load();
  int checked = 0;
  ForEachVoxel(image.grid, [&](const Index & index, const Point & point) {
    const double height = point[2] + point[1] * 0.28 / 0.96;
    if (height >= 0 && height <= 19 && point[1] > 2 && point[1] < 26)
    {
      ++checked;
      ASSERT_NEAR(ValueAt(volume, index), scanner.value(point), 1.01);
    }
  });
  EXPECT_GT(checked, 2000);
  const auto covered = Values(image.coverage->Load(image.grid.extent));
  EXPECT_NEAR(
    std::count(covered.begin(), covered.end(), 1) * image.grid.VoxelVolume(), 8 * 0.5 * 40 * 0.75 * 22 * 0.96, 1);
}

TEST_F(Dicom, LabelsDrawnOnTheStraightenedStackFollowTheirSlices)
{
  scanner.rows = 40;
  scanner.down = { 0, 0.96, -0.28 };
  scanner.Write(scratch, "", { 0, 2, 4, 6, 7, 11, 15, 19 });
  const Image image = Open();
  const Grid straight =
    Placement{ { 0.5 * scanner.along, 0.75 * scanner.down, 19.0 / 7 * Cross(scanner.along, scanner.down) }, {} }.ToGrid(
      3, { 8, 40, 8 });
  const Volume rows = MakeVolume(straight, { Scalar::UInt8 }, [](const Index & at, int) { return 1 + at[1]; });
  const Volume laid = Align(OpenLabels(Saved(scratch / "rows.nrrd", straight, rows)), image, Content::Labels).Load();
  const Volume covered = image.coverage->Load(image.grid.extent);
  ForEachVoxel(image.grid, [&](const Index & index, const Point & point) {
    // A voxel takes the nearest slice, at most 2 mm away, which the tilt shifts by under a row.
    const double row = ValueAt(laid, index) - 1;
    ASSERT_EQ(row >= 0, ValueAt(covered, index) != 0);
    ASSERT_TRUE(row < 0 || std::abs(row - point[1] / 0.72) < 1.3) << row << " at " << point[1];
  });
}
} // namespace
} // namespace voxclass
