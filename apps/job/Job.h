#ifndef voxclass_job_Job_h
#define voxclass_job_Job_h

#include "io/Dicom.h"
#include "report/ClassVolume.h"
#include "voxclass/Segmenter.h"

namespace voxclass
{
/** The files of one subject. An empty path is no file. */
struct JobInputs
{
  /** The channels: files or DICOM folders. The first gives the grid. */
  std::vector<std::string> images;

  /** One choice for each DICOM folder among `images`, or several channels from a single folder. */
  std::vector<std::string> series;

  /** Series that were found beforehand. If there are any, they are the channels and `images` only names them. */
  std::vector<DicomSeries> foundSeries;

  /** "auto" (leave out padding, or do as the model did), "none", or a file. */
  std::string mask = "auto";

  std::string training;

  /** Other numbers for some of the training labels. */
  std::map<Label, Label> renumbering;

  std::string regions;
  std::vector<std::string> priorImages;

  /** The file's points come first. */
  std::string landmarkFile;
  std::vector<Point> landmarks;

  /** Names and colours for the classes. They win over those of the training labels and of the model. */
  std::string colourTable;
};

/** Where results go. An empty path is not written; only `labels` is required. */
struct JobOutputs
{
  std::string labels;
  std::string posteriors;
  std::string confidence;
  std::string fractions;
  std::string corrected;
  std::string stats;
  std::string report;
  std::string model;

  /** A folder, and "vtp" or "stl". */
  std::string surfaces;
  std::string surfaceFormat = "vtp";

  /** Writes NRRD labels as a Slicer segmentation even if their name does not end in ".seg.nrrd". */
  bool labelsAsSegmentation = false;

  /** For Slicer, whose inputs are temporary copies that may share a path with an output. */
  bool mayReplaceInputs = false;
};

struct Resources
{
  /** 0: one for each core. */
  int threads = 0;

  /** The most resident memory for the whole process, in bytes; 0 for no limit. */
  std::int64_t memory = 0;

  /** Hears the finished share of the whole job, and what it is doing, on the calling thread. Throwing aborts. */
  std::function<void(double share, const std::string & stage)> progress;

  /** These threads, and pieces that fit the memory. It reports no progress. */
  Execution
  ToExecution() const;
};

/** One segmentation, from files to files. */
struct Job
{
  JobInputs inputs;
  Recipe recipe;

  /** A saved model to apply, in place of fitting `recipe`. */
  std::string modelFile;

  /** If set, what `modelFile` holds, so that it is not read again. */
  Model model;
  Adaptation adaptation = Adaptation::Auto;
  JobOutputs outputs;
  Resources resources;

  /** For the report: the command that repeats this job. */
  std::string command;

  bool
  AppliesModel() const
  {
    return model || !modelFile.empty();
  }
};

/** A file that streams is read while computing, and counts as that. */
struct Seconds
{
  double read = 0;
  double compute = 0;
  double write = 0;
};

struct JobResult
{
  Model model;
  /** Whether the model was fitted to this subject, so that its Dice tells of this result. */
  bool fitted = false;
  Grid grid;
  std::vector<ClassVolume> classes;

  /** The voxels that were labelled 0 for being padding, and for not being finite. */
  std::int64_t paddingVoxels = 0;
  std::int64_t nonFiniteVoxels = 0;

  Notes notes;

  /** Every file that was written. */
  std::vector<std::string> written;

  Seconds seconds;
};

/** Throws UsageError for what is wrong whatever the files hold. */
void
CheckUsage(const Job & job);

/** Checks the outputs, reads, fits or applies, and writes. Throws Error or UsageError, and prints nothing. */
JobResult
RunJob(const Job & job);

struct LoadedSubject
{
  Subject subject;

  /** The first channel, whose grid all share. */
  Image reference;

  /** Whether a model of this subject never sees padding: what Recipe::masksPadding records. */
  bool masksPadding = false;
  std::int64_t paddingVoxels = 0;
  Notes notes;
};

/** Reads and aligns the inputs and, for the mask "auto", leaves out padding. `recipe` gives the unlabelled value. */
LoadedSubject
LoadSubject(const JobInputs & inputs, const Recipe & recipe, const Resources & resources);
} // namespace voxclass

#endif
