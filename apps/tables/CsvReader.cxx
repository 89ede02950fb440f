#include "tables/CsvReader.h"

#include "tables/Text.h"
#include "voxclass/Error.h"

#include <algorithm>

namespace voxclass
{
namespace
{
constexpr std::size_t MostColumns = 16384;
constexpr std::size_t MostLinesAboveHeader = 1000;

std::size_t
CountKnownColumns(std::string_view line, char separator, const std::function<bool(const std::string &)> & isColumn)
{
  std::size_t known = 0;
  for (std::size_t start = 0, column = 0; start < line.size() && column < MostColumns; ++column)
  {
    const std::size_t end = std::min(line.find(separator, start), line.size());
    known += isColumn(Keyword(line.substr(start, end - start)));
    start = end + 1;
  }
  return known;
}
} // namespace

const std::string &
CsvRow::Cell(std::size_t column) const
{
  static const std::string empty;
  return column < cells.size() ? cells[column] : empty;
}

CsvReader::CsvReader(std::string_view text, char separator, std::string origin)
  : m_Rest(text)
  , m_Separator(separator)
  , m_Origin(std::move(origin))
{}

std::optional<std::string_view>
CsvReader::NextLine()
{
  if (m_Rest.empty())
  {
    return std::nullopt;
  }
  const std::string_view line = m_Rest.substr(0, m_Rest.find_first_of("\r\n"));
  m_Rest.remove_prefix(line.size());
  m_Rest.remove_prefix(m_Rest.substr(0, 2) == "\r\n" ? 2 : std::min<std::size_t>(1, m_Rest.size()));
  ++m_Line;
  return line;
}

std::string
CsvReader::NextCell()
{
  std::string cell;
  m_Rest.remove_prefix(std::min(m_Rest.find_first_not_of(' '), m_Rest.size()));
  while (m_Rest.substr(0, 1) == "\"")
  {
    const std::size_t close = m_Rest.find('"', 1);
    if (close == std::string_view::npos)
    {
      throw Error(m_Origin, ", line ", m_Line, ": a quotation mark is never closed; close or remove it.");
    }
    const std::string_view part = m_Rest.substr(1, close - 1);
    cell += part;
    m_Line += std::count(part.begin(), part.end(), '\n');
    m_Rest.remove_prefix(close + 1);
    if (m_Rest.substr(0, 1) == "\"")
    {
      cell += '"';
    }
  }
  const std::string_view plain = m_Rest.substr(0, m_Rest.find_first_of(std::string{ m_Separator, '\r', '\n' }));
  m_Rest.remove_prefix(plain.size());
  return std::string(Trimmed(cell.append(plain)));
}

std::optional<CsvRow>
CsvReader::Next()
{
  while (!m_Rest.empty())
  {
    CsvRow row{ m_Line, { this->NextCell() } };
    while (m_Separator != NoSeparator && !m_Rest.empty() && m_Rest.front() == m_Separator)
    {
      if (row.cells.size() == MostColumns)
      {
        throw Error(m_Origin, ", line ", row.line, " has more than ", MostColumns, " columns; remove the unused ones.");
      }
      m_Rest.remove_prefix(1);
      row.cells.push_back(this->NextCell());
    }
    this->NextLine();
    while (!row.cells.empty() && row.cells.back().empty())
    {
      row.cells.pop_back();
    }
    if (!row.cells.empty())
    {
      return row;
    }
  }
  return std::nullopt;
}

std::optional<CsvTable>
FindTable(std::string_view text, const std::string & origin, const std::function<bool(const std::string &)> & isColumn)
{
  std::size_t mostKnown = 0;
  std::size_t headerLine = 0;
  char separator = CsvReader::NoSeparator;
  CsvReader lines(text, separator, origin);
  for (std::size_t number = 1; number <= MostLinesAboveHeader; ++number)
  {
    const std::string_view line = lines.NextLine().value_or("");
    for (const char candidate : { ',', ';', '\t', '|' })
    {
      // A line without the candidate is a header of one column only if it holds no other separator either.
      const bool splits = line.find(candidate) != std::string_view::npos;
      if (!splits && line.find_first_of(",;\t|") != std::string_view::npos)
      {
        continue;
      }
      if (const std::size_t known = CountKnownColumns(line, candidate, isColumn); known > mostKnown)
      {
        mostKnown = known;
        headerLine = number;
        separator = splits ? candidate : CsvReader::NoSeparator;
      }
    }
  }
  if (mostKnown == 0)
  {
    return std::nullopt;
  }
  CsvReader rows(text, separator, origin);
  while (rows.GetLine() < headerLine)
  {
    rows.NextLine();
  }
  return CsvTable{ rows.Next().value_or(CsvRow{}), rows };
}
} // namespace voxclass
