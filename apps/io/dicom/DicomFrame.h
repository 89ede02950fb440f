#ifndef voxclass_io_dicom_DicomFrame_h
#define voxclass_io_dicom_DicomFrame_h

#include "io/Dicom.h"
#include "io/read/FileImage.h"

namespace voxclass
{
/** What the frames of one file share. */
struct DicomFile
{
  std::string path;
  std::string instanceUid;
  std::string seriesUid;
  std::string description;
  std::string modality;
  /** The parts of the patient's name, the ID, the birth date and the accession number. */
  std::vector<std::string> identifiers;
  std::optional<double> seriesNumber;
  std::optional<double> instanceNumber;

  std::int64_t columns = 0;
  std::int64_t rows = 0;
  std::int64_t frameCount = 1;
  int samples = 1;
  int bitsAllocated = 0;
  int bitsStored = 0;
  bool isSigned = false;
  std::string photometric;

  bool mosaic = false;

  /** A localiser, screen capture, dose or segmentation. */
  bool auxiliary = false;

  /** The rest of a sentence that begins with the path; empty if the file is sound. */
  std::string damage;
};

/** The attributes that tell apart the volumes of a series, in the order in which they are tried. */
enum Distinction : std::uint8_t
{
  EchoNumber,
  EchoTime,
  ImageType,
  Stack,
  TemporalPosition,
  InversionTime,
  TriggerTime,
  AcquisitionNumber,
  AcquisitionTime,
  DistinctionCount
};

/** One slice: a file, or one frame of a multi-frame file. */
struct DicomFrame
{
  std::shared_ptr<const DicomFile> file;
  std::int64_t index = 0;

  /** Whether it has a position and an orientation. */
  bool placed = false;
  Point position{};

  /** The unit vectors along a row and down a column, and the distance of the pixels along each. */
  std::array<Point, 2> axes{ { { 1, 0, 0 }, { 0, 1, 0 } } };
  std::array<double, 2> spacing{ 1, 1 };
  double thickness = 0;

  double slope = 1;
  double intercept = 0;
  std::array<std::string, DistinctionCount> distinctions;

  Point
  Normal() const
  {
    return Unit(Cross(axes[0], axes[1]));
  }
};

using DicomFrames = std::vector<DicomFrame>;

struct DicomHeader
{
  /** Null if the file is no DICOM image. */
  std::shared_ptr<const DicomFile> file;

  /** None if it is damaged. */
  DicomFrames frames;
};

DicomHeader
ReadDicomHeader(const std::string & path);

/** Positions that are closer, in millimetres, are the same. */
constexpr double SamePosition = 0.001;

/** Why frames of one orientation, in order along their normal, are no volume; empty if they are one. */
std::string
FindStackProblem(const DicomFrames & frames);

/** The stored values of all frames of a file, with the samples of a pixel side by side. */
Volume
DecodePixels(const DicomFile & file);

/** The series that `choice` names, with notes on what was passed over. */
FileImage
OpenChosenSeries(const DicomContents & contents,
                 const std::string & choice,
                 const std::string & path,
                 const Execution & execution);
} // namespace voxclass

#endif
