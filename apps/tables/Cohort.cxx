#include "tables/Cohort.h"

#include "io/Paths.h"
#include "tables/CsvReader.h"
#include "tables/Text.h"
#include "voxclass/Error.h"

#include <algorithm>
#include <filesystem>
#include <map>

namespace voxclass
{
namespace
{
namespace fs = std::filesystem;

constexpr std::size_t MostRows = 1000000;

/** The proper name of the column with this keyword, images as "image1", "image2" and so on; empty for other columns. */
std::string
ColumnName(const std::string & keyword)
{
  static const std::map<std::string, std::string> names{ { "id", "id" },
                                                         { "case", "case" },
                                                         { "caseid", "case" },
                                                         { "subject", "subject" },
                                                         { "subjectid", "subject" },
                                                         { "participantid", "subject" },
                                                         { "image", "image1" },
                                                         { "images", "image1" },
                                                         { "labels", "labels" },
                                                         { "label", "labels" },
                                                         { "mask", "mask" },
                                                         { "masks", "mask" },
                                                         { "landmarks", "landmarks" },
                                                         { "landmark", "landmarks" },
                                                         { "series", "series" } };
  if (const auto found = names.find(keyword); found != names.end())
  {
    return found->second;
  }
  const bool isChannel = keyword.size() > 5 && keyword.size() < 9 && keyword.substr(0, 5) == "image" &&
                         keyword.find_first_not_of("0123456789", 5) == std::string::npos;
  return isChannel ? Text("image", std::stoi(keyword.substr(5))) : "";
}

class Columns
{
public:
  Columns(const CsvRow & header, const std::string & path)
  {
    std::map<int, std::size_t> channels;
    for (std::size_t column = 0; column < header.cells.size(); ++column)
    {
      const std::string name = ColumnName(Keyword(header.cells[column]));
      if (!name.empty() && !m_Positions.emplace(name, column).second)
      {
        throw Error(path,
                    ", line ",
                    header.line,
                    ": the column ",
                    Quoted(header.cells[column]),
                    " stands twice; name further channels image2, image3 and so on.");
      }
      if (name.substr(0, 5) == "image")
      {
        channels[std::stoi(name.substr(5))] = column;
      }
    }
    for (const auto & channel : channels)
    {
      m_Images.push_back(channel.second);
    }
  }

  const std::vector<std::size_t> &
  Images() const
  {
    return m_Images;
  }

  /** The row's cell in the first of the named columns that the table has. */
  std::string
  Cell(const CsvRow & row, std::initializer_list<const char *> names) const
  {
    for (const char * name : names)
    {
      if (const auto found = m_Positions.find(name); found != m_Positions.end())
      {
        return row.Cell(found->second);
      }
    }
    return {};
  }

private:
  std::map<std::string, std::size_t> m_Positions;
  std::vector<std::size_t> m_Images;
};

/** Empty for the ways in which spreadsheets, R and pandas write "nothing". */
std::string
ToPath(std::string cell, const fs::path & folder)
{
  const std::string keyword = Keyword(cell);
  if (cell.empty() || cell == "-" ||
      (cell.size() <= 4 && cell[0] != '.' && (keyword == "na" || keyword == "nan" || keyword == "null")))
  {
    return {};
  }
  std::replace(cell.begin(), cell.end(), '\\', '/');
  return (folder / cell).string();
}

CohortRow
ToCohortRow(const CsvRow & row, const CsvRow & header, const Columns & columns, const std::string & path)
{
  const fs::path folder = fs::path(path).parent_path();
  const std::string place = Text(path, ", line ", row.line);
  CohortRow result;
  result.line = row.line;
  result.id = columns.Cell(row, { "id", "case", "subject" });
  result.series = columns.Cell(row, { "series" });
  std::string used = result.id + result.series;
  const auto toPath = [&](const std::string & cell) {
    used += ' ' + cell;
    return ToPath(cell, folder);
  };
  result.labels = toPath(columns.Cell(row, { "labels" }));
  const std::string mask = columns.Cell(row, { "mask" });
  result.mask = Keyword(mask) == "auto" || Keyword(mask) == "none" ? Keyword(mask) : toPath(mask);
  result.landmarks = toPath(columns.Cell(row, { "landmarks" }));
  for (const std::size_t column : columns.Images())
  {
    // An image that is left out must not move the later channels up.
    if (std::string image = toPath(row.Cell(column)); !image.empty())
    {
      result.images.push_back(std::move(image));
    }
    else
    {
      result.fault =
        Text(place, " has nothing in the column ", Quoted(header.cells[column]), "; fill it in or remove the row.");
    }
  }
  for (std::size_t column = 0; column < header.cells.size(); ++column)
  {
    if (!ImageExtension(row.Cell(column)).empty() && ColumnName(Keyword(header.cells[column])).empty())
    {
      result.ignoredColumns.push_back(header.cells[column]);
    }
  }
  if (!IsUtf8(used))
  {
    throw Error(place, " is not UTF-8; save the table as \"CSV UTF-8\".");
  }
  if (used.find_first_of("\r\n") != std::string::npos)
  {
    result.fault = Text(place, " has a line break in an id or path; remove it, or close the quotation mark.");
  }
  if (row.cells.size() > header.cells.size())
  {
    result.fault =
      Text(place, " has more cells than the header; name every column, and quote text that holds the separator.");
  }
  return result;
}
} // namespace

std::vector<CohortRow>
ParseCohort(std::string_view text, const std::string & path)
{
  auto table = FindTable(text, path, [](const std::string & keyword) { return !ColumnName(keyword).empty(); });
  const Columns columns(table ? table->header : CsvRow{}, path);
  if (columns.Images().empty())
  {
    throw Error(path, " has no column named image; start it with a header such as id,image,labels,mask.");
  }
  std::vector<CohortRow> rows;
  while (const auto row = table->rows.Next())
  {
    if (row->IsComment() || row->cells == table->header.cells)
    {
      continue;
    }
    if (rows.size() == MostRows)
    {
      throw Error(path, " has more than ", MostRows, " rows; split it into several tables.");
    }
    rows.push_back(ToCohortRow(*row, table->header, columns, path));
  }
  if (rows.empty())
  {
    throw Error(path, " has no rows below its header; add one row for each case.");
  }
  return rows;
}

std::vector<CohortRow>
ReadCohort(const std::string & path)
{
  return ParseCohort(ReadTextFile(path), path);
}
} // namespace voxclass
