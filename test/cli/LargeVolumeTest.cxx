#include "support/CommandLine.h"
#include "support/TestImages.h"

namespace voxclass
{
namespace
{
/** 96 MiB of 16-bit voxels, written slice by slice so that this process stays small. */
class LargeVolume : public testing::Test
{
protected:
  LargeVolume()
  {
    const Grid grid = PlainGrid({ 256, 256, 768 });
    ImageWriter writer(path, grid, { Scalar::Int16 });
    Volume slice = Pattern(PlainGrid({ 256, 256, 1 }));
    for (std::int64_t z = 0; z < grid.extent.end[2]; ++z)
    {
      auto * values = static_cast<std::int16_t *>(slice.data);
      std::rotate(values, values + 1 + z % 5, values + slice.box.Count());
      slice.box = { { 0, 0, z }, { 256, 256, z + 1 } };
      writer.Write(slice);
    }
    writer.Commit();
  }

  Words
  Segment(const std::string & name) const
  {
    return { "segment", path, "-o", scratch / name, "--method", "kmeans", "--features", "intensity,gradient:0.7" };
  }

  Scratch scratch;
  const std::string path = scratch / "large.nii";
};

TEST_F(LargeVolume, StreamsWithinTheLimitToTheSameLabels)
{
  const Outcome streamed = Voxclass(Segment("streamed.mha") + Words{ "--memory", "96M" });
  ASSERT_EQ(streamed.status, 0) << streamed.err;
#if !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
  EXPECT_LE(streamed.peakBytes, 96 << 20);
#endif
  EXPECT_EQ(Voxclass(Segment("whole.mha")).out, streamed.out);
  EXPECT_TRUE(scratch.Read("streamed.mha") == scratch.Read("whole.mha"));
}

TEST_F(LargeVolume, AnInterruptLeavesTheOldFileAndNothingElse)
{
  scratch.Write("labels.mha", "old");
  Program program(Words{ VOXCLASS_PROGRAM } + Segment("labels.mha") + Words{ "--memory", "96M" });
  const auto isWriting = [&] {
    std::error_code gone;
    const std::string first = scratch.Files().front();
    return first[0] == '.' && std::filesystem::file_size(scratch / first, gone) > 1 << 16 && !gone;
  };
  ASSERT_TRUE(WaitUntil([&] { return isWriting() || std::filesystem::file_size(scratch / "labels.mha") != 3; }));
  program.Signal(SIGTERM);
  EXPECT_EQ(program.Wait().status, 128 + SIGTERM);
  EXPECT_EQ(scratch.Read("labels.mha"), "old");
  EXPECT_THAT(scratch.Files(), testing::ElementsAre("labels.mha", "large.nii"));
}
} // namespace
} // namespace voxclass
