#include "report/Encoding.h"
#include "report/Planes.h"
#include "report/Report.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace voxclass::report
{
namespace
{
using Json = nlohmann::json;

Json
ToJson(const Range & range)
{
  return { range.low, range.high };
}

/** In whole ten-thousandths and deflated, which keeps the page small with hundreds of classes. */
Json
Heights(const std::vector<std::vector<float>> & series)
{
  std::vector<std::uint32_t> heights;
  std::vector<std::size_t> counts;
  for (const auto & values : series)
  {
    counts.push_back(values.size());
    for (const float value : values)
    {
      heights.push_back(static_cast<std::uint32_t>(std::lround(1e4 * std::min(value, 1e4F))));
    }
  }
  return { { "counts", counts }, { "values", Deflated(heights.data(), heights.size() * sizeof(std::uint32_t)) } };
}

Json
Viewer(const Report & report)
{
  const Grid & grid = report.segmenter.GetSubject().grid;
  const EncodedPreview & preview = report.preview;
  Json viewer{ { "first", preview.lattice.first },
               { "step", preview.lattice.step },
               { "size", preview.lattice.size },
               { "spacing", grid.spacing },
               { "columns", preview.columns },
               { "classes", preview.classes },
               { "confidence", preview.confidence },
               { "bias", preview.bias },
               { "gain", ToJson(preview.gain.value_or(Range{ 1, 1 })) } };
  for (const Plane & plane : PlanesOf(grid))
  {
    viewer["planes"].push_back(
      { { "name", plane.name }, { "axes", plane.axes }, { "reversed", plane.reversed }, { "letters", plane.letters } });
  }
  for (std::size_t which = 0; which < report.images.size(); ++which)
  {
    viewer["images"].push_back({ { "name", report.images[which].name },
                                 { "coloured", report.images[which].components == 3 },
                                 { "url", preview.images[which] } });
  }
  return viewer;
}
} // namespace

std::string
ReportData(const Report & report)
{
  const ModelInfo & model = report.segmenter.GetModel().Info();
  Json data{ { "viewer", Viewer(report) },
             { "plots", Json::array() },
             { "leastConfidence", model.method == Method::KMeans ? 0.0 : 0.5 } };
  for (const ClassInfo & info : report.classes)
  {
    data["classes"].push_back({ { "name", info.style.name }, { "colour", *info.style.colour } });
  }
  for (std::size_t channel = 0; channel < report.histograms.size(); ++channel)
  {
    const Histogram & histogram = report.histograms[channel];
    data["histograms"].push_back({ { "name", report.channels[channel] + (model.correctsBias ? ", bias removed" : "") },
                                   { "range", ToJson(histogram.range) },
                                   { "bars", Heights(histogram.bars) },
                                   { "curves", Heights(histogram.curves) } });
  }
  for (const FeaturePlot & plot : report.plots)
  {
    Json axes;
    for (const FeaturePlot::Axis & axis : plot.axes)
    {
      axes.push_back({ { "name", axis.name }, { "range", ToJson(axis.range) }, { "points", axis.points } });
    }
    data["plots"].push_back(
      { { "axes", axes },
        { "classes", plot.classes },
        { "width", plot.width },
        { "regions", Deflated(plot.regions.data(), plot.regions.size() * sizeof(ClassNumber)) } });
  }
  std::string safe;
  for (const char letter : data.dump(-1, ' ', false, Json::error_handler_t::replace))
  {
    if (letter == '<')
    {
      safe += "\\u003c";
    }
    else
    {
      safe += letter;
    }
  }
  return safe;
}
} // namespace voxclass::report
