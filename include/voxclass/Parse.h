#ifndef voxclass_Parse_h
#define voxclass_Parse_h

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace voxclass
{
/** In lower case, without the blanks around it. */
std::string
Folded(std::string_view text);

/** The folded parts between any of the separators. */
std::vector<std::string>
Split(std::string_view text, std::string_view separators);

/** These throw a UsageError that names `what`. */
double
ParseNumber(std::string_view text, std::string_view what);
std::int64_t
ParseInteger(std::string_view text, std::string_view what);
std::vector<double>
ParseNumbers(std::string_view text, std::string_view what);

/** The position of `text` among `names`. */
int
ParseName(std::string_view text, const std::vector<std::string_view> & names, std::string_view what);

/** The shortest text that reads back as the same number. */
std::string
ShortestText(double number);
} // namespace voxclass

#endif
