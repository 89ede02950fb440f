#include "ItkReference.h"
#include "support/Scratch.h"

#include "nifti1_io.h"
#include "support/WriteImage.h"

#include <cstring>

namespace voxclass
{
namespace
{
using testing::Each;
using testing::ElementsAre;
using testing::IsEmpty;

class Nifti : public testing::Test
{
protected:
  Nifti()
  {
    WriteImage(scratch / "plain.nii", grid, volume);
    header = HeaderOf("plain.nii");
    voxels = scratch.Read("plain.nii").substr(sizeof(header));
  }

  nifti_1_header
  HeaderOf(const std::string & name) const
  {
    nifti_1_header read;
    std::memcpy(&read, scratch.Read(name).data(), sizeof(read));
    return read;
  }

  /** With the header as it now stands. */
  Image
  Open(const std::string & name = "changed.nii") const
  {
    return OpenImage(
      scratch.Write(name, std::string(reinterpret_cast<const char *>(&header), sizeof(header)) + voxels));
  }

  std::string
  WriteLabelsFor(const Image & image) const
  {
    return Saved(scratch / "labels.nii", image.grid, image.Load(), { {}, image.niftiFrame, {} });
  }

  Scratch scratch;
  const Grid grid = Placement{ { { { 1, 0, 0 }, { 0, 2, 0 }, { 0, 0, 3 } } }, { 10, 20, 30 } }.ToGrid(3, { 6, 5, 4 });
  const Volume volume = Pattern(grid);
  nifti_1_header header{};
  std::string voxels;
};

TEST_F(Nifti, FormsThatDifferAreNamedAndRepeatedInTheOutput)
{
  header.srow_x[3] += 7;
  for (const short code : { 1, 2, 4 })
  {
    header.sform_code = code;
    const Image image = Open();
    EXPECT_THAT(image.notes, HasNote(code == 1 ? "the sform was used" : "the qform was used"));
    EXPECT_TRUE(image.grid.Matches(GridInItk(image.name)));
    EXPECT_TRUE(GridInItk(WriteLabelsFor(image)).Matches(image.grid));
    // nibabel follows the sform.
    EXPECT_EQ(HeaderOf("labels.nii").sform_code, code);
    EXPECT_THAT(HeaderOf("labels.nii").srow_x, testing::ElementsAreArray(header.srow_x));
  }
}

TEST_F(Nifti, AMaskOnTheOverruledSformFitsVoxelByVoxel)
{
  header.srow_x[3] += 2;
  header.sform_code = NIFTI_XFORM_ALIGNED_ANAT;
  const Image image = Open();
  header.qform_code = 0;
  EXPECT_EQ(Values(Align(Open("mask.nii"), image, Content::Labels).Load()), Values(volume));
}

TEST_F(Nifti, OutputsRepeatNoTextOfTheInput)
{
  std::memcpy(header.descrip, "SECRET", 6);
  std::memcpy(header.aux_file, "SECRET", 6);
  WriteLabelsFor(Open());
  EXPECT_THAT(scratch.Read("labels.nii"), testing::Not(testing::HasSubstr("SECRET")));
}

TEST_F(Nifti, RoundingNoiseInALoneSformIsAcceptedAndItkReadsTheOutput)
{
  header.qform_code = 0;
  header.srow_x[1] = 1e-3F;
  const Image image = Open();
  EXPECT_TRUE(image.grid.Matches(grid));
  EXPECT_THAT(image.notes, IsEmpty());
  EXPECT_TRUE(GridInItk(WriteLabelsFor(image)).Matches(grid));
}

TEST_F(Nifti, ShearWithinSlicesIsRefusedAndTiltIsResampled)
{
  header.qform_code = 0;
  header.srow_y[2] = -2;
  const Image tilted = Open();
  EXPECT_THAT(tilted.notes, HasNote("gantry tilt"));
  EXPECT_EQ(ValueAt(tilted.Load(), { 2, 4, 3 }), ValueAt(volume, { 2, 1, 3 }));
  header.srow_x[1] = 0.2F;
  EXPECT_THAT([&] { Open(); }, Refuses("sheared"));
}

TEST_F(Nifti, TheSformGivesTheSpacingWherePixdimDisagrees)
{
  header.qform_code = 0;
  header.pixdim[3] = 1;
  EXPECT_TRUE(Open().grid.Matches(grid));
}

TEST_F(Nifti, NoFormsAreReported)
{
  header.qform_code = header.sform_code = 0;
  const Image image = Open();
  EXPECT_THAT(image.notes, HasNote("neither a qform nor an sform"));
  EXPECT_TRUE(image.grid.Matches(GridInItk(image.name)));
}

TEST_F(Nifti, SlopeScalesAndASlopeOfZeroDoesNot)
{
  header.scl_inter = 100;
  header.scl_slope = 0.5;
  EXPECT_EQ(Values(Open().Load())[2], 101.5);
  EXPECT_THAT([&] { OpenLabels(scratch / "changed.nii").Load(); }, Refuses("whole numbers"));
  for (const float off : { 0.0F, std::nanf("") })
  {
    header.scl_slope = off;
    EXPECT_EQ(Values(Open().Load()), Values(volume));
  }
}

TEST_F(Nifti, VolumesBecomeChannels)
{
  header.dim[0] = 4;
  EXPECT_EQ(Open().source->Format().components, 1);
  header.dim[3] = header.dim[4] = 2;
  const Image image = Open();
  EXPECT_EQ(image.volumes, 2);
  EXPECT_EQ(ValueAt(image.Load(), { 3, 2, 1 }, 0), ValueAt(volume, { 3, 2, 1 }));
  EXPECT_EQ(ValueAt(image.Load(), { 3, 2, 1 }, 1), ValueAt(volume, { 3, 2, 3 }));
  EXPECT_THAT([&] { OpenLabels(image.name); }, Refuses("2 values for each voxel"));
  EXPECT_THAT([&] { OpenMask(image.name); }, Refuses("2 values for each voxel"));
}

TEST_F(Nifti, UnitsBecomeMillimetresAndOddSpacingIsReported)
{
  header.xyzt_units = NIFTI_UNITS_METER | NIFTI_UNITS_SEC;
  const Image image = Open();
  EXPECT_THAT(image.grid.spacing, ElementsAre(1000, 2000, 3000));
  EXPECT_THAT(image.notes, HasNote("units"));
  EXPECT_TRUE(GridInItk(WriteLabelsFor(image)).Matches(GridInItk(image.name)));
}

TEST_F(Nifti, ReadsTheOtherByteOrder)
{
  swap_nifti_header(&header, 1);
  nifti_swap_2bytes(voxels.size() / 2, voxels.data());
  EXPECT_EQ(Values(Open().Load()), Values(volume));
  EXPECT_TRUE(Open().grid.Matches(grid));
}

TEST_F(Nifti, ReadsAPairOfFiles)
{
  WriteWithItk(scratch / "pair.hdr", grid, volume, false);
  for (const char * name : { "pair.hdr", "pair.img" })
  {
    EXPECT_EQ(Values(OpenImage(scratch / name).Load()), Values(volume));
  }
}

TEST_F(Nifti, AnUncompressedTwinIsNotReadInPlaceOfTheFile)
{
  WriteImage(scratch / "plain.nii.gz", grid, MakeVolume(grid, { Scalar::Int16 }, [](auto...) { return 9; }));
  EXPECT_THAT(Values(OpenImage(scratch / "plain.nii.gz").Load()), Each(9));
}

TEST_F(Nifti, LetterCaseAndAWrongGzipExtensionDoNotMatter)
{
  WriteImage(scratch / "packed.nii.gz", grid, volume);
  for (const char * name : { "a.Nii", "b.nii.GZ", "c.NII.GZ", "d.nii" })
  {
    for (const char * source : { "plain.nii", "packed.nii.gz" })
    {
      EXPECT_EQ(Values(OpenImage(scratch.Write(name, scratch.Read(source))).Load()), Values(volume)) << name << source;
    }
  }
}

TEST_F(Nifti, ReadsGzipInSeveralMembers)
{
  const std::string whole = scratch.Read("plain.nii");
  const std::string path = scratch / "members.nii.gz";
  for (const std::string & part : { whole.substr(0, 100), whole.substr(100, 300), whole.substr(400) })
  {
    znzFile file = znzopen(path.c_str(), "ab", 1);
    znzwrite(part.data(), 1, part.size(), file);
    znzclose(file);
  }
  EXPECT_EQ(Values(OpenImage(path).Load()), Values(volume));
}

TEST_F(Nifti, ExplainsWhatItCannotRead)
{
  header.datatype = DT_COMPLEX64;
  EXPECT_THAT([&] { Open(); }, Refuses("COMPLEX64"));
  header.magic[0] = 0;
  EXPECT_THAT([&] { Open(); }, Refuses("Analyze"));
  header.sizeof_hdr = 540;
  EXPECT_THAT([&] { Open(); }, Refuses("NIfTI-2"));
}
} // namespace
} // namespace voxclass
