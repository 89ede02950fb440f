#include "io/AtomicFile.h"
#include "io/InputFile.h"
#include "support/Scratch.h"
#include "support/TestImages.h"
#include "support/WriteImage.h"

#include <sys/resource.h>

#include <csignal>

namespace voxclass
{
namespace
{
namespace fs = std::filesystem;
using testing::ElementsAre;

/** Makes writes fail beyond a length, as on a full disk. */
class FullDisk
{
public:
  explicit FullDisk(std::size_t room)
    : m_Handler(std::signal(SIGXFSZ, SIG_IGN))
  {
    getrlimit(RLIMIT_FSIZE, &m_Before);
    const rlimit limit{ room, m_Before.rlim_max };
    setrlimit(RLIMIT_FSIZE, &limit);
  }
  ~FullDisk()
  {
    setrlimit(RLIMIT_FSIZE, &m_Before);
    std::signal(SIGXFSZ, m_Handler);
  }

private:
  void (*m_Handler)(int);
  rlimit m_Before{};
};

TEST(Output, AFullDiskLeavesTheOldFileInEveryFormat)
{
  const Grid grid = PlainGrid({ 90, 70, 1 }, 2);
  const Volume volume = Pattern(grid, { Scalar::UInt16 });
  for (const std::string name : { "a.nii", "a.nii.gz", "a.nrrd", "a.mha", "a.png", "a.tif" })
  {
    const Scratch scratch;
    const std::size_t size = fs::file_size(Saved(scratch / name, grid, volume));
    scratch.Write(name, "old");
    for (const std::size_t room : { size / 2, size - 10, size - 1 })
    {
      const auto write = [&] {
        const FullDisk disk(room);
        WriteImage(scratch / name, grid, volume);
      };
      EXPECT_THAT(write, Refuses("Cannot write " + scratch / name)) << room << " of " << size;
      EXPECT_EQ(scratch.Read(name), "old");
      EXPECT_THAT(scratch.Files(), ElementsAre(name));
    }
  }
}

TEST(Output, TheTargetChangesOnlyOnCommit)
{
  const Scratch scratch;
  AtomicFile file(scratch.Write("a.txt", "old"));
  file.Append("new");
  EXPECT_EQ(scratch.Read("a.txt"), "old");
  file.Commit();
  EXPECT_EQ(scratch.Read("a.txt"), "new");
  EXPECT_THAT(scratch.Files(), ElementsAre("a.txt"));
}

TEST(Output, KeepsPermissionsFollowsLinksAndMakesFolders)
{
  const Scratch scratch;
  const auto ownerOnly = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(scratch.Write("real", "old"), ownerOnly);
  fs::create_symlink("real", scratch / "link");
  WriteFile(scratch / "link", "new");
  EXPECT_EQ(ReadFile(scratch / "real"), "new");
  EXPECT_EQ(fs::status(scratch / "real").permissions(), ownerOnly);
  WriteFile(scratch / "a/b/c", "deep");
  EXPECT_EQ(scratch.Read("a/b/c"), "deep");
}

TEST(Output, RefusesTargetsThatAreNoFiles)
{
  const Scratch scratch;
  EXPECT_THAT([&] { const AtomicFile file(scratch.Folder()); }, Refuses("folder"));
  EXPECT_THAT([&] { const AtomicFile file(scratch.Write("file", "") + "/below"); }, Refuses("Cannot write"));
}

TEST(Output, RefusesWhatAFormatCannotHold)
{
  const Scratch scratch;
  const auto open = [&](const std::string & name, const Index & size, const PixelFormat & format) {
    const ImageWriter writer(scratch / name, PlainGrid(size), format);
  };
  EXPECT_THAT([&] { open("a.png", { 2, 2, 2 }, { Scalar::UInt8 }); }, Refuses("PNG holds one slice"));
  EXPECT_THAT([&] { open("a.png", { 2, 2, 1 }, { Scalar::Float32 }); }, Refuses("float"));
  EXPECT_THAT([&] { open("a.tif", { 2, 2, 1 }, { Scalar::Float32, 5 }); }, Refuses("5 value(s)"));
  EXPECT_THAT([&] { open("a.nii", { 40000, 2, 1 }, { Scalar::UInt8 }); }, Refuses("32767"));
  EXPECT_THAT([&] { open("a.jpg", { 2, 2, 1 }, { Scalar::UInt8 }); }, Refuses<UsageError>(".nii.gz"));
  EXPECT_THAT(scratch.Files(), testing::IsEmpty());
}

TEST(Output, LabelsGetTheNarrowestType)
{
  EXPECT_EQ(LabelScalar(1, 255), Scalar::UInt8);
  EXPECT_EQ(LabelScalar(1, 300), Scalar::UInt16);
  EXPECT_EQ(LabelScalar(-1, 3), Scalar::Int16);
  EXPECT_EQ(LabelScalar(1, 70000), Scalar::Int32);
}
} // namespace
} // namespace voxclass
