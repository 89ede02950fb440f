#ifndef voxclass_test_ItkReference_h
#define voxclass_test_ItkReference_h

#include "support/TestImages.h"

#include "itkMetaImageIO.h"
#include "itkNiftiImageIO.h"
#include "itkNrrdImageIO.h"

namespace voxclass
{
inline itk::ImageIOBase::Pointer
ItkFile(const std::string & path)
{
  const std::string extension = ImageExtension(path);
  itk::ImageIOBase::Pointer io = itk::NrrdImageIO::New();
  if (extension == ".mha" || extension == ".mhd")
  {
    io = itk::MetaImageIO::New();
  }
  if (extension == ".nii" || extension == ".nii.gz" || extension == ".hdr")
  {
    io = itk::NiftiImageIO::New();
  }
  io->SetFileName(path);
  return io;
}

inline void
SelectAll(itk::ImageIOBase & io)
{
  itk::ImageIORegion region(io.GetNumberOfDimensions());
  for (unsigned int axis = 0; axis < io.GetNumberOfDimensions(); ++axis)
  {
    region.SetSize(axis, io.GetDimensions(axis));
  }
  io.SetIORegion(region);
}

inline Grid
GridInItk(const std::string & path)
{
  const auto io = ItkFile(path);
  io->ReadImageInformation();
  Grid grid = PlainGrid({ 1, 1, 1 }, static_cast<int>(io->GetNumberOfDimensions()));
  for (int axis = 0; axis < grid.dimension; ++axis)
  {
    grid.extent.end[axis] = io->GetDimensions(axis);
    grid.spacing[axis] = io->GetSpacing(axis);
    grid.origin[axis] = io->GetOrigin(axis);
    for (int row = 0; row < grid.dimension; ++row)
    {
      grid.direction[row][axis] = io->GetDirection(axis)[row];
    }
  }
  return grid;
}

inline std::string
BytesInItk(const std::string & path)
{
  const auto io = ItkFile(path);
  io->ReadImageInformation();
  SelectAll(*io);
  std::string bytes(io->GetImageSizeInBytes(), '\0');
  io->Read(bytes.data());
  return bytes;
}

inline void
WriteWithItk(const std::string & path, const Grid & grid, const Volume & volume, bool compressed)
{
  const auto io = ItkFile(path);
  io->SetNumberOfDimensions(grid.dimension);
  for (int axis = 0; axis < grid.dimension; ++axis)
  {
    io->SetDimensions(axis, grid.extent.end[axis]);
    io->SetSpacing(axis, grid.spacing[axis]);
    io->SetOrigin(axis, grid.origin[axis]);
    const Point along = Axis(grid, axis);
    io->SetDirection(axis, std::vector<double>(along.begin(), along.begin() + grid.dimension));
  }
  VisitScalar(volume.format.scalar,
              [&](auto zero) { io->SetComponentType(itk::ImageIOBase::MapPixelType<decltype(zero)>::CType); });
  io->SetNumberOfComponents(volume.format.components);
  io->SetPixelType(volume.format.components > 1 ? itk::IOPixelEnum::VECTOR : itk::IOPixelEnum::SCALAR);
  io->SetUseCompression(compressed);
  SelectAll(*io);
  io->Write(volume.data);
}
} // namespace voxclass

#endif
