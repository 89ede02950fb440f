#include "io/NiftiFrame.h"
#include "io/read/FileImage.h"
#include "io/read/StoredArray.h"
#include "voxclass/Error.h"

#include "nifti1_io.h"

#include <cstring>
#include <filesystem>

namespace voxclass
{
namespace
{
constexpr int HeaderBytes = sizeof(nifti_1_header);

bool
IsGzip(const InputFile & file)
{
  return file.Head(2) == "\x1f\x8b";
}

nifti_1_header
ReadHeader(StoredArray & array)
{
  const std::string & path = array.file->Path();
  nifti_1_header header{};
  if (array.deflated)
  {
    Inflater(*array.file, 0).Read(&header, HeaderBytes);
  }
  else
  {
    array.file->ReadAt(0, &header, HeaderBytes);
  }

  int swappedSize = header.sizeof_hdr;
  nifti_swap_4bytes(1, &swappedSize);
  constexpr int secondVersionBytes = 540;
  if (header.sizeof_hdr == secondVersionBytes || swappedSize == secondVersionBytes)
  {
    throw Error(path, " is NIfTI-2, which ITK does not read; save it as NIfTI-1 or NRRD.");
  }
  array.swapped = swappedSize == HeaderBytes;
  if (array.swapped)
  {
    swap_nifti_header(&header, 1);
  }
  if (header.sizeof_hdr != HeaderBytes || header.dim[0] < 1 || header.dim[0] > 7)
  {
    throw Error(path, " is corrupt or not a NIfTI file; check its extension, or export it again.");
  }
  if (NIFTI_VERSION(header) != 1)
  {
    throw Error(
      path, " is Analyze 7.5 or corrupt: without NIfTI's mark it does not tell left from right; convert it to NIfTI.");
  }
  return header;
}

PixelFormat
ReadFormat(const nifti_1_header & header, const std::string & path)
{
  if (header.datatype == DT_RGB24)
  {
    return { Scalar::UInt8, 3, true, false };
  }
  if (header.datatype == DT_RGBA32)
  {
    return { Scalar::UInt8, 4, true, true };
  }
  const auto scalar = NiftiTypes.Find(header.datatype);
  if (!scalar)
  {
    throw Error(path,
                " has the voxel type ",
                nifti_datatype_string(header.datatype),
                ", which cannot be classified; save it as integers or floats.");
  }
  return { *scalar };
}

/** The file of voxels that belongs to a ".hdr". */
std::string
PairedFile(const std::string & path)
{
  const std::string stem = WithoutImageExtension(path);
  for (const char * extension : { ".img.gz", ".IMG" })
  {
    if (!std::filesystem::exists(stem + ".img") && std::filesystem::exists(stem + extension))
    {
      return stem + extension;
    }
  }
  return stem + ".img";
}

double
VoxelVolume(const Placement & placement)
{
  return std::abs(Dot(Cross(placement.steps[0], placement.steps[1]), placement.steps[2]));
}

/** Decides between qform and sform as ITK does, so that outputs in any format overlay the input there. */
Placement
ChoosePlacement(NiftiFrame & frame, const Index & size, FileImage & image)
{
  const nifti_1_header & header = frame.header;
  const Placement qform = frame.Qform();
  Placement sform = frame.Sform();
  if (size[2] == 1 && Length(sform.steps[2]) == 0)
  {
    sform.steps[2] = Unit(Cross(sform.steps[0], sform.steps[1]));
  }
  if (header.sform_code == 0)
  {
    return qform;
  }
  if (header.qform_code == 0)
  {
    return sform;
  }
  if (!sform.IsValid())
  {
    return qform;
  }

  // A sheared sform from the scanner is a tilted stack, whose qform would give wrong volumes.
  const bool sformWins =
    !qform.IsValid() || (header.sform_code == NIFTI_XFORM_SCANNER_ANAT &&
                         (!sform.IsSheared() || std::abs(VoxelVolume(sform) / VoxelVolume(qform) - 1) > 0.001));
  if (qform.IsValid() && (sform.IsSheared() || !qform.ToGrid(3, size).Matches(sform.ToGrid(3, size))))
  {
    image.notes.push_back(
      Text("The qform and sform of ", image.name, " differ; the ", sformWins ? "sform" : "qform", " was used."));
    if (!sformWins)
    {
      frame.overruledSform = sform;
    }
  }
  return sformWins ? sform : qform;
}
} // namespace

FileImage
OpenNifti(const std::string & path)
{
  FileImage image(path, "NIfTI");
  StoredArray array;
  array.file = std::make_shared<InputFile>(path);
  array.deflated = IsGzip(*array.file);
  const nifti_1_header header = ReadHeader(array);
  array.format = ReadFormat(header, path);

  const std::vector<std::int64_t> sizes(header.dim + 1, header.dim + 1 + header.dim[0]);
  const bool isVector = header.dim[0] == 5 && header.dim[4] == 1 && header.dim[5] > 1;
  const int dimension = isVector && header.dim[3] == 1 ? 2 : std::min<int>(header.dim[0], 3);
  auto frame = std::make_shared<NiftiFrame>(NiftiFrame::Of(header));
  image.placed = frame->header.qform_code != 0 || frame->header.sform_code != 0;
  if (!image.placed && dimension == 3)
  {
    image.notes.push_back(Text(path, " has neither a qform nor an sform, so its axes were taken to be LPS."));
  }
  const Index size{ header.dim[1], header.dim[2], dimension == 3 ? header.dim[3] : 1 };
  image.SetShape(dimension, sizes, array.format.components, ChoosePlacement(*frame, size, image));
  // ITK refuses a lone sform with the least rounding noise, and takes the voxel size from the qform's fields.
  if (frame->header.qform_code == 0 && frame->header.sform_code != 0 && dimension == 3)
  {
    frame->SetQform(image.grid, frame->header.sform_code);
  }
  image.niftiFrame = frame;

  if (std::isnan(header.vox_offset) || header.vox_offset < 0 || header.vox_offset > 1e9F)
  {
    throw Error(path, " is corrupt: its header puts the voxels at byte ", header.vox_offset, "; export it again.");
  }
  auto start = static_cast<std::int64_t>(header.vox_offset);
  if (NIFTI_ONEFILE(header))
  {
    start = std::max<std::int64_t>(start, HeaderBytes + 4);
  }
  else
  {
    array.file = std::make_shared<InputFile>(PairedFile(path));
    array.deflated = std::filesystem::path(array.file->Path()).extension() == ".gz";
  }
  (array.deflated ? array.skipped : array.offset) = start;

  // A slope of zero turns scaling off, the intercept too.
  if (std::isnormal(header.scl_slope) && !array.format.colour)
  {
    array.slope = header.scl_slope;
    array.intercept = std::isfinite(header.scl_inter) ? header.scl_inter : 0;
  }
  AttachVoxels(image, array);
  if (isVector)
  {
    image.volumes = 1;
  }
  return image;
}
} // namespace voxclass
