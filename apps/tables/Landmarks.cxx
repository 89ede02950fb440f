#include "tables/Landmarks.h"

#include "io/Paths.h"
#include "tables/CsvReader.h"
#include "tables/Text.h"
#include "voxclass/Error.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace voxclass
{
namespace
{
using Json = nlohmann::json;

/** What turns a point of the named system into LPS, axis by axis. Old files say 0 for RAS and 1 for LPS. */
Point
SignsToLps(std::string_view system, const std::string & origin)
{
  const std::string name = Keyword(system);
  if (name == "lps" || name == "1")
  {
    return { 1, 1, 1 };
  }
  if (name == "ras" || name == "0")
  {
    return { -1, -1, 1 };
  }
  throw Error(origin, " has the coordinate system ", Quoted(system), "; save the points in LPS or RAS.");
}

double
MillimetresPerUnit(const Json & markup, const std::string & origin)
{
  // Either a UCUM code, or a coded entry that starts with it.
  const Json units = markup.value("coordinateUnits", Json("mm"));
  const std::string code = units.is_array() ? units.at(0) : units;
  if (code != "mm" && code != "um")
  {
    throw Error(origin, " gives positions in ", Quoted(code), "; save them in mm or um.");
  }
  return code == "mm" ? 1 : 1e-3;
}

void
AddControlPoints(const Json & markup, const std::string & origin, std::vector<Point> & points)
{
  const Point signs = SignsToLps(markup.value("coordinateSystem", "LPS"), origin);
  const double scale = MillimetresPerUnit(markup, origin);
  for (const Json & control : markup.value("controlPoints", Json::array()))
  {
    if (control.value("positionStatus", "defined") != "defined")
    {
      continue;
    }
    const Json & position = control.at("position");
    if (position.size() != 3)
    {
      throw Error(
        origin, ": point ", points.size() + 1, " does not have three coordinates; save it again from Slicer.");
    }
    Point & point = points.emplace_back();
    for (int axis = 0; axis < 3; ++axis)
    {
      point[axis] = position.at(axis).get<double>() * signs[axis] * scale;
    }
  }
}

/** What the "# key = value" lines of an .fcsv file say. */
struct FiducialLayout
{
  bool versioned = false;
  std::optional<Point> signs;
  char separator = ',';
  std::array<std::size_t, 3> columns{ 1, 2, 3 };
  std::size_t lastHeaderLine = 0;
};

FiducialLayout
ReadLayout(std::string_view text, const std::string & origin)
{
  FiducialLayout layout;
  CsvReader lines(text, CsvReader::NoSeparator, origin);
  while (const auto line = lines.NextLine())
  {
    const std::size_t equals = line->find('=');
    if (line->substr(0, equals).find('#') == std::string_view::npos || equals == std::string_view::npos)
    {
      continue;
    }
    const std::string key = Keyword(line->substr(0, equals));
    const std::string_view value = line->substr(equals + 1);
    if (key == "markupsfiducialfileversion")
    {
      layout.versioned = true;
    }
    else if (key == "coordinatesystem")
    {
      layout.signs = SignsToLps(Trimmed(value), origin);
    }
    else if (key == "columns")
    {
      const auto table =
        FindTable(value, origin, [](const std::string & name) { return name == "x" || name == "y" || name == "z"; });
      const std::vector<std::string> names = table ? table->header.cells : std::vector<std::string>();
      for (int axis = 0; axis < 3; ++axis)
      {
        const std::string wanted(1, "xyz"[axis]);
        const auto found =
          std::find_if(names.begin(), names.end(), [&](const std::string & name) { return Keyword(name) == wanted; });
        if (found == names.end())
        {
          throw Error(origin, " lists no column ", wanted, "; save it again from Slicer.");
        }
        layout.columns[axis] = found - names.begin();
      }
      layout.separator = table->rows.GetSeparator();
      layout.lastHeaderLine = lines.GetLine() - 1;
    }
  }
  return layout;
}
} // namespace

std::vector<Point>
ParseMarkups(std::string_view text, const std::string & origin)
{
  // Copying a JSON value recurses, so the depth must be bounded.
  const auto limitDepth = [&](int depth, Json::parse_event_t, Json &) {
    if (depth > 32)
    {
      throw Error(origin, " is nested more deeply than a markups file; save it again from Slicer.");
    }
    return true;
  };
  try
  {
    const Json file = Json::parse(text, limitDepth);
    std::vector<Point> points;
    for (const Json & markup : file.at("markups").get_ref<const Json::array_t &>())
    {
      AddControlPoints(markup, origin, points);
    }
    return points;
  }
  catch (const Json::exception & error)
  {
    const std::string_view cause = error.what();
    throw Error(origin,
                " is not a whole Slicer markups file (",
                cause.substr(cause.find(' ') + 1, 200),
                "); save it again from Slicer.");
  }
}

std::vector<Point>
ParseFiducials(std::string_view text, const std::string & origin)
{
  if (Trimmed(text).empty())
  {
    throw Error(origin, " is empty; save it again from Slicer.");
  }
  const FiducialLayout layout = ReadLayout(text, origin);
  if (layout.versioned && !layout.signs)
  {
    throw Error(origin, " does not say whether it is LPS or RAS; add the line \"# CoordinateSystem = LPS\" or RAS.");
  }
  // Slicer 3 wrote no version and knew only RAS.
  const Point signs = layout.signs.value_or(SignsToLps("RAS", origin));
  constexpr std::size_t statusColumn = 14;

  std::vector<Point> points;
  CsvReader rows(text, layout.separator, origin);
  while (const auto row = rows.Next())
  {
    const auto isNumber = [&](std::size_t column) { return ToNumber(row->Cell(column)).has_value(); };
    const bool isTitle = row->line < layout.lastHeaderLine && !isNumber(layout.columns[0]);
    const bool isPlaced = !layout.versioned || ToNumber(row->Cell(statusColumn)).value_or(2) == 2;
    if (row->cells[0].substr(0, 1) == "#" || row->line == layout.lastHeaderLine || isTitle || !isPlaced)
    {
      continue;
    }
    Point & point = points.emplace_back();
    for (int axis = 0; axis < 3; ++axis)
    {
      const std::string & cell = row->Cell(layout.columns[axis]);
      if (!isNumber(layout.columns[axis]))
      {
        throw Error(origin,
                    ", line ",
                    row->line,
                    ": ",
                    "xyz"[axis],
                    " is ",
                    Quoted(cell),
                    ", not a number; rows must read id,x,y,z.");
      }
      point[axis] = *ToNumber(cell) * signs[axis];
    }
  }
  return points;
}

std::vector<Point>
ReadLandmarks(const std::string & path)
{
  const std::string extension = LowerCaseExtension(path);
  if (extension != ".json" && extension != ".fcsv")
  {
    throw Error(path, " is not a Slicer point list; give landmarks as .mrk.json or .fcsv.");
  }
  const std::string text = ReadTextFile(path);
  return extension == ".json" ? ParseMarkups(text, path) : ParseFiducials(text, path);
}
} // namespace voxclass
