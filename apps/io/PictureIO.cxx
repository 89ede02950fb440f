#include "io/PictureIO.h"

#include "io/FormatCodes.h"
#include "io/Inflater.h"
#include "io/MutedLibraries.h"
#include "io/Sources.h"
#include "io/read/FileImage.h"
#include "io/read/TiffCheck.h"
#include "voxclass/Error.h"

#include "itkPNGImageIO.h"
#include "itkTIFFImageIO.h"

#include <cstring>

namespace voxclass
{
namespace
{
using Component = itk::IOComponentEnum;
constexpr ScalarCodes<Component> ItkTypes{ { Component::UCHAR,
                                             Component::CHAR,
                                             Component::USHORT,
                                             Component::SHORT,
                                             Component::UINT,
                                             Component::INT,
                                             Component::ULONGLONG,
                                             Component::LONGLONG,
                                             Component::FLOAT,
                                             Component::DOUBLE } };

itk::ImageIOBase::Pointer
MakeIO(const std::string & path, bool png)
{
  const itk::ImageIOBase::Pointer io =
    png ? itk::ImageIOBase::Pointer(itk::PNGImageIO::New()) : itk::ImageIOBase::Pointer(itk::TIFFImageIO::New());
  io->SetFileName(path);
  return io;
}

void
SelectAll(itk::ImageIOBase & io)
{
  itk::ImageIORegion region(io.GetNumberOfDimensions());
  for (unsigned int axis = 0; axis < io.GetNumberOfDimensions(); ++axis)
  {
    region.SetSize(axis, io.GetDimensions(axis));
  }
  io.SetIORegion(region);
}

/** Whether a call into ITK succeeds. Its own messages name source files and addresses, not causes. */
bool
Succeeds(const std::function<void()> & call)
{
  const MutedLibraries muted;
  try
  {
    call();
    return true;
  }
  catch (const itk::ExceptionObject &)
  {
    return false;
  }
}

[[noreturn]] void
RefuseInvalid(const std::string & path, const std::string & format)
{
  throw Error(path, " is truncated, corrupt or not a ", format, " file that ITK reads; export it again.");
}

template <typename TImageIO>
void
ReadPalette(const itk::ImageIOBase & io, Image & image)
{
  if (const auto * own = dynamic_cast<const TImageIO *>(&io))
  {
    const auto & palette = own->GetColorPalette();
    const bool wide = std::any_of(
      palette.begin(), palette.end(), [](const auto & rgb) { return std::max({ rgb[0], rgb[1], rgb[2] }) > 255; });
    for (std::size_t index = 1; index < palette.size(); ++index)
    {
      image.styles[index].colour = (wide ? 1 / 65535.0 : 1 / 255.0) *
                                   Point{ 1.0 * palette[index][0], 1.0 * palette[index][1], 1.0 * palette[index][2] };
    }
  }
}
} // namespace

FileImage
OpenPicture(const std::string & path, Content content)
{
  const InputFile file(path);
  const bool png = file.Head(4) == "\x89PNG";
  FileImage image(path, png || ImageExtension(path) == ".png" ? "PNG" : "TIFF");
  image.placed = false;
  const auto io = MakeIO(path, png);
  io->SetExpandRGBPalette(content != Content::Labels);
  if (!Succeeds([&] { io->ReadImageInformation(); }) || !ItkTypes.Find(io->GetComponentType()))
  {
    RefuseInvalid(path, image.fileFormat);
  }

  const int dimension = static_cast<int>(io->GetNumberOfDimensions());
  const int components = static_cast<int>(io->GetNumberOfComponents());
  std::vector<std::int64_t> sizes(dimension);
  Placement placement;
  for (int axis = 0; axis < dimension; ++axis)
  {
    sizes[axis] = io->GetDimensions(axis);
    placement.steps[axis][axis] = io->GetSpacing(axis);
  }
  image.SetShape(dimension, sizes, components, placement);
  const Box extent = image.grid.extent;
  if (png && extent.Count() > 8 * BestDeflateRatio * file.Size())
  {
    RefuseTruncated(path);
  }
  ReadPalette<itk::PNGImageIO>(*io, image);
  ReadPalette<itk::TIFFImageIO>(*io, image);

  const PixelFormat format{ *ItkTypes.Find(io->GetComponentType()),
                            components,
                            components == 3 || components == 4,
                            components == 2 || components == 4 };
  if (!png)
  {
    CheckTiff(path, format);
  }
  image.heldBytes = extent.Count() * format.Bytes();
  image.source = WholeSource(format, [=, fileFormat = image.fileFormat] {
    Volume volume = Volume::Allocate(extent, format);
    SelectAll(*io);
    if (!Succeeds([&] { io->Read(volume.data); }))
    {
      RefuseInvalid(path, fileFormat);
    }
    return volume;
  });
  return image;
}

bool
WritePicture(const std::string & path, bool png, const Grid & grid, const Volume & volume)
{
  const auto io = MakeIO(path, png);
  const int dimension = grid.extent.Size(2) > 1 ? 3 : 2;
  io->SetNumberOfDimensions(dimension);
  for (int axis = 0; axis < dimension; ++axis)
  {
    io->SetDimensions(axis, grid.extent.Size(axis));
    io->SetSpacing(axis, grid.spacing[axis]);
  }
  io->SetComponentType(ItkTypes[volume.format.scalar]);
  io->SetNumberOfComponents(volume.format.components);
  io->SetPixelType(volume.format.components == 1 ? itk::IOPixelEnum::SCALAR
                   : volume.format.alpha         ? itk::IOPixelEnum::RGBA
                                                 : itk::IOPixelEnum::RGB);
  io->SetUseCompression(true);
  SelectAll(*io);

  // ITK does not notice when the last bytes fail to reach the disk.
  bool same = false;
  return Succeeds([&] {
           io->Write(volume.data);
           const Volume written = OpenPicture(path, Content::Intensities).Load();
           same = written.Bytes() == volume.Bytes() && std::memcmp(written.data, volume.data, volume.Bytes()) == 0;
         }) &&
         same;
}
} // namespace voxclass
