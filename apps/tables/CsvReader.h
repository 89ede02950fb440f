#ifndef voxclass_tables_CsvReader_h
#define voxclass_tables_CsvReader_h

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace voxclass
{
struct CsvRow
{
  /** Where the row starts, from 1. */
  std::size_t line = 0;

  /** Trimmed, and without the empty cells at the end. */
  std::vector<std::string> cells;

  /** Empty beyond the last cell. */
  const std::string &
  Cell(std::size_t column) const;

  /** "# " starts a comment. "#12" is an id, and "#REF!" a spreadsheet's error. */
  bool
  IsComment() const
  {
    return Cell(0).substr(0, 2) == "# ";
  }
};

/** Splits text into rows as RFC 4180 does, with any line ending. */
class CsvReader
{
public:
  /** Given as the separator, it makes each line one cell. */
  static constexpr char NoSeparator = '\n';

  CsvReader(std::string_view text, char separator, std::string origin);

  /** The next row that holds anything. Refuses a quote that is never closed. */
  std::optional<CsvRow>
  Next();

  /** The next line as it stands; none at the end. */
  std::optional<std::string_view>
  NextLine();

  /** The number of the line that comes next. */
  std::size_t
  GetLine() const
  {
    return m_Line;
  }

  char
  GetSeparator() const
  {
    return m_Separator;
  }

private:
  std::string
  NextCell();

  std::string_view m_Rest;
  char m_Separator;
  std::string m_Origin;
  std::size_t m_Line = 1;
};

struct CsvTable
{
  CsvRow header;

  /** Stands at the row below the header. */
  CsvReader rows;
};

/** Finds the header and the separator together: of the first lines, the one that splits into the most cells that
 * `isColumn` knows by their Keyword. None if no cell is known. */
std::optional<CsvTable>
FindTable(std::string_view text, const std::string & origin, const std::function<bool(const std::string &)> & isColumn);
} // namespace voxclass

#endif
