#include "report/ResultWriter.h"

#include "io/AtomicFile.h"

#include "io/Paths.h"
#include "report/ConfidenceSlices.h"
#include "report/Report.h"
#include "report/Surfaces.h"
#include "voxclass/Error.h"

#include <algorithm>

namespace voxclass
{
using namespace report;

namespace
{
constexpr std::int64_t PlotSample = 6000;

/** The plots, the kept intensities, and the page in its few copies. */
constexpr std::int64_t PageBytes = std::int64_t{ 40 } << 20;

std::vector<ClassInfo>
StyledClasses(std::vector<ClassInfo> classes, const std::map<Label, ClassStyle> & styles)
{
  for (ClassInfo & info : classes)
  {
    info.style = styles.at(info.label);
  }
  return classes;
}

/** Names the first channels, and windows them to their classes' values. */
void
ChooseImages(const Subject & subject, const Intensities & intensities, Report & report)
{
  const int count = std::min(subject.ChannelCount(), MostShownChannels);
  for (int channel = 0; channel < count; ++channel)
  {
    report.channels.push_back(count == 1 ? "Intensity" : Text("Channel ", channel + 1));
    Range window = CentralRange(intensities.PerClass(channel, false), 0.01);
    window.low -= 0.1 * (window.high - window.low);
    // Padding is usually 0, and should be black.
    window.low = window.low < 0 && window.low > -0.12 * window.high ? 0 : window.low;
    report.images.push_back({ report.channels.back(), channel, 1, window });
  }
  const PixelFormat format = subject.images.front()->Format();
  if (format.colour && format.Channels() == 3)
  {
    std::copy_n(std::array{ "Red", "Green", "Blue" }.begin(), 3, report.channels.begin());
    const double white =
      std::max({ report.images[0].window.high, report.images[1].window.high, report.images[2].window.high });
    report.images.erase(report.images.begin(), report.images.begin() + 2);
    report.images.front() = { "Colour", 0, 3, { 0, format.scalar == Scalar::UInt8 ? 255 : white } };
  }
}
} // namespace

void
ResultRequest::Check(const Grid & grid) const
{
  if (!surfaces.empty())
  {
    CheckSurfaces(grid, surfaceFormat);
  }
}

std::int64_t
ResultRequest::HeldBytes(const Grid & grid, const Execution & execution) const
{
  // The meshes of a 1 mm brain take about this much for each voxel of its image.
  constexpr std::int64_t SurfaceBytesPerVoxel = 64;
  return (report.empty() ? 0 : PageBytes + Preview::HeldBytes(grid, execution)) +
         (surfaces.empty() ? 0 : SurfaceBytesPerVoxel * grid.extent.Count());
}

struct ResultWriter::Parts
{
  ResultRequest request;
  const Segmenter & segmenter;
  std::vector<ClassInfo> classes;
  Statistics statistics;

  /** For the report. */
  std::optional<Intensities> intensities{};
  std::optional<Preview> preview{};

  /** For the surfaces. */
  Volume numbers{};

  std::string
  Page(const RunFacts & facts, const Execution & execution)
  {
    Report page{ segmenter, classes, statistics, facts, !intensities->Sample().labels.empty(), {}, {}, {}, {}, {} };
    ChooseImages(segmenter.GetSubject(), *intensities, page);
    page.preview = preview->Encode(statistics.Total().bounds, page.images, classes, execution);
    if (statistics.Total().judged == 0)
    {
      AddConfidenceSlices(segmenter, page.preview.lattice, statistics, *preview, execution);
      page.preview.confidence = preview->EncodeConfidence(page.preview.lattice);
    }
    page.plots = MakeFeaturePlots(segmenter.GetModel(), *intensities, execution);
    page.histograms.resize(page.channels.size());
    execution.ForEach(page.channels.size(), [&](std::int64_t channel, int) {
      page.histograms[channel] = MakeHistogram(channel, segmenter.GetModel(), *intensities, statistics);
    });
    return ReportPage(page);
  }
};

namespace
{
/** The steps here are many and short; each reporting its own progress would send the bar back and forth. */
Execution
Silent(Execution execution)
{
  execution.progress = nullptr;
  return execution;
}
} // namespace

ResultWriter::ResultWriter(ResultRequest request,
                           const Segmenter & segmenter,
                           const std::map<Label, ClassStyle> & styles,
                           const Execution & execution)
  : m_Parts(new Parts{ std::move(request),
                       segmenter,
                       StyledClasses(segmenter.GetModel().Info().classes, styles),
                       Statistics(segmenter) })
{
  if (!m_Parts->request.report.empty())
  {
    m_Parts->intensities.emplace(segmenter, segmenter.Sample(PlotSample, Silent(execution)));
    m_Parts->preview.emplace(segmenter, execution);
  }
  if (!m_Parts->request.surfaces.empty())
  {
    m_Parts->numbers = Volume::Allocate(segmenter.GetSubject().grid.extent, { ScalarOf<ClassNumber>() });
  }
}

ResultWriter::~ResultWriter() = default;

bool
ResultWriter::NeedsConfidence() const
{
  return m_Parts->preview && !ConfidenceIsCostly(m_Parts->segmenter.GetModel().Info());
}

bool
ResultWriter::NeedsFractions() const
{
  return m_Parts->statistics.HasFractions() && (m_Parts->preview || !m_Parts->request.stats.empty());
}

bool
ResultWriter::NeedsCorrected() const
{
  return m_Parts->preview && m_Parts->segmenter.GetModel().Info().correctsBias;
}

void
ResultWriter::Add(const Box & slab, const Outputs & outputs, const Execution & execution)
{
  Parts & parts = *m_Parts;
  if (parts.request.stats.empty() && !parts.preview && !parts.numbers)
  {
    return;
  }
  const Execution silent = Silent(execution);
  const Piece piece(parts.segmenter, slab, outputs, silent);
  parts.statistics.Add(piece, silent);
  if (parts.preview)
  {
    parts.intensities->Add(piece);
    parts.preview->Add(piece, silent);
  }
  if (parts.numbers)
  {
    std::copy_n(piece.classes.At<ClassNumber>(slab.begin), slab.Count(), parts.numbers.At<ClassNumber>(slab.begin));
  }
}

std::vector<std::string>
ResultWriter::Write(const RunFacts & facts, const Execution & execution)
{
  Parts & parts = *m_Parts;
  const ResultRequest & request = parts.request;
  std::vector<std::string> written;
  if (parts.numbers)
  {
    written = WriteSurfaces(request.surfaces,
                            request.surfaceFormat,
                            parts.numbers,
                            parts.segmenter.GetSubject().grid,
                            parts.classes,
                            parts.statistics,
                            execution);
  }
  if (!request.stats.empty())
  {
    const bool tabs = LowerCaseExtension(request.stats) == ".tsv";
    WriteFile(request.stats, parts.statistics.ToTable(parts.classes, tabs ? '\t' : ','));
    written.push_back(request.stats);
  }
  if (parts.preview)
  {
    WriteFile(request.report, parts.Page(facts, Silent(execution)));
    written.push_back(request.report);
  }
  return written;
}
} // namespace voxclass
