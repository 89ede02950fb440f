#include "job/CommandLine.h"

#include <algorithm>
#include <cctype>
#include <cstring>

namespace voxclass
{
namespace
{
std::string
QuoteForShell(const std::string & word)
{
  const auto isPlain = [](unsigned char letter) {
    return std::isalnum(letter) != 0 || std::strchr("_-+=.,:/@%", letter) != nullptr;
  };
  if (!word.empty() && std::all_of(word.begin(), word.end(), isPlain))
  {
    return word;
  }
  std::string quoted = "'";
  for (const char letter : word)
  {
    quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
  }
  return quoted + "'";
}
} // namespace

std::string
CommandLine(const std::string & program, const std::vector<std::string> & arguments)
{
  std::string line = QuoteForShell(program);
  for (const std::string & argument : arguments)
  {
    line += ' ' + QuoteForShell(argument);
  }
  return line;
}

std::string
Printable(std::string text)
{
  std::replace_if(
    text.begin(), text.end(), [](unsigned char byte) { return (byte < ' ' && byte != '\n') || byte == 0x7F; }, '?');
  return text;
}
} // namespace voxclass
