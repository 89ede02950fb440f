#include "tables/Text.h"

#include "io/InputFile.h"
#include "voxclass/Error.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace voxclass
{
namespace
{
constexpr std::size_t MostMebibytes = 64;
constexpr std::string_view ByteOrderMark = "\xEF\xBB\xBF";
} // namespace

std::string
ReadTextFile(const std::string & path)
{
  std::string text = ReadFile(path, MostMebibytes);
  if (text.find('\0') != std::string::npos)
  {
    throw Error(path,
                " is a workbook, UTF-16 or binary, not UTF-8 text; save it as \"CSV UTF-8\" or plain UTF-8 text.");
  }
  if (text.compare(0, ByteOrderMark.size(), ByteOrderMark) == 0)
  {
    text.erase(0, ByteOrderMark.size());
  }
  return text;
}

bool
IsUtf8(std::string_view text)
{
  try
  {
    return !nlohmann::json(text).dump().empty();
  }
  catch (const nlohmann::json::type_error &)
  {
    return false;
  }
}

std::string
Keyword(std::string_view text)
{
  std::string keyword;
  for (const char c : text)
  {
    if (std::isalnum(c, std::locale::classic()))
    {
      keyword += std::tolower(c, std::locale::classic());
    }
  }
  return keyword;
}

std::optional<double>
ToNumber(std::string_view text)
{
  std::string digits(text.substr(text.substr(0, 1) == "+" ? 1 : 0));
  std::replace(digits.begin(), digits.end(), ',', '.');
  double number = 0;
  const char * const end = digits.data() + digits.size();
  const auto [stop, error] = std::from_chars(digits.data(), end, number);
  if (error != std::errc() || stop != end || !std::isfinite(number))
  {
    return std::nullopt;
  }
  return number;
}

std::string
Quoted(std::string_view text)
{
  constexpr std::size_t longest = 60;
  const nlohmann::json shown = text.size() > longest ? std::string(text.substr(0, longest)) + "..." : std::string(text);
  return shown.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}
} // namespace voxclass
