#include "voxclass/Parse.h"

#include "voxclass/Error.h"

#include <algorithm>
#include <locale>

namespace voxclass
{
namespace
{
template <typename TNumber>
TNumber
Parse(std::string_view text, std::string_view what, const char * kind)
{
  std::istringstream stream(Folded(text));
  stream.imbue(std::locale::classic());
  TNumber number{};
  if (!(stream >> number) || !stream.eof())
  {
    throw UsageError("The ", what, " takes ", kind, ", which \"", text, "\" is not.");
  }
  return number;
}
} // namespace

std::vector<std::string>
Split(std::string_view text, std::string_view separators)
{
  std::vector<std::string> parts;
  for (std::size_t from = 0; from <= text.size();)
  {
    const std::size_t to = std::min(text.find_first_of(separators, from), text.size());
    parts.push_back(Folded(text.substr(from, to - from)));
    from = to + 1;
  }
  return parts;
}

double
ParseNumber(std::string_view text, std::string_view what)
{
  return Parse<double>(text, what, "a number");
}

std::int64_t
ParseInteger(std::string_view text, std::string_view what)
{
  return Parse<std::int64_t>(text, what, "a whole number");
}

std::vector<double>
ParseNumbers(std::string_view text, std::string_view what)
{
  std::vector<double> numbers;
  for (const auto & part : Split(text, ",;"))
  {
    numbers.push_back(ParseNumber(part, what));
  }
  return numbers;
}

int
ParseName(std::string_view text, const std::vector<std::string_view> & names, std::string_view what)
{
  const auto found = std::find(names.begin(), names.end(), Folded(text));
  if (found != names.end())
  {
    return static_cast<int>(found - names.begin());
  }
  throw UsageError("There is no ", what, " \"", text, "\": choose from ", Joined(names, ", "), ".");
}

} // namespace voxclass
