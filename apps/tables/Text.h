#ifndef voxclass_tables_Text_h
#define voxclass_tables_Text_h

#include "voxclass/Text.h"

#include <optional>
#include <string>
#include <string_view>

namespace voxclass
{
/** The text of a table or point list, without a byte-order mark. Refuses binary, UTF-16 and files above 64 MiB. */
std::string
ReadTextFile(const std::string & path);

bool
IsUtf8(std::string_view text);

/** Only the ASCII letters and digits, in lower case: "Image 2" and "image_2" are both "image2". */
std::string
Keyword(std::string_view text);

/** A finite number with a decimal point or comma, and nothing else. */
std::optional<double>
ToNumber(std::string_view text);

/** The text in quotes, cut short, for an error message. */
std::string
Quoted(std::string_view text);
} // namespace voxclass

#endif
