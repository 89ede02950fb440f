#include "io/Image.h"

#include "io/InputFile.h"
#include "io/dicom/DicomFrame.h"
#include "voxclass/Error.h"

#include <algorithm>
#include <filesystem>

namespace voxclass
{
namespace
{
FileImage
OpenFormat(const std::string & path, const ReadOptions & options, Content content)
{
  if (std::error_code code; !std::filesystem::is_directory(path, code))
  {
    const std::string extension = ImageExtension(path);
    if (extension == ".nii" || extension == ".nii.gz" || extension == ".hdr")
    {
      return OpenNifti(path);
    }
    if (extension == ".nrrd" || extension == ".seg.nrrd" || extension == ".nhdr")
    {
      return OpenNrrd(path);
    }
    if (extension == ".mha" || extension == ".mhd")
    {
      return OpenMetaImage(path);
    }
    if (!extension.empty())
    {
      return OpenPicture(path, content);
    }
    if (std::filesystem::path header = path;
        header.extension() == ".img" && std::filesystem::exists(header.replace_extension(".hdr"), code))
    {
      return OpenNifti(header.string());
    }
    if (InputFile(path).Size() == 0)
    {
      RefuseTruncated(path);
    }
    if (!IsDicomFile(path))
    {
      throw Error(
        path,
        " is in none of the formats NIfTI, NRRD, MetaImage, PNG, TIFF and DICOM; check its extension, or convert it.");
    }
  }
  return OpenChosenSeries(FindDicomSeriesIn(path, options.execution), options.series, path, options.execution);
}
} // namespace

FileImage
OpenAnyFormat(const std::string & path, const ReadOptions & options, Content content)
{
  FileImage image = OpenFormat(path, options, content);
  Regularise(image, content, options.execution);
  return image;
}

Image
OpenImage(const std::string & path, const ReadOptions & options)
{
  return OpenAnyFormat(path, options, Content::Intensities);
}

Image
Resident(Image image)
{
  image.source = InMemory(image.Load());
  return image;
}
} // namespace voxclass
