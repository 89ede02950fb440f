#ifndef voxclass_Text_h
#define voxclass_Text_h

#include <sstream>
#include <string>
#include <string_view>

namespace voxclass
{
/** The parts, streamed one after another. */
template <typename... TParts>
std::string
Text(const TParts &... parts)
{
  std::ostringstream text;
  (text << ... << parts);
  return text.str();
}

/** The items streamed with `separator` between them, each as `form` turns it. */
template <typename TItems, typename TForm>
std::string
Joined(const TItems & items, std::string_view separator, TForm form)
{
  std::ostringstream text;
  std::string_view gap;
  for (const auto & item : items)
  {
    text << gap << form(item);
    gap = separator;
  }
  return text.str();
}

template <typename TItems>
std::string
Joined(const TItems & items, std::string_view separator)
{
  return Joined(items, separator, [](const auto & item) { return item; });
}

/** With A to Z in lower case. */
std::string
LowerCase(std::string_view text);

/** Without the spaces around it, no-break spaces included. */
std::string_view
Trimmed(std::string_view text);

/** Trimmed and in lower case. */
std::string
Folded(std::string_view text);

/** The shortest text that reads back as the same number. */
std::string
ShortestText(double number);
} // namespace voxclass

#endif
