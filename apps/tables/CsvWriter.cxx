#include "tables/CsvWriter.h"

#include "tables/Text.h"

#include <array>
#include <charconv>
#include <cmath>

namespace voxclass
{
namespace
{
bool
StartsFormula(std::string_view text)
{
  return Trimmed(text).substr(0, 1).find_first_of("=+-@") != std::string_view::npos;
}
} // namespace

CsvWriter &
CsvWriter::operator<<(std::string_view text)
{
  // A spreadsheet set to another separator ignores our quotes and starts a cell after each of these.
  constexpr std::string_view breaks = ",;\t\r\n";
  std::string cell;
  const bool quote = text.find_first_of(breaks) != std::string_view::npos || text.find('"') != std::string_view::npos;
  for (std::size_t start = 0; start < text.size();)
  {
    const std::string_view part =
      text.substr(start, std::min(text.find_first_of(breaks, start), text.size()) + 1 - start);
    const std::size_t first = std::min(part.find_first_not_of('"'), part.size());
    // After a space in running text, as in "a, -1", spreadsheets see no formula.
    if (StartsFormula(part.substr(first)) && (start == 0 || part[first] != ' '))
    {
      cell += '\'';
    }
    for (const char c : part)
    {
      cell.append(c == '"' ? 2 : 1, c);
    }
    start += part.size();
  }
  return this->Append(quote ? '"' + cell + '"' : cell);
}

CsvWriter &
CsvWriter::operator<<(double number)
{
  if (!std::isfinite(number))
  {
    return this->Append({});
  }
  std::array<char, 32> digits{};
  const auto end =
    std::to_chars(digits.data(), digits.data() + digits.size(), number, std::chars_format::general, 10).ptr;
  return this->Append({ digits.data(), static_cast<std::size_t>(end - digits.data()) });
}

void
CsvWriter::EndRow()
{
  m_Text += '\n';
  m_InRow = false;
}

CsvWriter &
CsvWriter::Append(std::string_view cell)
{
  if (m_InRow)
  {
    m_Text += m_Separator;
  }
  m_Text += cell;
  m_InRow = true;
  return *this;
}
} // namespace voxclass
