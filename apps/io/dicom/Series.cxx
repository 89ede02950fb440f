#include "io/FormatCodes.h"
#include "io/Sources.h"
#include "io/dicom/DicomFrame.h"
#include "voxclass/Error.h"

#include <algorithm>

namespace voxclass
{
namespace
{
std::pair<double, double>
StoredRange(const DicomFile & file)
{
  const double values = std::ldexp(1.0, file.bitsStored);
  return file.isSigned ? std::pair(-values / 2, values / 2 - 1) : std::pair(0.0, values - 1);
}

bool
IsInverted(const DicomFile & file)
{
  return file.photometric == "MONOCHROME1";
}

/** From a stored number to its value. MONOCHROME1 is turned over first, as ITK does. */
std::pair<double, double>
SlopeAndIntercept(const DicomFrame & frame)
{
  if (frame.file->samples > 1)
  {
    return { 1, 0 };
  }
  const auto [lowest, highest] = StoredRange(*frame.file);
  return IsInverted(*frame.file) ? std::pair(-frame.slope, frame.intercept + frame.slope * (lowest + highest))
                                 : std::pair(frame.slope, frame.intercept);
}

/** The narrowest type that holds every value that any frame could have. */
Scalar
ValueType(const DicomFrames & frames)
{
  double least = 0;
  double most = 0;
  for (const DicomFrame & frame : frames)
  {
    const auto [slope, intercept] = SlopeAndIntercept(frame);
    if (slope != std::rint(slope) || intercept != std::rint(intercept))
    {
      return Scalar::Float32;
    }
    const auto [lowest, highest] = StoredRange(*frame.file);
    least = std::min({ least, slope * lowest + intercept, slope * highest + intercept });
    most = std::max({ most, slope * lowest + intercept, slope * highest + intercept });
  }
  for (const Scalar scalar : { Scalar::UInt8, Scalar::Int16, Scalar::UInt16, Scalar::Int32 })
  {
    if (Holds(scalar, least) && Holds(scalar, most))
    {
      return scalar;
    }
  }
  return Scalar::Float32;
}

void
Rescale(const Volume & stored, const DicomFrame & frame, std::int64_t z, const Volume & result)
{
  const auto [slope, intercept] = SlopeAndIntercept(frame);
  const auto [lowest, highest] = StoredRange(*frame.file);
  const std::int64_t count = stored.box.Size(0) * stored.format.components;
  Volume flat = stored;
  flat.format.components = 1;
  flat.box.end[0] = count;
  std::vector<double> row(count);
  for (std::int64_t y = 0; y < stored.box.Size(1); ++y)
  {
    flat.ReadRow({ 0, y, frame.index }, count, 0, row.data());
    VisitScalar(result.format.scalar, [&, a = slope, b = intercept, low = lowest, high = highest](auto zero) {
      using Value = decltype(zero);
      std::transform(row.begin(), row.end(), result.At<Value>({ 0, y, z }), [=](double number) {
        // GDCM drops the bits above the stored ones, and extends the sign, only for uncompressed pixels.
        const double span = high - low + 1;
        return static_cast<Value>(
          a * (number < low || number > high ? number - span * std::floor((number - low) / span) : number) + b);
      });
    });
  }
}

Volume
ReadVoxels(const DicomFrames & frames, const Box & extent, const PixelFormat & format, const Execution & execution)
{
  std::map<std::string, std::vector<std::int64_t>> slicesByFile;
  for (std::size_t z = 0; z < frames.size(); ++z)
  {
    slicesByFile[frames[z].file->path].push_back(z);
  }
  const std::vector<std::pair<std::string, std::vector<std::int64_t>>> files(slicesByFile.begin(), slicesByFile.end());
  Volume result = Volume::Allocate(extent, format);
  execution.ForEach(files.size(), [&](std::int64_t i, int) {
    const std::vector<std::int64_t> & slices = files[i].second;
    const Volume stored = DecodePixels(*frames[slices[0]].file);
    for (const std::int64_t z : slices)
    {
      Rescale(stored, frames[z], z, result);
    }
  });
  return result;
}

void
Place(const DicomFrames & frames, FileImage & image)
{
  const DicomFrame & first = frames[0];
  const std::int64_t count = frames.size();
  const double step = count > 1             ? Dot(frames.back().position - first.position, first.Normal()) / (count - 1)
                      : first.thickness > 0 ? first.thickness
                                            : 1;
  const Placement placement{
    { first.spacing[0] * first.axes[0], first.spacing[1] * first.axes[1], step * first.Normal() }, first.position
  };
  image.placed = first.placed;
  image.SetShape(
    first.placed ? 3 : 2, { first.file->columns, first.file->rows, count }, first.file->samples, placement);

  // Positions are written with few decimals, and orientations too, which adds up along the stack.
  for (std::int64_t z = 0; z < count && image.slices.empty(); ++z)
  {
    const Point error = image.grid.ToIndex(frames[z].position) - Point{ 0, 0, static_cast<double>(z) };
    if (std::max(std::abs(error[0]), std::abs(error[1])) > 0.25 || std::abs(error[2]) > 0.1)
    {
      for (const DicomFrame & frame : frames)
      {
        image.slices.push_back(frame.position);
      }
    }
  }
}

FileImage
OpenFrames(const DicomSeries & series, const std::string & name, const Execution & execution)
{
  if (!series.problem.empty())
  {
    throw Error("Cannot read series ", series.id, " of ", name, ": ", series.problem);
  }
  const DicomFile & first = *series.frames->front().file;
  FileImage image(name, "DICOM");
  image.files = series.files;
  image.identifiers = first.identifiers;
  image.modality = series.modality == "CT"                              ? Modality::CT
                   : series.modality == "MR"                            ? Modality::MR
                   : series.modality.empty() || series.modality == "OT" ? Modality::Auto
                                                                        : Modality::Other;
  Place(*series.frames, image);
  if (IsInverted(first))
  {
    image.notes.push_back(
      Text(name, " is MONOCHROME1; its values were inverted, as ITK does, so that bright is high."));
  }
  if (series.size[2] == 1 && image.placed)
  {
    image.notes.push_back(Text(name, " is a single slice; for a volume, give the folder of its series."));
  }

  const Box extent = image.grid.extent;
  const PixelFormat format{ ValueType(*series.frames), first.samples, first.samples == 3 };
  // GDCM holds a file, its decoded pixels and working copies of them.
  const std::int64_t fileBytes =
    first.rows * first.columns * first.frameCount * first.samples * first.bitsAllocated / 8;
  image.heldBytes =
    extent.Count() * format.Bytes() + 5 * fileBytes * std::min<std::int64_t>(execution.Workers(), series.files.size());
  image.source =
    WholeSource(format, [=, frames = series.frames] { return ReadVoxels(*frames, extent, format, execution); });
  return image;
}

} // namespace

FileImage
OpenChosenSeries(const DicomContents & contents,
                 const std::string & choice,
                 const std::string & path,
                 const Execution & execution)
{
  FileImage image = OpenFrames(ChooseSeries(contents, choice, path), path, execution);
  if (choice.empty() && contents.series.size() > 1)
  {
    image.notes.push_back(
      Text("In ", path, ", ", contents.series.size() - 1, " localiser(s) or screen capture(s) were passed over."));
  }
  return image;
}

Image
OpenSeries(const DicomSeries & series, const std::string & name, const Execution & execution)
{
  FileImage image = OpenFrames(series, name, execution);
  Regularise(image, Content::Intensities, execution);
  return image;
}
} // namespace voxclass
