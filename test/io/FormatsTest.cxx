#include "ItkReference.h"
#include "support/Scratch.h"
#include "support/WriteImage.h"

#include <random>

namespace voxclass
{
namespace
{
using namespace std::string_literals;
using testing::ElementsAre;

struct RandomImage
{
  Grid grid;
  Volume volume;

  explicit RandomImage(int seed)
  {
    std::mt19937 random(seed);
    const auto length = [&] { return static_cast<std::int64_t>(2 + random() % 9); };
    grid = ObliqueGrid({ length(), length(), length() });
    if (seed % 3 == 1)
    {
      for (auto & row : grid.direction)
      {
        row[1] = -row[1];
      }
    }
    if (seed % 4 == 3)
    {
      grid = Placement{ { { { 0.3, 0.4, 0 }, { -1.6, 1.2, 0 }, { 0, 0, 1 } } }, { 5, -7, 0 } }.ToGrid(
        2, { length(), length(), 1 });
    }
    volume = Pattern(grid, { static_cast<Scalar>(seed % 10), static_cast<int>(1 + random() % 3) });
  }
};

class EveryArrayFormat : public testing::TestWithParam<const char *>
{
protected:
  Scratch scratch;
  const std::string path = scratch / (std::string("image") + GetParam());
};

TEST_P(EveryArrayFormat, ReadsWhatItkWrites)
{
  for (int seed = 0; seed < 20; ++seed)
  {
    SCOPED_TRACE(seed);
    const RandomImage made(seed);
    WriteWithItk(path, made.grid, made.volume, seed >= 10);
    const Image image = OpenImage(path);
    EXPECT_EQ(image.grid.dimension, made.grid.dimension);
    EXPECT_TRUE(image.grid.Matches(made.grid));
    EXPECT_EQ(image.source->Format().scalar, made.volume.format.scalar);
    EXPECT_EQ(Values(image.Load()), Values(made.volume));
    EXPECT_THAT(image.notes, testing::IsEmpty());
  }
}

TEST_P(EveryArrayFormat, ItkReadsWhatIsWrittenSlabBySlab)
{
  for (int seed = 0; seed < 20; ++seed)
  {
    SCOPED_TRACE(seed);
    const RandomImage made(seed);
    const int axis = made.grid.SlabAxis();
    ImageWriter writer(path, made.grid, made.volume.format);
    for (Box slab = made.grid.extent; slab.begin[axis] < made.grid.extent.end[axis]; slab.begin[axis] = slab.end[axis])
    {
      slab.end[axis] = std::min(slab.begin[axis] + 1 + seed % 3, made.grid.extent.end[axis]);
      writer.Write({ slab, made.volume.format, made.volume.At(slab.begin), nullptr });
    }
    writer.Commit();
    EXPECT_TRUE(GridInItk(path).Matches(made.grid));
    EXPECT_EQ(BytesInItk(path), std::string(static_cast<const char *>(made.volume.data), made.volume.Bytes()));
  }
}

TEST_P(EveryArrayFormat, ManyBlocksGiveTheSameFileForAnyThreadCount)
{
  const Grid grid = PlainGrid({ 130, 110, 80 });
  const Volume volume = Pattern(grid, { Scalar::Float32, 2 });
  std::vector<std::string> files;
  for (const int threads : { 1, 3 })
  {
    WriteOptions options;
    options.execution.threads = threads;
    WriteImage(path, grid, volume, options);
    files.push_back(scratch.Read(scratch.Files().back()));
  }
  EXPECT_TRUE(files[0] == files[1]);
  EXPECT_TRUE(Values(OpenImage(path).Load()) == Values(volume));
  EXPECT_EQ(scratch.Files().size(), ImageWriter::Files(path).size());
}

TEST_P(EveryArrayFormat, KeepsNonFiniteValues)
{
  const Grid grid = PlainGrid({ 3, 1, 1 });
  const std::array<double, 3> values{ std::nan(""), HUGE_VAL, 2 };
  WriteImage(path, grid, MakeVolume(grid, { Scalar::Float32 }, [&](const Index & at, int) { return values[at[0]]; }));
  EXPECT_THAT(Values(OpenImage(path).Load()), ElementsAre(testing::IsNan(), HUGE_VAL, 2));
}

TEST_P(EveryArrayFormat, RefusesTheFileCutAtAnyLength)
{
  const Grid grid = ObliqueGrid({ 4, 3, 3 });
  for (const bool compressed : { false, true })
  {
    const Scratch own;
    const std::string name = own / ("image"s + GetParam());
    WriteWithItk(name, grid, Pattern(grid), compressed);
    const std::string data = own.Files().back();
    const std::string whole = own.Read(data);
    for (std::size_t length = 0; length < whole.size(); ++length)
    {
      own.Write(data, whole.substr(0, length));
      EXPECT_THAT([&] { OpenImage(name).Load(); }, Refuses("image.")) << length << " of " << whole.size();
    }
  }
}

TEST_P(EveryArrayFormat, SurvivesDamageToAnyByte)
{
  const Grid grid = ObliqueGrid({ 4, 3, 3 });
  WriteImage(path, grid, Pattern(grid));
  const std::string name = scratch.Files().front();
  const std::string whole = scratch.Read(name);
  std::mt19937 random(1);
  int refusals = 0;
  for (std::size_t position = 0; position < whole.size(); ++position)
  {
    std::string damaged = whole;
    damaged[position] = position % 2 == 0 ? static_cast<char>(random()) : "-09e \n"[random() % 6];
    scratch.Write(name, damaged);
    try
    {
      const Image image = OpenImage(path);
      EXPECT_EQ(image.Load().box, image.grid.extent);
    }
    catch (const Error &)
    {
      ++refusals;
    }
  }
  EXPECT_GT(refusals, 10);
}

INSTANTIATE_TEST_SUITE_P(Formats, EveryArrayFormat, testing::Values(".nii", ".nii.gz", ".nrrd", ".mha", ".mhd"));

TEST(Formats, AFlippedBitInCompressedDataIsRefused)
{
  const Scratch scratch;
  const Grid grid = PlainGrid({ 20, 20, 10 });
  for (const std::string name : { "a.nii.gz", "a.nrrd", "a.mha" })
  {
    WriteWithItk(scratch / name, grid, Pattern(grid), true);
    std::string bytes = scratch.Read(name);
    bytes[bytes.size() - 40] ^= 4;
    EXPECT_THAT([&] { OpenImage(scratch.Write(name, bytes)).Load(); },
                testing::AnyOf(Refuses("corrupt"), Refuses("truncated")))
      << name;
  }
}

TEST(Formats, UncompressedFilesStreamAndCompressedOnesAreReadOnce)
{
  const Scratch scratch;
  const Grid grid = PlainGrid({ 6, 5, 9 });
  const Volume volume = Pattern(grid, { Scalar::Int16, 2 });
  const Box middle{ { 1, 1, 3 }, { 4, 4, 6 } };
  for (const std::string name : { "a.nii", "a.nrrd", "a.mha" })
  {
    WriteWithItk(scratch / name, grid, volume, false);
    const Image image = OpenImage(scratch / name);
    const Volume piece = image.source->Load(middle);
    EXPECT_EQ(image.heldBytes, 0);
    EXPECT_EQ(piece.box.Size(2), 3);
    image.source->Load({ {}, { 1, 1, 1 } });
    EXPECT_EQ(ValueAt(piece, { 2, 3, 5 }, 1), ValueAt(volume, { 2, 3, 5 }, 1));
  }
  const Image compressed = OpenImage(Saved(scratch / "b.nii.gz", grid, volume));
  EXPECT_EQ(compressed.heldBytes, volume.Bytes());
  compressed.source->Load(middle);
  std::filesystem::resize_file(compressed.name, 0);
  EXPECT_EQ(Values(compressed.Load()), Values(volume));
}

TEST(Formats, OffsetsBeyondFourGibibytesAreRight)
{
  const Scratch scratch;
  const std::string header = "NDims = 3\nDimSize = 2048 2048 1100\nElementType = MET_UCHAR\nElementDataFile = LOCAL\n";
  const std::string path = scratch.Write("huge.mha", header);
  std::filesystem::resize_file(path, header.size() + std::int64_t{ 2048 } * 2048 * 1100 - 1);
  std::ofstream(path, std::ios::app) << 'A';
  const Index last{ 2047, 2047, 1099 };
  EXPECT_EQ(ValueAt(OpenImage(path).source->Load({ last, { 2048, 2048, 1100 } }), last), 'A');
}

TEST(Formats, HeadersThatClaimTooMuchAreRefusedOnOpening)
{
  const Scratch scratch;
  const auto meta = [&](const std::string & fields) {
    OpenImage(
      scratch.Write("a.mha", "NDims = 3\nElementType = MET_SHORT\n" + fields + "\nElementDataFile = LOCAL\nxx"));
  };
  const auto nrrd = [&](const std::string & fields) {
    OpenImage(scratch.Write("a.nrrd", "NRRD0004\ntype: uint8\ndimension: 3\n" + fields + "\n\n1 2"));
  };
  EXPECT_THAT([&] { meta("DimSize = 1000 1000 1000"); }, Refuses("truncated"));
  EXPECT_THAT([&] { meta("DimSize = 1000 1000 1000\nCompressedData = True"); }, Refuses("truncated"));
  EXPECT_THAT([&] { meta("DimSize = 100000 100000 100000"); }, Refuses("limits"));
  EXPECT_THAT([&] { meta("DimSize = 1 -1 1"); }, Refuses("no voxels"));
  EXPECT_THAT([&] { meta("DimSize = 1 1 1\nElementSpacing = 1 0 1"); }, Refuses("voxel size"));
  EXPECT_THAT([&] { nrrd("sizes: 1000 1000 1000\nencoding: gzip"); }, Refuses("truncated"));
  EXPECT_THAT([&] { nrrd("sizes: 1000 1000 1000\nencoding: ascii"); }, Refuses("truncated"));
}

TEST(Formats, NamesWhatIsMissingOrUnknown)
{
  const Scratch scratch;
  EXPECT_THAT([&] { OpenImage(scratch / "none.nii"); }, Refuses("none.nii: No such file"));
  EXPECT_THAT([&] { OpenImage(scratch / "none"); }, Refuses("none: No such file"));
  EXPECT_THAT([&] { OpenImage(scratch.Write("notes.txt", "words")); }, Refuses("none of the formats"));
  EXPECT_THAT([&] { OpenImage(scratch.Folder()); }, Refuses("no DICOM image"));
}

TEST(Nrrd, ReadsDetachedTextAndBigEndianData)
{
  const Scratch scratch;
  const std::string header = "NRRD0004\ntype: short\ndimension: 2\nsizes: 2 1\nendian: big\n";
  scratch.Write("voxels.raw", "skip\1\0\0\2"s);
  const Image detached =
    OpenImage(scratch.Write("a.nhdr", header + "encoding: raw\nbyte skip: 4\ndata file: voxels.raw\n"));
  EXPECT_THAT(Values(detached.Load()), ElementsAre(256, 2));
  EXPECT_THAT(detached.files, testing::Contains(scratch / "voxels.raw"));
  EXPECT_THAT(Values(OpenImage(scratch.Write("b.nrrd", header + "encoding: ascii\n\n-5 7\n")).Load()),
              ElementsAre(-5, 7));
}

TEST(Nrrd, HonoursRasUnitsAndAFourthAxis)
{
  const Scratch scratch;
  const Image image = OpenImage(scratch.Write(
    "a.nrrd",
    "NRRD0004\ntype: uint8\ndimension: 4\nspace: RAS\nsizes: 2 1 1 2\nspace directions: (1,0,0) (0,2,0) (0,0,3) none\n"
    "kinds: space space space time\nspace units: \"cm\" \"cm\" \"cm\"\nspace origin: (1,2,3)\nencoding: "
    "raw\n\n\1\2\3\4"));
  EXPECT_THAT(image.grid.ToPoint({ 1, 1, 1 }), ElementsAre(-20, -40, 60));
  EXPECT_EQ(image.volumes, 2);
  EXPECT_THAT(Values(image.Load()), ElementsAre(1, 3, 2, 4));
}

TEST(MetaImage, ReadsBigEndianAndTextButNoListOfFiles)
{
  const Scratch scratch;
  const std::string header = "NDims = 3\nDimSize = 1 1 2\nElementType = MET_SHORT\n";
  const auto read = [&](const std::string & rest) {
    return Values(OpenImage(scratch.Write("a.mhd", header + rest)).Load());
  };
  EXPECT_THAT(read("BinaryDataByteOrderMSB = True\nElementDataFile = LOCAL\n\1\0\0\2"s), ElementsAre(256, 2));
  EXPECT_THAT(read("BinaryData = False\nElementDataFile = LOCAL\n-5 7\n"), ElementsAre(-5, 7));
  EXPECT_THAT([&] { read("ElementDataFile = LIST\none\n"); }, Refuses("several files"));
  EXPECT_THAT([&] { read("BinaryData = False\nElementDataFile = LOCAL\n-5 \n"); }, Refuses("truncated"));
}

TEST(Pictures, RoundTripAndKnowAlphaFromChannels)
{
  const Scratch scratch;
  const Grid grid = PlainGrid({ 7, 5, 1 }, 2);
  for (const std::string name : { "a.png", "a.TIF" })
  {
    for (const PixelFormat format : { PixelFormat{ Scalar::UInt16 },
                                      PixelFormat{ Scalar::UInt8, 3, true },
                                      PixelFormat{ Scalar::UInt8, 4, true, true } })
    {
      const Image image = OpenImage(Saved(scratch / name, grid, Pattern(grid, format)));
      EXPECT_EQ(Values(image.Load()), Values(Pattern(grid, format)));
      EXPECT_EQ(image.source->Format().Channels(), format.colour ? 3 : 1);
      EXPECT_FALSE(image.placed);
    }
  }
}

TEST(Pictures, AreRefusedWhenCutShort)
{
  const Scratch scratch;
  for (const auto & [name, depth] : { std::pair("a.png", 1), std::pair("a.tif", 3) })
  {
    const Grid grid = PlainGrid({ 7, 5, depth });
    const std::string path = Saved(scratch / name, grid, Pattern(grid, { Scalar::UInt8 }));
    const std::string whole = scratch.Read(name);
    // The last bytes of a TIFF file describe the last page, and are not needed to read it.
    for (std::size_t length = 0; length < whole.size() * 4 / 5; ++length)
    {
      scratch.Write(name, whole.substr(0, length));
      EXPECT_THAT([&] { OpenImage(path).Load(); }, Refuses(name)) << length << " of " << whole.size();
    }
  }
}
} // namespace
} // namespace voxclass
