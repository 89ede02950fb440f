#include "report/Html.h"

#include "report/Assets.h"
#include "voxclass/Error.h"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <iomanip>
#include <locale>

namespace voxclass::report
{
namespace
{
constexpr std::string_view IconStart = "<link rel=\"icon\" href=\"";
}

std::string
Escaped(std::string_view text)
{
  std::string html;
  for (const char letter : text)
  {
    const bool special = std::string_view("&<>\"'").find(letter) != std::string_view::npos;
    html += special ? "&#" + std::to_string(letter) + ";" : std::string(1, letter);
  }
  return html;
}

std::string
WithoutUids(std::string_view text)
{
  std::string result;
  while (!text.empty())
  {
    std::string_view run = text.substr(0, text.front() == '.' ? 0 : text.find_first_not_of("0123456789."));
    run = run.substr(0, run.find_last_not_of('.') + 1);
    // UIDs made from a UUID, 2.25.N, have only two dots.
    const auto dots = std::count(run.begin(), run.end(), '.');
    const std::string_view part = run.empty() ? text.substr(0, 1) : run;
    result += dots >= 4 || (dots >= 2 && run.size() >= 20) ? "UID" : part;
    text.remove_prefix(part.size());
  }
  return result;
}

std::string
WithoutIdentifiers(std::string text, const std::vector<std::string> & identifiers)
{
  // Letters and digits make words of their own, as in "Doe1234". Shorter words are initials, or stand in any path.
  constexpr std::size_t shortest = 3;
  const auto kind = [](unsigned char letter) {
    return std::isdigit(letter) != 0 ? 1 : (std::isalpha(letter) != 0 ? 2 : 0);
  };
  const auto isBreak = [&](std::size_t at) {
    return at == 0 || at == text.size() || kind(text[at]) == 0 || kind(text[at - 1]) != kind(text[at]) ||
           (std::islower(text[at - 1], std::locale::classic()) && std::isupper(text[at], std::locale::classic()));
  };
  for (const std::string & word : identifiers)
  {
    for (std::size_t at = 0; word.size() >= shortest && (at = LowerCase(text).find(word, at)) != std::string::npos;
         ++at)
    {
      if (isBreak(at) && isBreak(at + word.size()))
      {
        text.replace(at, word.size(), "Id");
      }
    }
  }
  return text;
}

std::string
Number(double value, int decimals)
{
  if (!std::isfinite(value))
  {
    return "–";
  }
  std::string digits = Text(std::fixed, std::setprecision(decimals), std::abs(value));
  for (auto at = static_cast<int>(std::min(digits.find('.'), digits.size())) - 3; at > 0; at -= 3)
  {
    digits.insert(at, ",");
  }
  return (value < 0 ? "−" : "") + digits;
}

int
Decimals(double value, int digits)
{
  const double magnitude = value != 0 && std::isfinite(value) ? std::floor(std::log10(std::abs(value))) : digits;
  return static_cast<int>(std::clamp(digits - 1 - magnitude, 0.0, 12.0));
}

std::string
Significant(double value, int digits)
{
  return Number(value, Decimals(value, digits));
}

std::string
CssColour(const std::array<double, 3> & colour)
{
  return Text(
    "rgb(", std::lround(255 * colour[0]), ",", std::lround(255 * colour[1]), ",", std::lround(255 * colour[2]), ")");
}

std::string
Tile(std::string_view heading, const std::string & value, const std::string & detail, bool warns)
{
  return Text("<div class=\"tile",
              warns ? " warns" : "",
              "\"><span>",
              heading,
              "</span><b>",
              value,
              "</b><small>",
              detail,
              "</small></div>");
}

std::string
Page(std::string_view title,
     const std::string & icon,
     const std::string & body,
     const std::string & command,
     const std::string & script)
{
  return Text("<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n",
              IconStart,
              icon.empty() ? "data:," : icon,
              "\">\n",
              "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; style-src "
              "'unsafe-inline'; script-src 'unsafe-inline'\">\n"
              "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>",
              title,
              "</title>\n<style>",
              assets::Style,
              "</style></head>\n<body><main><h1>",
              title,
              "</h1>\n",
              body,
              "\n<section><h2>To repeat this</h2><pre id=\"command\">",
              Escaped(WithoutUids(command)),
              "</pre></section>\n<footer>VoxelClassifiers ",
              assets::Version,
              ". Research software, not a medical device.</footer></main>\n<script>\"use strict\";\n",
              script,
              "</script></body></html>\n");
}

std::string
ReadIcon(const std::string & path)
{
  std::string head(1 << 15, '\0');
  std::ifstream(path, std::ios::binary).read(head.data(), head.size());
  const std::size_t start = head.find(Text(IconStart, "data:image/jpeg;base64,"));
  const std::size_t end = start == std::string::npos ? start : head.find('"', start + IconStart.size());
  return end == std::string::npos ? "" : head.substr(start + IconStart.size(), end - start - IconStart.size());
}
} // namespace voxclass::report
