#include "job/FeatureJob.h"
#include "support/TestDicom.h"

#include <random>

namespace voxclass
{
namespace
{
using testing::Each;
using testing::ElementsAre;

/** Three slabs along x, at 100, 200 and 300 with noise of 5. */
class Jobs : public testing::Test
{
protected:
  Jobs()
  {
    job.inputs.images = { Saved(scratch / "image.nii.gz", grid, image) };
    job.recipe.method = Method::KMeans;
    job.outputs.labels = scratch / "labels.nii.gz";
  }

  static int
  Truth(const Index & at)
  {
    return 1 + static_cast<int>(at[0] / 6);
  }

  template <typename TValue>
  std::string
  Save(const std::string & name, Scalar scalar, TValue value) const
  {
    return Saved(scratch / name, grid, MakeVolume(grid, { scalar }, [&](const Index & at, int) { return value(at); }));
  }

  std::vector<double>
  Labels() const
  {
    return Values(OpenImage(job.outputs.labels).Load());
  }

  void
  Train(int factor)
  {
    job.recipe.method = Method::Bayes;
    job.inputs.training =
      Save("training.nii", Scalar::Float32, [&](const Index & at) { return at[2] == 2 ? factor * Truth(at) : 0; });
  }

  Scratch scratch;
  const Grid grid = ObliqueGrid({ 18, 10, 6 });
  const Volume image = MakeVolume(grid, { Scalar::Float32 }, [random = std::mt19937(1)](const Index & at, int) mutable {
    return std::normal_distribution<>(100 * Truth(at), 5)(random);
  });
  const std::vector<double> truth =
    Values(MakeVolume(grid, { Scalar::UInt8 }, [](const Index & at, int) { return Truth(at); }));
  Job job;
};

TEST_F(Jobs, LabelsOverlayTheInputAndVolumesAreInMillilitres)
{
  const JobResult result = RunJob(job);
  EXPECT_EQ(Labels(), truth);
  EXPECT_TRUE(OpenImage(job.outputs.labels).grid.Matches(grid));
  ASSERT_EQ(result.classes.size(), 3);
  EXPECT_EQ(result.classes[1].voxels, 360);
  EXPECT_NEAR(result.classes[1].size, 360 * 0.9 * 1.1 * 2.5 / 1000, 1e-6);
  EXPECT_THAT(result.written, ElementsAre(job.outputs.labels));
  EXPECT_THAT(scratch.Files(), ElementsAre("image.nii.gz", "labels.nii.gz"));
}

TEST_F(Jobs, ANaNInNiftiIsLabelledZeroAndCounted)
{
  *image.At<float>({ 7, 4, 3 }) = std::nanf("");
  Saved(job.inputs.images[0], grid, image);
  EXPECT_EQ(RunJob(job).nonFiniteVoxels, 1);
  auto expected = truth;
  expected[grid.extent.Offset({ 7, 4, 3 })] = 0;
  EXPECT_EQ(Labels(), expected);
}

TEST_F(Jobs, PaddingIsLeftOutAndASavedModelDoesTheSame)
{
  const auto isPadding = [](const Index & at) { return at[1] < 3 || at[1] > 6; };
  Save("image.nii.gz", Scalar::Float32, [&](const Index & at) { return isPadding(at) ? 0 : ValueAt(image, at); });
  const auto expected = Values(
    OpenImage(Save("expected.nii", Scalar::UInt8, [&](const Index & at) { return isPadding(at) ? 0 : Truth(at); }))
      .Load());
  job.outputs.model = scratch / "model.json";
  const JobResult result = RunJob(job);
  EXPECT_EQ(Labels(), expected);
  EXPECT_EQ(result.paddingVoxels, 18 * 6 * 6);
  EXPECT_THAT(result.notes, HasNote("padding"));

  Job applied = job;
  applied.modelFile = std::exchange(applied.outputs.model, "");
  EXPECT_EQ(RunJob(applied).paddingVoxels, result.paddingVoxels);
  EXPECT_EQ(Labels(), expected);

  job.inputs.mask = scratch / "expected.nii";
  RunJob(job);
  EXPECT_EQ(RunJob(applied).paddingVoxels, result.paddingVoxels);

  job.inputs.mask = "none";
  RunJob(job);
  RunJob(applied);
  EXPECT_THAT(Labels(), Each(testing::Gt(0)));
}

TEST_F(Jobs, Label300GetsAWiderType)
{
  Train(100);
  RunJob(job);
  EXPECT_EQ(OpenImage(job.outputs.labels).source->Format().scalar, Scalar::UInt16);
  EXPECT_EQ(Labels().back(), 300);
}

TEST_F(Jobs, NamesAndColoursReachTheSegmentationAndTheTableWins)
{
  Train(1);
  WriteOptions options;
  options.segments = { { 1, { "air", { { 1, 0, 0 } } } }, { 2, { "fat", {} } }, { 3, { "bone", {} } } };
  job.inputs.training = Saved(scratch / "strokes.seg.nrrd", grid, OpenLabels(job.inputs.training).Load(), options);
  job.inputs.colourTable = scratch.Write("colours.ctbl", "3 hard_tissue 0 0 255 255\n");
  job.outputs.labels = scratch / "labels.seg.nrrd";
  EXPECT_EQ(RunJob(job).classes[1].name, "fat");
  const auto styles = OpenLabels(job.outputs.labels).styles;
  EXPECT_EQ(styles.at(1).name, "air");
  EXPECT_THAT(styles.at(1).colour.value(), ElementsAre(1, 0, 0));
  EXPECT_TRUE(styles.at(2).colour);
  EXPECT_EQ(styles.at(3).name, "hard tissue");
}

TEST_F(Jobs, VoxelsPaintedTwiceAreNoClassEvenWhereZeroIsOne)
{
  std::string text =
    "NRRD0004\ntype: uint8\ndimension: 4\nsizes: 2 18 10 6\nkinds: list domain domain domain\nencoding: ascii\n"
    "Segment0_ID:=a\nSegment1_ID:=b\n\n";
  ForEachVoxel(grid, [&](const Index & at, const Point &) {
    text += Truth(at) == 1 ? "0 0\n" : at[2] > 0 ? "1 1\n" : Truth(at) == 2 ? "1 0\n" : "0 1\n";
  });
  job.inputs.images = { Saved(scratch / "plain.nii", PlainGrid(grid.extent.end), image) };
  job.inputs.training = scratch.Write("layers.seg.nrrd", text);
  job.recipe.method = Method::KNN;
  job.recipe.unlabelled = std::nullopt;
  const JobResult result = RunJob(job);
  EXPECT_THAT(result.classes, AllOf(testing::SizeIs(3), Each(testing::Field(&ClassVolume::voxels, 360))));
}

TEST_F(Jobs, FurtherOutputsHaveAComponentForEachClass)
{
  Train(1);
  job.outputs.posteriors = scratch / "posteriors.nii.gz";
  job.outputs.confidence = scratch / "confidence.mhd";
  job.outputs.stats = scratch / "more/stats.csv";
  EXPECT_EQ(RunJob(job).written.size(), 5);
  const Volume posteriors = OpenImage(job.outputs.posteriors).Load();
  ForEachVoxel(grid,
               [&](const Index & at, const Point &) { ASSERT_NEAR(ValueAt(posteriors, at, Truth(at) - 1), 1, 1e-3); });
  EXPECT_THAT(Values(OpenImage(job.outputs.confidence).Load()), Each(testing::DoubleNear(1, 1e-3)));
  EXPECT_THAT(scratch.Read("more/stats.csv"), testing::HasSubstr("360"));
}

TEST_F(Jobs, NoInputIsOverwrittenUnderAnyName)
{
  Train(1);
  job.inputs.mask = Save("mask.mhd", Scalar::UInt8, Truth);
  std::filesystem::create_symlink("image.nii.gz", scratch / "link.nii.gz");
  std::filesystem::create_hard_link(scratch / "training.nii", scratch / "hard.nii");
  for (const char * name :
       { "image.nii.gz", "./image.nii.gz", "new/../image.nii.gz", "link.nii.gz", "hard.nii", "mask.MHD" })
  {
    job.outputs.labels = scratch / name;
    EXPECT_THAT([&] { RunJob(job); }, Refuses("would overwrite the input")) << name;
  }
  job.outputs.labels = scratch / "labels.nii";
  job.outputs.stats = scratch / "mask.raw";
  EXPECT_THAT([&] { RunJob(job); }, Refuses("would overwrite the input"));
  job.outputs.stats = job.outputs.labels;
  EXPECT_THAT([&] { RunJob(job); }, Refuses("Two outputs"));
}

TEST_F(Jobs, SlicerMayWriteASegmentationOverItsTemporaryInput)
{
  job.outputs.labels = job.inputs.images[0] = Saved(scratch / "node.nrrd", grid, image);
  job.outputs.mayReplaceInputs = job.outputs.labelsAsSegmentation = true;
  RunJob(job);
  EXPECT_EQ(Labels(), truth);
  EXPECT_EQ(OpenLabels(job.outputs.labels).styles.size(), 3);
}

TEST_F(Jobs, BadTargetsAreReportedBeforeAnyVoxelIsRead)
{
  std::filesystem::resize_file(job.inputs.images[0], 2000);
  job.outputs.report = scratch.Write("file", "") + "/report.html";
  EXPECT_THAT([&] { RunJob(job); }, Refuses("Cannot write " + job.outputs.report));
  job.outputs.report = "";
  job.outputs.posteriors = scratch / "posteriors.png";
  EXPECT_THAT([&] { RunJob(job); }, Refuses("PNG"));
  job.outputs.posteriors = "";
  EXPECT_THAT([&] { RunJob(job); }, Refuses("truncated"));
}

TEST_F(Jobs, ProgressRisesToOneAndAnAbortLeavesTheOldFile)
{
  std::vector<double> shares;
  job.resources.progress = [&](double share, const std::string &) { shares.push_back(share); };
  RunJob(job);
  ASSERT_GT(shares.size(), 1);
  EXPECT_TRUE(std::is_sorted(shares.begin(), shares.end()));
  EXPECT_EQ(shares.back(), 1);

  scratch.Write("labels.nii.gz", "old");
  job.resources.progress = [](double, const std::string & stage) {
    if (stage == "Writing")
    {
      throw Error("Stopped");
    }
  };
  EXPECT_THAT([&] { RunJob(job); }, Refuses("Stopped"));
  EXPECT_EQ(scratch.Read("labels.nii.gz"), "old");
  EXPECT_EQ(scratch.Files().size(), 2);
}

TEST_F(Jobs, AModelNamesBothChannelCounts)
{
  job.model = RunJob(job).model;
  job.inputs.images.push_back(job.inputs.images[0]);
  EXPECT_THAT([&] { RunJob(job); }, testing::ThrowsMessage<Error>(testing::ContainsRegex("1 channel.*has 2")));
}

TEST_F(Jobs, SeveralSeriesOfAFolderBecomeChannels)
{
  DicomScanner scanner;
  for (scanner.series = 1; scanner.series <= 3; ++scanner.series)
  {
    scanner.Write(scratch, Text("study/", scanner.series, '_'), { 0, 2, 4 });
  }
  JobInputs inputs;
  inputs.images = { scratch / "study" };
  EXPECT_THAT([&] { LoadSubject(inputs, {}, {}); }, Refuses("--series"));
  inputs.series = { "3", "1" };
  const LoadedSubject loaded = LoadSubject(inputs, {}, {});
  EXPECT_EQ(loaded.subject.ChannelCount(), 2);
  EXPECT_EQ(loaded.subject.modality, Modality::CT);
}

TEST_F(Jobs, ATiltedBallGetsItsVolumeAndTheResampledImageBesideIt)
{
  DicomScanner scanner;
  scanner.columns = scanner.rows = 48;
  scanner.spacing = { 1, 1 };
  scanner.down = { 0, 0.8, -0.6 };
  const Point centre{ 24, 19, 6 };
  scanner.value = [&, random = std::mt19937(1)](const Point & at) mutable {
    return (Length(at - centre) < 12 ? 1000 : 0) + static_cast<int>(random() % 50);
  };
  scanner.Write(scratch, "ct/", { 0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 23, 26, 29, 32, 35, 38 });
  job.inputs.images = { scratch / "ct" };
  job.recipe.classes = 2;
  const JobResult result = RunJob(job);
  EXPECT_NEAR(result.classes[1].size, 4.0 / 3 * M_PI * 1.2 * 1.2 * 1.2, 0.15);
  EXPECT_NEAR(result.classes[0].size + result.classes[1].size, 48 * 48 * 40.5 * 0.8 / 1000, 1.5);
  EXPECT_THAT(result.notes, HasNote("gantry tilt"));

  const Image labels = OpenImage(job.outputs.labels);
  const Volume volume = labels.Load();
  ForEachVoxel(labels.grid, [&](const Index & at, const Point & point) {
    if (const double distance = Length(point - centre); std::abs(distance - 12) > 2)
    {
      ASSERT_EQ(ValueAt(volume, at) == 2, distance < 12);
    }
  });
  EXPECT_TRUE(OpenImage(scratch / "labels_resampled.nii.gz").grid.Matches(labels.grid));
}

TEST_F(Jobs, FeaturesAreWrittenInMillimetres)
{
  const Grid coarse = Placement{ { { { 1, 0, 0 }, { 0, 1, 0 }, { 0, 0, 3 } } }, {} }.ToGrid(3, { 31, 31, 15 });
  FeatureJob features;
  features.inputs.images = { Saved(
    scratch / "ramp.nii", coarse, MakeVolume(coarse, { Scalar::Int16 }, [](const Index & at, int) {
      return 3 * at[0] + 4 * 3 * at[2];
    })) };
  features.inputs.mask = "none";
  features.inputs.landmarks = { { 15, 12, 17 } };
  features.recipe.features = ParseFeatures("intensity,gradient:2");

  features.output = scratch / "features.nrrd";
  EXPECT_EQ(RunFeatureJob(features).columns.size(), 3);
  const Volume volume = OpenImage(features.output).Load();
  EXPECT_EQ(ValueAt(volume, { 15, 15, 7 }, 0), 129);
  EXPECT_NEAR(ValueAt(volume, { 15, 15, 7 }, 1), 5, 1e-3);
  EXPECT_NEAR(ValueAt(volume, { 15, 15, 7 }, 2), 5, 1e-3);
}

class Streaming : public testing::Test
{
protected:
  Streaming()
  {
    job.recipe.features = ParseFeatures("intensity,gradient:1");
    job.recipe.method = Method::KMeans;
    job.outputs.labels = scratch / "labels.mha";
  }

  /** A file of zeros that takes no room on the disk. */
  std::string
  Huge(const std::string & name, const std::string & header, std::int64_t bytes) const
  {
    const std::string path = scratch.Write(name, header);
    std::filesystem::resize_file(path, header.size() + bytes);
    return path;
  }

  Scratch scratch;
  Job job;
};

TEST_F(Streaming, AFormatThatCannotMeetTheLimitIsRefusedBeforeItIsRead)
{
  job.resources.memory = 512 << 20;
  job.inputs.images = { Huge(
    "big.nrrd",
    "NRRD0004\ntype: short\ndimension: 3\nsizes: 1024 1024 1024\nendian: little\nencoding: gzip\n\n",
    1 << 22) };
  EXPECT_THAT([&] { RunJob(job); }, testing::AllOf(Refuses("big.nrrd cannot stream"), Refuses("--memory allows 512M")));
  job.inputs.images = { Huge("big.mha",
                             "NDims = 3\nDimSize = 1024 1024 1024\nElementType = MET_SHORT\nElementDataFile = LOCAL\n",
                             std::int64_t{ 2 } << 30) };
  job.outputs.labels = scratch / "labels.tif";
  EXPECT_THAT([&] { RunJob(job); }, Refuses("labels.tif cannot stream"));
}
} // namespace
} // namespace voxclass
