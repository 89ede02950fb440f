#include "io/ImageWriter.h"

#include "io/AtomicFile.h"
#include "io/FormatCodes.h"
#include "io/PictureIO.h"
#include "io/write/Encoder.h"
#include "voxclass/Error.h"

#include <cstring>
#include <filesystem>

namespace voxclass
{
namespace
{
class PictureEncoder : public Encoder
{
public:
  PictureEncoder(const std::string & path, const Grid & grid, const PixelFormat & format)
    : m_File(path)
    , m_Png(ImageExtension(path) == ".png")
    , m_Grid(grid)
  {
    if (m_Png && grid.extent.Size(2) > 1)
    {
      throw Error("Cannot write ", path, ": PNG holds one slice, and this is a volume; write .nii.gz, .nrrd or .mha.");
    }
    const bool typeFits = m_Png ? format.scalar == Scalar::UInt8 || format.scalar == Scalar::UInt16
                                : format.scalar <= Scalar::Int16 || format.scalar == Scalar::Float32;
    if (!typeFits || (format.components > 1 && !format.colour))
    {
      throw Error("Cannot write ",
                  path,
                  ": ",
                  m_Png ? "PNG" : "TIFF",
                  " cannot hold ",
                  format.components,
                  " value(s) of type ",
                  ScalarNames[format.scalar],
                  " for each pixel; write .nii.gz, .nrrd or .mha.");
    }
    m_Whole = Volume::Allocate(grid.extent, format);
  }

  void
  Write(const Volume & slab) override
  {
    std::memcpy(m_Whole.At(slab.box.begin), slab.data, slab.Bytes());
  }

  void
  Finish() override
  {
    if (!WritePicture(m_File.TemporaryPath(), m_Png, m_Grid, m_Whole))
    {
      throw Error("Cannot write ", m_File.Target(), ": it did not read back whole; check that the disk has room.");
    }
  }

  void
  Commit() override
  {
    m_File.Commit();
  }

private:
  AtomicFile m_File;
  bool m_Png;
  Grid m_Grid;
  Volume m_Whole;
};

std::unique_ptr<Encoder>
MakeEncoder(const std::string & path, const Grid & grid, const PixelFormat & format, const WriteOptions & options)
{
  const std::string dataPath = ImageWriter::Files(path).back();
  if (IsPicture(path))
  {
    return std::make_unique<PictureEncoder>(path, grid, format);
  }
  const std::string extension = ImageExtension(path);
  ArrayLayout layout;
  if (extension == ".mha")
  {
    layout = MetaImageLayout(grid, format, "LOCAL");
  }
  else if (extension == ".mhd")
  {
    const std::string name = std::filesystem::path(dataPath).filename().string();
    if (name.find_first_of("%\n") != std::string::npos || name.rfind("LIST", 0) == 0)
    {
      throw Error("Cannot write ", path, ": MetaImage would take that name for a list of files; write .mha.");
    }
    layout = MetaImageLayout(grid, format, name);
    layout.headerPath = path;
  }
  else
  {
    layout = extension == ".nii" || extension == ".nii.gz" ? NiftiLayout(path, grid, format, options)
                                                           : NrrdLayout(grid, format, options);
  }
  return MakeArrayEncoder(dataPath, layout, grid.extent, format, options.execution);
}
} // namespace

ImageWriter::ImageWriter(const std::string & path,
                         const Grid & grid,
                         const PixelFormat & format,
                         const WriteOptions & options)
  : m_Encoder(MakeEncoder(path, grid, format, options))
  , m_Extent(grid.extent)
{}

ImageWriter::~ImageWriter() = default;

void
ImageWriter::Write(const Volume & slab)
{
  if (m_Extent.Offset(slab.box.begin) != m_Written || slab.box.Size(0) != m_Extent.Size(0) ||
      !m_Extent.Contains(slab.box))
  {
    throw std::logic_error("Slabs must be written whole and in order.");
  }
  m_Encoder->Write(slab);
  m_Written += slab.box.Count();
  if (m_Written == m_Extent.Count())
  {
    m_Encoder->Finish();
  }
}

void
ImageWriter::Commit()
{
  if (m_Written != m_Extent.Count())
  {
    throw std::logic_error("An image was committed before its last slab.");
  }
  m_Encoder->Commit();
}

std::vector<std::string>
ImageWriter::Files(const std::string & path)
{
  const std::string extension = ImageExtension(path);
  if (extension.empty() || extension == ".hdr" || extension == ".nhdr")
  {
    throw UsageError("Cannot write an image named ",
                     path,
                     "; end the name in .nii.gz, .nii, .nrrd, .seg.nrrd, .mha, .mhd, .png or .tif.");
  }
  if (extension == ".mhd")
  {
    return { path, WithoutImageExtension(path) + ".raw" };
  }
  return { path };
}

Scalar
LabelScalar(Label lowest, Label highest)
{
  for (const Scalar scalar : { Scalar::UInt8, Scalar::UInt16, Scalar::Int16, Scalar::Int32 })
  {
    if (Holds(scalar, lowest) && Holds(scalar, highest))
    {
      return scalar;
    }
  }
  return Scalar::Int64;
}
} // namespace voxclass
