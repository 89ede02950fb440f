#ifndef voxclass_Parse_h
#define voxclass_Parse_h

#include "voxclass/Text.h"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace voxclass
{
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

} // namespace voxclass

#endif
