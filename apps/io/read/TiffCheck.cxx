#include "io/read/TiffCheck.h"

#include "io/InputFile.h"
#include "io/MutedLibraries.h"
#include "voxclass/Error.h"

#include <tiffio.h>

#include <cstring>

namespace voxclass
{
namespace
{
template <typename T>
T
Field(TIFF * tiff, std::uint32_t tag)
{
  T value{};
  TIFFGetFieldDefaulted(tiff, tag, &value);
  return value;
}

std::array<std::uint32_t, 5>
PageLayout(TIFF * tiff)
{
  return { Field<std::uint32_t>(tiff, TIFFTAG_IMAGEWIDTH),
           Field<std::uint32_t>(tiff, TIFFTAG_IMAGELENGTH),
           Field<std::uint16_t>(tiff, TIFFTAG_BITSPERSAMPLE),
           Field<std::uint16_t>(tiff, TIFFTAG_SAMPLESPERPIXEL),
           Field<std::uint16_t>(tiff, TIFFTAG_SAMPLEFORMAT) };
}

/** libtiff takes a page whose link to the next is cut off for the last. */
void
CheckLastLink(TIFF * tiff, const std::string & path)
{
  if (TIFFIsBigTIFF(tiff) != 0)
  {
    return;
  }
  constexpr int entryBytes = 12;
  const InputFile file(path);
  const auto directory = static_cast<std::int64_t>(TIFFCurrentDirOffset(tiff));
  std::uint16_t entries = 0;
  std::uint32_t link = 0;
  file.ReadAt(directory, &entries, sizeof(entries));
  if (TIFFIsByteSwapped(tiff) != 0)
  {
    TIFFSwabShort(&entries);
  }
  file.ReadAt(directory + sizeof(entries) + entries * entryBytes, &link, sizeof(link));
}
} // namespace

void
CheckTiff(const std::string & path, const PixelFormat & format)
{
  const MutedLibraries muted;
  const std::unique_ptr<TIFF, decltype(&TIFFClose)> file(TIFFOpen(path.c_str(), "r"), TIFFClose);
  TIFF * tiff = file.get();
  if (tiff == nullptr)
  {
    RefuseTruncated(path);
  }

  const auto layout = PageLayout(tiff);
  if (layout[2] > 8 * format.Bytes() / format.components || layout[3] > format.components)
  {
    throw Error(
      path, " has tiles, planes or samples of which ITK would lose bits or channels; save it in strips, or as NRRD.");
  }
  const char * description = Field<const char *>(tiff, TIFFTAG_IMAGEDESCRIPTION);
  if (description != nullptr && std::strstr(description, "hyperstack=true") != nullptr &&
      (std::strstr(description, "\nchannels=") != nullptr || std::strstr(description, "\nframes=") != nullptr))
  {
    throw Error(path,
                " is a hyperstack, whose channels or times ITK would stack as slices; save each as a file of its own.");
  }

  for (bool afterThumbnail = false;;)
  {
    if ((Field<std::uint32_t>(tiff, TIFFTAG_SUBFILETYPE) & (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK)) != 0)
    {
      afterThumbnail = true;
    }
    else if (afterThumbnail || PageLayout(tiff) != layout)
    {
      throw Error("The pages of ",
                  path,
                  " differ in size or type, so they are no volume; save the one you need as a file of its own.");
    }
    if (TIFFLastDirectory(tiff) != 0)
    {
      return CheckLastLink(tiff, path);
    }
    if (TIFFReadDirectory(tiff) == 0)
    {
      RefuseTruncated(path);
    }
  }
}
} // namespace voxclass
