#include "io/MutedLibraries.h"
#include "io/Sources.h"
#include "io/dicom/DicomFrame.h"
#include "voxclass/Error.h"

#include "gdcmImageChangePhotometricInterpretation.h"
#include "gdcmPixmapReader.h"

namespace voxclass
{
namespace
{
Volume
Interleaved(const Volume & planar)
{
  Volume result = Volume::Allocate(planar.box, planar.format);
  const std::int64_t pixels = planar.box.Size(0) * planar.box.Size(1);
  for (std::int64_t frame = 0; frame < planar.box.Size(2); ++frame)
  {
    for (int sample = 0; sample < 3; ++sample)
    {
      CopyStrided(planar.At({ 0, 0, frame }) + sample * pixels, 1, result.At({ 0, 0, frame }) + sample, 3, 1, pixels);
    }
  }
  return result;
}

void
ConvertToRgb(const Volume & ybr)
{
  auto * pixels = static_cast<std::uint8_t *>(ybr.data);
  for (std::uint8_t * pixel = pixels; pixel < pixels + ybr.Bytes(); pixel += 3)
  {
    gdcm::ImageChangePhotometricInterpretation::YBR2RGB(pixel, pixel);
  }
}

/** Nothing if GDCM fails, or finds another shape in the compressed stream than the header gives. */
Volume
Decode(const DicomFile & file)
{
  const int doublings = file.bitsAllocated / 16;
  const PixelFormat format{ static_cast<Scalar>(2 * doublings + (file.isSigned ? 1 : 0)),
                            file.samples,
                            file.samples == 3 };
  gdcm::PixmapReader reader;
  reader.SetFileName(file.path.c_str());
  if (!reader.Read())
  {
    return {};
  }
  const gdcm::Pixmap & pixmap = reader.GetPixmap();
  const gdcm::ByteValue * native = pixmap.GetDataElement().GetByteValue();
  Volume volume = Volume::Allocate({ {}, { file.columns, file.rows, file.frameCount } }, format);
  const auto fits = [&] { return pixmap.GetBufferLength() == volume.Bytes() && pixmap.GetColumns() == file.columns; };
  const bool isShort = native != nullptr && native->GetLength() < volume.Bytes() && file.photometric != "YBR_FULL_422";
  if (isShort || !fits() || !pixmap.GetBuffer(static_cast<char *>(volume.data)) || !fits())
  {
    return {};
  }

  if (format.colour)
  {
    using Colours = gdcm::PhotometricInterpretation;
    if (pixmap.GetPlanarConfiguration() == 1)
    {
      volume = Interleaved(volume);
    }
    if (const Colours colours = pixmap.GetPhotometricInterpretation();
        colours == Colours::YBR_FULL || colours == Colours::YBR_FULL_422)
    {
      ConvertToRgb(volume);
    }
  }
  return volume;
}
} // namespace

Volume
DecodePixels(const DicomFile & file)
{
  const MutedLibraries muted;
  std::string cause = "its pixels are corrupt, or compressed in a way that GDCM cannot decode";
  try
  {
    if (Volume volume = Decode(file))
    {
      return volume;
    }
  }
  catch (const gdcm::Exception &)
  {
    cause = "it is corrupt";
  }
  throw Error("Cannot read ", file.path, ": ", cause, "; copy it again, or convert the series with dcm2niix.");
}
} // namespace voxclass
