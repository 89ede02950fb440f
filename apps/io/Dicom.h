#ifndef voxclass_io_Dicom_h
#define voxclass_io_Dicom_h

#include "io/Image.h"

namespace voxclass
{
struct DicomFrame;

/** One volume: the images of a DICOM series that share orientation, echo and time point. */
struct DicomSeries
{
  /** What --series takes: the series number, as "4", or "4.1" and "4.2" where one number has several volumes. */
  std::string id;

  std::string uid;
  std::string description;

  /** As in the files, such as "CT". */
  std::string modality;

  /** What sets it apart from the other volumes of its series, such as "echo 2"; or empty. */
  std::string part;

  /** How many volumes differ from this one in time alone, itself included. */
  int timePoints = 1;

  /** A localiser or screen capture, which is only read when asked for by its id. */
  bool auxiliary = false;

  /** Columns, rows and slices, as stored. */
  Index size{};

  /** Why it cannot be read, as a sentence; empty if it can. */
  std::string problem;

  /** In slice order, each once. */
  std::vector<std::string> files;
  std::shared_ptr<const std::vector<DicomFrame>> frames;

  /** For each slice, a hash of its position, orientation, echo and time. Parts of one series have none in common,
   * whereas copies of it do. */
  std::vector<std::size_t> sliceKeys;
};

struct DicomContents
{
  std::vector<DicomSeries> series;

  /** A sentence for each damaged DICOM file. The series that it may belong to carry it as their `problem`. */
  Notes damaged;
};

/** Whether the file begins as DICOM does, whatever its name. */
bool
IsDicomFile(const std::string & path);

/** Reads the headers of these files and groups them. Files that are not DICOM images are passed over. */
DicomContents
FindDicomSeries(const std::vector<std::string> & files, const Execution & execution = {});

/** The same for one file, or for all files in a folder and its subfolders. */
DicomContents
FindDicomSeriesIn(const std::string & path, const Execution & execution = {});

/** The series that `choice` names; if that is empty, the only one. Otherwise refuses, with a list. */
const DicomSeries &
ChooseSeries(const DicomContents & contents, const std::string & choice, const std::string & path);

/** Refuses a series that has a `problem`. `name` stands for it in messages. */
Image
OpenSeries(const DicomSeries & series, const std::string & name, const Execution & execution = {});
} // namespace voxclass

#endif
