#ifndef voxclass_report_Report_h
#define voxclass_report_Report_h

#include "report/FeatureSpace.h"
#include "report/Histogram.h"
#include "report/Preview.h"
#include "report/ResultWriter.h"

namespace voxclass::report
{
/** Everything that a report shows. */
struct Report
{
  const Segmenter & segmenter;

  /** The model's, each with a name and a colour. */
  const std::vector<ClassInfo> & classes;
  const Statistics & statistics;
  const RunFacts & facts;

  /** Whether the sample is of training voxels. */
  bool trained = false;

  std::vector<ShownImage> images;
  EncodedPreview preview;

  /** One name and one histogram for each channel that is shown. */
  std::vector<std::string> channels;
  std::vector<Histogram> histograms;
  std::vector<FeaturePlot> plots;
};

/** The whole page. */
std::string
ReportPage(const Report & report);

/** What the page's scripts draw, as JSON that is safe within a script element. */
std::string
ReportData(const Report & report);
} // namespace voxclass::report

#endif
