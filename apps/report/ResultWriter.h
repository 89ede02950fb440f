#ifndef voxclass_report_ResultWriter_h
#define voxclass_report_ResultWriter_h

#include "voxclass/Segmenter.h"

namespace voxclass
{
/** The results for people that a job wants. An empty path is not written. */
struct ResultRequest
{
  /** Tab-separated if the name ends in ".tsv", else comma-separated. */
  std::string stats;
  std::string report;

  /** A folder, and "vtp" or "stl". */
  std::string surfaces;
  std::string surfaceFormat = "vtp";

  /** Refuses, before the work starts, surfaces that cannot be made: in 2D, in another format, or without VTK. */
  void
  Check(const Grid & grid) const;

  /** The memory that a ResultWriter takes besides the pieces, as far as it can be known beforehand. */
  std::int64_t
  HeldBytes(const Grid & grid, const Execution & execution) const;
};

/** What the report says of the run. */
struct RunFacts
{
  std::string command;
  std::vector<std::string> notes;
  std::int64_t nonFiniteVoxels = 0;
  /** In lower case: words that the page must not repeat. */
  std::vector<std::string> identifiers{};
};

/** Gathers a segmentation slab by slab, then writes its statistics, report and surfaces. */
class ResultWriter
{
public:
  /** `styles` gives every class a name and a colour. The segmenter must outlive the writer. */
  ResultWriter(ResultRequest request,
               const Segmenter & segmenter,
               const std::map<Label, ClassStyle> & styles,
               const Execution & execution);
  ~ResultWriter();

  /** Which outputs Add() needs besides the labels. */
  bool
  NeedsConfidence() const;
  bool
  NeedsFractions() const;
  bool
  NeedsCorrected() const;

  /** What Add() itself takes for each voxel of a slab. */
  static constexpr std::int64_t BytesPerVoxel = 2;

  /** The next of Slabs(), after Segmenter::Segment. It loads that slab of the subject's images. */
  void
  Add(const Box & slab, const Outputs & outputs, const Execution & execution);

  /** Writes each file atomically and returns their paths. The report loads the subject's images once more. */
  std::vector<std::string>
  Write(const RunFacts & facts, const Execution & execution);

private:
  struct Parts;
  std::unique_ptr<Parts> m_Parts;
};
} // namespace voxclass

#endif
