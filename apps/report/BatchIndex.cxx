#include "report/BatchIndex.h"

#include "io/AtomicFile.h"
#include "io/InputFile.h"
#include "report/Assets.h"
#include "report/Html.h"
#include "voxclass/Error.h"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <iomanip>

namespace voxclass
{
using namespace report;

namespace
{
constexpr const char * Title = "Batch report";
/** Iglewicz and Hoaglin's limit for the modified z-score. */
constexpr double OutlierScore = 3.5;
constexpr std::size_t FewestForOutliers = 5;

double
Median(std::vector<double> values)
{
  std::sort(values.begin(), values.end());
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

/** One class over the cohort. */
struct Column
{
  std::string name;
  std::vector<double> sizes;
  double median = 0;

  /** A robust standard deviation, at least 2% of the median so that near-identical cases raise no alarm. */
  double scale = 0;

  double
  Score(double size) const
  {
    return sizes.size() < FewestForOutliers || scale == 0 ? 0 : (size - median) / scale;
  }
};

/** By dimension and label: areas and volumes do not compare. */
using Columns = std::map<std::pair<int, Label>, Column>;

Columns
ColumnsOf(const std::vector<IndexCase> & cases)
{
  Columns columns;
  for (const IndexCase & each : cases)
  {
    for (const ClassVolume & measured : each.classes)
    {
      Column & column = columns[{ each.dimension, measured.label }];
      column.name = measured.name;
      column.sizes.push_back(measured.size);
    }
  }
  for (auto & entry : columns)
  {
    Column & column = entry.second;
    column.median = Median(column.sizes);
    std::vector<double> gaps = column.sizes;
    std::transform(gaps.begin(), gaps.end(), gaps.begin(), [&](double size) { return std::abs(size - column.median); });
    column.scale = std::max(Median(gaps) / 0.6745, 0.02 * column.median);
  }
  return columns;
}

/** A relative URL in which no part of a name can act as a scheme, query or fragment. */
std::string
Link(const std::string & page, const std::string & target)
{
  namespace fs = std::filesystem;
  std::ostringstream url;
  for (const unsigned char letter : fs::absolute(target)
                                      .lexically_normal()
                                      .lexically_relative(fs::absolute(page).lexically_normal().parent_path())
                                      .generic_string())
  {
    if (letter < 128 && (std::isalnum(letter) != 0 || std::string_view("/.-_").find(letter) != std::string_view::npos))
    {
      url << letter;
    }
    else
    {
      url << '%' << std::hex << std::setw(2) << std::setfill('0') << int{ letter };
    }
  }
  return url.str();
}

struct Row
{
  /** Infinite for a failure, the largest score for an outlier, else 0. */
  double concern = 0;
  std::string html;
};

Row
RowOf(const IndexCase & each, const Columns & columns, const std::string & page)
{
  std::map<std::pair<int, Label>, double> sizes;
  for (const ClassVolume & measured : each.classes)
  {
    sizes[{ each.dimension, measured.label }] = measured.size;
  }
  const bool failed = !each.error.empty();
  Row row{ failed ? HUGE_VAL : 0, {} };
  std::string cells, status = failed ? "<b>Failed.</b> " + Escaped(WithoutUids(each.error)) : "Done";
  for (const auto & [key, column] : columns)
  {
    const auto size = sizes.find(key);
    if (size == sizes.end())
    {
      cells += "<td>";
      continue;
    }
    const double score = column.Score(size->second);
    const bool outlier = std::abs(score) > OutlierScore;
    if (outlier && std::abs(score) > row.concern)
    {
      row.concern = std::abs(score);
      status = Text("<b>Outlier.</b> ", Escaped(column.name), " is unusually ", score > 0 ? "large." : "small.");
    }
    cells += Text("<td data-value=\"",
                  std::setprecision(10),
                  size->second,
                  outlier ? "\" class=\"outlier\">" : "\">",
                  Significant(size->second, 4));
  }
  const std::string icon = failed || each.report.empty() ? "" : ReadIcon(each.report);
  const auto linked = [&](const std::string & html) {
    return icon.empty() ? html : Text("<a href=\"", Link(page, each.report), "\">", html, "</a>");
  };
  row.html =
    Text("\n<tr class=\"",
         failed ? "failed" : (row.concern > 0 ? "unusual" : "done"),
         "\"><td>",
         icon.empty() ? "" : linked(Text("<img loading=\"lazy\" alt=\"Open the report\" src=\"", Escaped(icon), "\">")),
         "<td class=\"text\">",
         linked(Escaped(each.name)),
         "<td class=\"text\" data-value=\"",
         -std::min(row.concern, 1e30),
         "\">",
         status,
         cells);
  return row;
}
} // namespace

void
WriteBatchIndex(const std::string & path, const std::vector<IndexCase> & cases, const std::string & command)
{
  const Columns columns = ColumnsOf(cases);
  std::vector<Row> rows;
  rows.reserve(cases.size());
  for (const IndexCase & each : cases)
  {
    rows.push_back(RowOf(each, columns, path));
  }
  std::stable_sort(rows.begin(), rows.end(), [](const Row & a, const Row & b) { return a.concern > b.concern; });
  const auto failed = std::count_if(rows.begin(), rows.end(), [](const Row & row) { return std::isinf(row.concern); });
  const auto outliers =
    std::count_if(rows.begin(), rows.end(), [](const Row & row) { return row.concern > 0; }) - failed;

  std::string body = Text("<div class=\"tiles\">",
                          Tile("Cases", Number(cases.size(), 0), Number(cases.size() - failed, 0) + " segmented"),
                          Tile("Failed", Number(failed, 0), "listed first", failed > 0),
                          Tile("Outliers",
                               Number(outliers, 0),
                               Text("over ", OutlierScore, " robust deviations from a class's median"),
                               outliers > 0),
                          "</div><section><input id=\"filter\" type=\"search\" placeholder=\"Filter by name or "
                          "status\" aria-label=\"Filter\">"
                          "<table id=\"cases\"><thead><tr><td><th class=\"text\"><button>Case</button><th "
                          "class=\"text\" aria-sort=\"ascending\"><button>Status</button>");
  for (const auto & [key, column] : columns)
  {
    body += Text("<th><button>",
                 Escaped(column.name),
                 key.first == 3 ? ", mL" : ", mm²",
                 "</button><small>median ",
                 Significant(column.median, 4),
                 "</small>");
  }
  body += "<tbody>";
  for (const Row & row : rows)
  {
    body += row.html;
  }
  WriteFile(path, Page(Title, "", body + "</table></section>", command, assets::Index));
}

bool
IsBatchIndex(const std::string & path)
{
  return std::filesystem::is_regular_file(path) &&
         InputFile(path).Head(1 << 10).find(Text("<title>", Title, "</title>")) != std::string::npos;
}
} // namespace voxclass
