#include "report/Assets.h"
#include "report/Html.h"
#include "report/Planes.h"
#include "report/Report.h"
#include "voxclass/Error.h"

#include <algorithm>
#include <cmath>

namespace voxclass::report
{
namespace
{
// What the page warns of. docs/report.md lists these.
constexpr double ManyCloseCalls = 0.15;
constexpr double LowDice = 0.7;
constexpr double StrongGain = 2;

const ModelInfo &
ModelOf(const Report & report)
{
  return report.segmenter.GetModel().Info();
}

const Grid &
GridOf(const Report & report)
{
  return report.segmenter.GetSubject().grid;
}

const char *
Unit(const Report & report)
{
  return GridOf(report).dimension == 3 ? "mL" : "mm²";
}

std::string
Percent(double share)
{
  return Number(100 * share, 1) + (std::isfinite(share) ? "%" : "");
}

double
CloseCallShare(const ClassStatistics & statistics)
{
  return statistics.judged > 0 ? 1.0 * statistics.closeCalls / statistics.judged : std::nan("");
}

std::string
Subtitle(const Report & report)
{
  const std::map<Method, const char *> methods{
    { Method::KMeans, "k-means" },       { Method::KNN, "k nearest neighbours" }, { Method::Parzen, "Parzen window" },
    { Method::Bayes, "Gaussian Bayes" }, { Method::Mixture, "Gaussian mixture" }, { Method::Trees, "Boosted trees" }
  };
  const Grid & grid = GridOf(report);
  std::string size, spacing;
  for (int axis = 0; axis < grid.dimension; ++axis)
  {
    size += Text(axis > 0 ? " × " : "", grid.extent.Size(axis));
    spacing += Text(axis > 0 ? " × " : "", std::round(grid.spacing[axis] * 1e4) / 1e4);
  }
  const ModelInfo & model = ModelOf(report);
  const std::string features =
    Joined(model.features, ", ", [](const Feature & feature) { return ToString({ feature }); });
  return Text("<p class=\"subtitle\"><b>",
              methods.at(model.method),
              "</b> · features: ",
              Escaped(features),
              " · ",
              model.channels,
              model.channels == 1 ? " channel" : " channels",
              model.modality == Modality::MR ? " of MR" : (model.modality == Modality::CT ? " of CT" : ""),
              " · ",
              size,
              " voxels of ",
              spacing,
              " mm",
              model.smoothing > 0 ? Text(" · smoothing ", Significant(model.smoothing, 2)) : "",
              "</p>");
}

/** The figures at the top, and a sentence for each that looks wrong. */
std::string
Overview(const Report & report)
{
  std::string warnings;
  const auto warnIf = [&](bool condition, const auto &... parts) {
    warnings += condition ? Text("<li>", parts..., "</li>") : "";
    return condition;
  };
  const ClassStatistics total = report.statistics.Total();
  std::string tiles = Tile("Labelled",
                           Text(Significant(SizeOf(total.voxels, GridOf(report)), 4), " ", Unit(report)),
                           Text(Number(total.voxels, 0), " voxels in ", report.classes.size(), " classes"));
  const double close = CloseCallShare(total);
  tiles +=
    Tile("Close calls",
         Percent(close),
         Text(total.judged == total.voxels ? "of voxels" : "of a sample",
              " have a confidence under ",
              CloseCall(ModelOf(report).method)),
         warnIf(close > ManyCloseCalls,
                "Many voxels are close calls, so the classes overlap in these features. See the confidence view."));

  const ClassInfo * weakest = nullptr;
  Spread dice;
  for (std::size_t position = 0; position < report.classes.size(); ++position)
  {
    const ClassInfo & info = report.classes[position];
    warnIf(report.statistics.Classes()[position].voxels == 0, Escaped(info.style.name), " has no voxels.");
    if (info.dice)
    {
      dice.Add(*info.dice);
      weakest = weakest == nullptr || *info.dice < *weakest->dice ? &info : weakest;
    }
  }
  tiles += weakest == nullptr
             ? Tile("Cross-validated Dice", "–", "not validated against labels")
             : Tile("Cross-validated Dice",
                    Number(dice.Mean(), 3),
                    Text("on the training labels; lowest ", Number(*weakest->dice, 3)),
                    warnIf(*weakest->dice < LowDice,
                           Escaped(weakest->style.name),
                           " is often mistaken in cross-validation. Label more of it, or add channels or features."));
  const auto & gain = report.preview.gain;
  tiles += gain ? Tile("Bias field",
                       Text(Number(gain->low, 2), " to ", Number(gain->high, 2)),
                       "gain, removed before labelling",
                       warnIf(gain->high > StrongGain * gain->low,
                              "The bias field is strong. Check in its view that it does not follow the anatomy."))
                : Tile("Bias field", "–", "not corrected");
  warnIf(report.facts.nonFiniteVoxels > 0,
         "Voxels that are not finite were labelled 0: ",
         Number(report.facts.nonFiniteVoxels, 0),
         ".");
  return Text(
    "<div class=\"tiles\">", tiles, "</div>", warnings.empty() ? "" : "<ul class=\"warnings\">" + warnings + "</ul>");
}

std::string
ViewerSection(const Report & report)
{
  const Grid & grid = GridOf(report);
  const Index & step = report.preview.lattice.step;
  std::string caption = "Click to move to a point.";
  if (grid.dimension == 3)
  {
    caption += " The patient's right is on the left.";
    caption +=
      Obliquity(grid) >= 1
        ? Text(" The slices are the file's own, ", std::lround(Obliquity(grid)), "° off the anatomical planes.")
        : "";
  }
  if (step != Index{ 1, 1, 1 })
  {
    caption += Text(" To keep the page small, it shows one voxel in ",
                    step[0],
                    " × ",
                    step[1],
                    grid.dimension == 3 ? Text(" × ", step[2]) : "",
                    "; the figures count them all.");
  }
  if (const ClassStatistics total = report.statistics.Total(); total.judged != total.voxels)
  {
    caption += Text(" This method's confidence is slow to compute, so it is shown only ",
                    grid.dimension == 3 ? "in some slices" : "in the middle",
                    "; with --confidence it is shown everywhere.");
  }
  return Text("<figure id=\"viewer\"><noscript>The pictures need JavaScript.</noscript><figcaption>",
              caption,
              "</figcaption></figure>");
}

std::string
ClassTable(const Report & report)
{
  const Statistics & statistics = report.statistics;
  const bool validated = ModelOf(report).IsValidated();
  std::string html = Text("<section><h2>Classes</h2><div class=\"scrolls\"><table id=\"classes\"><thead><tr><th "
                          "class=\"text\">Class<th>Label<th>Voxels<th>",
                          GridOf(report).dimension == 3 ? "Volume, " : "Area, ",
                          Unit(report),
                          statistics.HasFractions() ? Text("<th>From fractions, ", Unit(report)) : "",
                          "<th>Share<th>Close calls",
                          validated ? "<th>Dice" : "");
  for (const std::string & channel : report.channels)
  {
    html += Text("<th>", channel, ", mean ± SD");
  }
  html += "<tbody>";
  for (std::size_t position = 0; position < report.classes.size(); ++position)
  {
    const ClassInfo & info = report.classes[position];
    const ClassStatistics & own = statistics.Classes()[position];
    html += Text("\n<tr><td class=\"text\"><i style=\"background:",
                 CssColour(*info.style.colour),
                 "\"></i>",
                 Escaped(info.style.name),
                 "<td>",
                 info.label,
                 "<td>",
                 Number(own.voxels, 0),
                 "<td>",
                 Significant(SizeOf(own.voxels, GridOf(report)), 4),
                 statistics.HasFractions() ? "<td>" + Significant(SizeOf(own.fractions, GridOf(report)), 4) : "",
                 "<td>",
                 Percent(statistics.Share(position)),
                 "<td>",
                 Percent(CloseCallShare(own)),
                 validated ? "<td>" + Number(info.dice.value_or(std::nan("")), 3) : "");
    for (std::size_t channel = 0; channel < report.channels.size(); ++channel)
    {
      const Range & window = report.histograms[channel].range;
      const int decimals = Decimals(window.high - window.low, 4);
      html += Text("<td>",
                   Number(own.channels[channel].Mean(), decimals),
                   " ± ",
                   Number(own.channels[channel].Deviation(), decimals));
    }
  }
  return html + "</table></div></section>";
}

std::string
Charts(const Report & report)
{
  const ModelInfo & model = ModelOf(report);
  const char * sample = report.trained ? "training voxels" : "a sample of voxels";
  std::string html =
    Text("<div class=\"charts\"><figure id=\"histogram\"><h2>Intensities</h2><figcaption>Bars: the voxels of each "
         "class. Lines: ",
         report.histograms.front().gaussian
           ? (model.method == Method::Mixture ? "its fitted density, mixed voxels included"
                                              : "the Gaussian of its fitted mean and deviation")
           : Text("its kernel density, from ", sample),
         ", scaled to the class's size.</figcaption></figure>");
  if (!report.plots.empty())
  {
    html += Text("<figure id=\"features\"><h2>Feature space</h2><figcaption>Dots: ",
                 sample,
                 ". Shading: the class that wins there",
                 model.smoothing > 0 || model.priorImages > 0 ? ", before any spatial prior." : ".",
                 model.Columns().size() > 2 ? Text(" This is a cut through ",
                                                   model.Columns().size(),
                                                   " dimensions: the others take the values expected from these two.")
                                            : "",
                 "</figcaption></figure>");
  }
  return html + "</div>";
}

std::string
ChoiceTable(const Choice & choice)
{
  std::string html = Text("<div><h3>",
                          Escaped(choice.parameter),
                          ": ",
                          Escaped(choice.chosen),
                          "</h3><small>",
                          choice.candidates.empty() ? "" : Escaped(choice.criterion),
                          "</small><table>");
  Range range{ HUGE_VAL, -HUGE_VAL };
  for (const auto & [value, score] : choice.candidates)
  {
    range = std::isfinite(score) ? Range{ std::min(range.low, score), std::max(range.high, score) } : range;
  }
  for (const auto & [value, score] : choice.candidates)
  {
    const double place = range.high > range.low ? (score - range.low) / (range.high - range.low) : 1;
    html += Text("<tr",
                 value == choice.chosen ? " class=\"chosen\"" : "",
                 "><td class=\"text\">",
                 Escaped(value),
                 "<td class=\"track\">",
                 std::isfinite(score) ? Text("<i style=\"left:", std::lround(100 * place), "%\"></i>") : "",
                 "<td>",
                 Significant(score, 4));
  }
  return html + "</table></div>";
}

/** Nothing if there are no items. */
template <typename TItem, typename TFormat>
std::string
ListSection(const char * opening, const std::vector<TItem> & items, TFormat format, const char * closing)
{
  std::string html;
  for (const TItem & item : items)
  {
    html += format(item);
  }
  return html.empty() ? "" : Text("<section>", opening, html, closing, "</section>");
}
} // namespace

std::string
ReportPage(const Report & report)
{
  const auto note = [&](const std::string & text) {
    return "<li>" + Escaped(WithoutUids(WithoutIdentifiers(text, report.facts.identifiers)));
  };
  const std::string body = Text(
    Subtitle(report),
    Overview(report),
    ViewerSection(report),
    ClassTable(report),
    Charts(report),
    ListSection("<h2>Automatic choices</h2><div class=\"choices\">", ModelOf(report).choices, ChoiceTable, "</div>"),
    ListSection("<h2>Notes</h2><ul>", report.facts.notes, note, "</ul>"),
    "\n<script type=\"application/json\" id=\"data\">",
    ReportData(report),
    "</script>");
  return Page("Segmentation report",
              report.preview.thumbnail,
              body,
              WithoutIdentifiers(report.facts.command, report.facts.identifiers),
              Text(assets::Viewer, assets::Charts, assets::Report));
}
} // namespace voxclass::report
