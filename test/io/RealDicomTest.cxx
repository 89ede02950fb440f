#include "io/AtomicFile.h"
#include "io/Dicom.h"
#include "io/InputFile.h"
#include "support/RealData.h"
#include "support/Scratch.h"
#include "support/TestImages.h"

namespace voxclass
{
namespace
{
struct Conversion
{
  const char * folder;
  const char * series;
  const char * reference;
  int volume = 0;
};

class RealSeries : public testing::TestWithParam<Conversion>
{};

TEST_P(RealSeries, MatchesItsReferenceInPhysicalSpace)
{
  const auto [folder, series, name, volume] = GetParam();
  SKIP_WITHOUT_DATA(Text("dicom/", name));
  const Image image = OpenImage(RealData(Text("dicom/", folder)), { series, 0, {} });
  const Image reference = Align(OpenImage(RealData(Text("dicom/", name))), image, Content::Intensities);
  EXPECT_THAT(reference.notes, testing::IsEmpty()) << "The voxels must coincide without resampling.";
  const auto ours = Values(image.Load());
  const auto theirs = Values(reference.Load());
  const std::size_t volumes = theirs.size() / ours.size();
  // The references hold their slopes as floats.
  for (std::size_t i = 0; i < ours.size(); ++i)
  {
    ASSERT_NEAR(ours[i], theirs[i * volumes + volume], 0.01) << i;
  }
}

INSTANTIATE_TEST_SUITE_P(
  Scanners,
  RealSeries,
  testing::Values(
    Conversion{ "dicom2nifti/ge", "", "dicom2nifti/ref/ge.nii.gz" },
    Conversion{ "dicom2nifti/philips", "", "dicom2nifti/ref/philips.nii.gz" },
    Conversion{ "dicom2nifti/siemens", "", "dicom2nifti/ref/siemens.nii.gz" },
    Conversion{ "dicom2nifti/compressed_j2k", "", "dicom2nifti/ref/compressed_j2k.nii.gz" },
    Conversion{ "dicom2nifti/compressed_jpeg", "", "dicom2nifti/ref/compressed_jpeg.nii.gz" },
    Conversion{ "dicom2nifti/compressed_rle", "", "dicom2nifti/ref/compressed_rle.nii.gz" },
    Conversion{ "dicom2nifti/philips_enhanced", "", "dicom2nifti/ref/philips_enhanced.nii.gz" },
    Conversion{ "dcm_qa_enh/philips_fieldmap", "801.2", "dcm_qa_enh/ref/Philips_WIP_B0_NS_801_e2_fieldmaphz.nii" },
    Conversion{ "dcm_qa_enh/siemens_xa10", "6.1", "dcm_qa_enh/ref/Siemens_REST1_w_SMS_PF7-8_6.nii", 0 },
    Conversion{ "dcm_qa_enh/siemens_xa10", "6.4", "dcm_qa_enh/ref/Siemens_REST1_w_SMS_PF7-8_6.nii", 3 }));

TEST(RealDicom, AMosaicIsRefused)
{
  SKIP_WITHOUT_DATA("dicom/dcm_qa/siemens_mosaic");
  EXPECT_THAT([] { OpenImage(RealData("dicom/dcm_qa/siemens_mosaic")); },
              testing::AllOf(Refuses("mosaic"), Refuses("dcm2niix")));
}

TEST(RealDicom, ACompressedSliceCutShortIsRefused)
{
  SKIP_WITHOUT_DATA("dicom/dicom2nifti/compressed_rle");
  const Scratch scratch;
  for (const char * codec : { "j2k", "jpeg", "rle" })
  {
    const std::string whole =
      ReadFile(RealData(Text("dicom/dicom2nifti/compressed_", codec, "/IM-0001-0001-0001.dcm")));
    for (const std::size_t lost : { 1, 8, 100, 10000 })
    {
      EXPECT_THAT([&] { OpenImage(scratch.Write("slice", whole.substr(0, whole.size() - lost))); },
                  Refuses("truncated"));
    }
  }
}

TEST(RealDicom, LabelsInAnotherVoxelOrderLandOnTheirOrgan)
{
  SKIP_WITHOUT_DATA("ct/example_seg_dicom.nii.gz");
  const Image ct = OpenImage(RealData("ct/example_ct_dicom"));
  const auto labels = Values(Align(OpenLabels(RealData("ct/example_seg_dicom.nii.gz")), ct, Content::Labels).Load());
  const auto units = Values(ct.Load());
  constexpr int liver = 5;
  std::int64_t soft = 0;
  for (std::size_t i = 0; i < labels.size(); ++i)
  {
    soft += labels[i] == liver && units[i] > 0 && units[i] < 200 ? 1 : 0;
  }
  EXPECT_GT(soft, 0.97 * std::count(labels.begin(), labels.end(), liver));
}

class TiltedHead : public testing::Test
{
protected:
  static std::string
  Slice(int number)
  {
    return RealData(Text("dicom/dcm_qa_ct/ge_tilt_uneven/", number / 10, number % 10, ".dcm"));
  }
  void
  SetUp() override
  {
    SKIP_WITHOUT_DATA("dicom/dcm_qa_ct/ge_tilt_uneven/28.dcm");
  }
};

TEST_F(TiltedHead, KeepsItsVolumeAndCentre)
{
  struct Head
  {
    double volume = 0;
    Point moment{};

    void
    Add(const Image & image, double voxelVolume)
    {
      const Volume units = image.Load();
      ForEachVoxel(image.grid, [&](const Index & index, const Point & point) {
        if (*units.At<std::int16_t>(index) > -500)
        {
          volume += voxelVolume;
          moment = moment + voxelVolume * point;
        }
      });
    }
  };
  std::vector<Image> slices;
  for (int number = 1; number <= 28; ++number)
  {
    slices.push_back(OpenImage(Slice(number)));
  }
  Head scanned;
  for (int i = 0; i < 28; ++i)
  {
    const Grid & grid = slices[i].grid;
    const int below = std::max(i - 1, 0);
    const int above = std::min(i + 1, 27);
    scanned.Add(slices[i],
                grid.spacing[0] * grid.spacing[1] *
                  Dot(slices[above].grid.origin - slices[below].grid.origin, Axis(grid, 2)) / (above - below));
  }
  Head resampled;
  const Image image = OpenImage(RealData("dicom/dcm_qa_ct/ge_tilt_uneven"));
  resampled.Add(image, image.grid.VoxelVolume());
  EXPECT_NEAR(resampled.volume / scanned.volume, 1, 0.015);
  EXPECT_LT(Length(1 / resampled.volume * resampled.moment - 1 / scanned.volume * scanned.moment), 0.5);
}

TEST_F(TiltedHead, MissesAnyInnerSlice)
{
  for (int missing = 2; missing < 28; ++missing)
  {
    std::vector<std::string> files;
    for (int number = 1; number <= 28; ++number)
    {
      if (number != missing)
      {
        files.push_back(Slice(number));
      }
    }
    EXPECT_THAT(FindDicomSeries(files).series.at(0).problem, testing::HasSubstr("missing")) << missing;
  }
}
} // namespace
} // namespace voxclass
