#ifndef voxclass_tables_CsvWriter_h
#define voxclass_tables_CsvWriter_h

#include <string>
#include <string_view>
#include <type_traits>

namespace voxclass
{
/** Builds a table row by row: `csv << "name" << 3 << 1.5; csv.EndRow();`. No text in it can act as a formula. */
class CsvWriter
{
public:
  explicit CsvWriter(char separator = ',')
    : m_Separator(separator)
  {}

  CsvWriter &
  operator<<(std::string_view text);

  /** Ten significant digits; an empty cell if it is not finite. */
  CsvWriter &
  operator<<(double number);

  template <typename TInteger, typename = std::enable_if_t<std::is_integral_v<TInteger>>>
  CsvWriter &
  operator<<(TInteger number)
  {
    return this->Append(std::to_string(number));
  }

  void
  EndRow();

  /** UTF-8. */
  const std::string &
  GetText() const
  {
    return m_Text;
  }

private:
  CsvWriter &
  Append(std::string_view cell);

  char m_Separator;
  bool m_InRow = false;
  std::string m_Text;
};
} // namespace voxclass

#endif
