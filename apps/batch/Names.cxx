#include "batch/Names.h"

#include "tables/Text.h"
#include "voxclass/Error.h"

#include <fnmatch.h>

#include <algorithm>
#include <set>

namespace voxclass::batch
{
namespace
{
/** These leave room for the suffixes of outputs within the limits of file systems, 255 and 4,096 bytes. */
constexpr std::size_t LongestPart = 200;
constexpr std::size_t LongestName = 2000;

std::string
SafePart(std::string part)
{
  if (part.size() > LongestPart)
  {
    std::size_t end = LongestPart;
    while (end > 1 && (part[end] & 0xC0) == 0x80)
    {
      --end;
    }
    part.resize(end);
  }
  const bool isUtf8 = IsUtf8(part);
  const auto isUnsafe = [&](unsigned char byte) {
    return byte < ' ' || byte == 0x7F || (byte > 0x7F && !isUtf8) ||
           std::string_view("<>:\"|?*").find(byte) != std::string_view::npos;
  };
  std::replace_if(part.begin(), part.end(), isUnsafe, '_');
  if (std::string_view(".=+-@~").find(part.front()) != std::string_view::npos)
  {
    part.front() = '_';
  }
  return part;
}
} // namespace

std::string
SafeName(std::string_view text)
{
  std::string name;
  for (std::size_t start = 0; start < text.size() && name.size() < LongestName;)
  {
    const std::size_t end = std::min(text.find_first_of("/\\", start), text.size());
    const std::string_view part = Trimmed(text.substr(start, end - start));
    if (part.find_first_not_of('.') != std::string_view::npos)
    {
      name += (name.empty() ? "" : "/") + SafePart(std::string(part));
    }
    start = end + 1;
  }
  return name.empty() ? "case" : name;
}

void
SettleNames(std::vector<Case> & cases)
{
  std::set<std::string> taken;
  std::vector<Case *> repeats;
  for (Case & item : cases)
  {
    if (!item.skipped.empty())
    {
      continue;
    }
    item.name = SafeName(item.name);
    if (!taken.insert(LowerCase(item.name)).second)
    {
      repeats.push_back(&item);
    }
  }
  std::map<std::string, int> numbers;
  for (Case * item : repeats)
  {
    const std::string wanted = item->name;
    int & number = numbers.try_emplace(LowerCase(wanted), 1).first->second;
    do
    {
      item->name = Text(wanted, '~', ++number);
    } while (!taken.insert(LowerCase(item->name)).second);
  }
}

bool
Matches(const std::string & pattern, const std::string & path)
{
  const std::size_t first = pattern.compare(0, 2, "./") == 0 ? 2 : 0;
  const std::string plain = pattern.substr(first, pattern.find_last_not_of('/') + 1 - first);
  const std::string rooted = '/' + path;
  for (std::size_t start = 0; start < rooted.size(); ++start)
  {
    if ((start == 0 || rooted[start - 1] == '/') && fnmatch(plain.c_str(), &rooted[start], FNM_LEADING_DIR) == 0)
    {
      return true;
    }
  }
  return false;
}

} // namespace voxclass::batch
