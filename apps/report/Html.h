#ifndef voxclass_report_Html_h
#define voxclass_report_Html_h

#include "voxclass/Subject.h"

#include <string_view>

namespace voxclass::report
{
/** Text that stays text in an element or a quoted attribute. */
std::string
Escaped(std::string_view text);

/** The text with "UID" in place of each DICOM UID, which file and folder names often are. */
std::string
WithoutUids(std::string_view text);

/** The text with "Id" in place of each of the lower-case identifiers that stands in it as a word. */
std::string
WithoutIdentifiers(std::string text, const std::vector<std::string> & identifiers);

/** With that many decimals and grouped thousands; a dash if it is not finite. */
std::string
Number(double value, int decimals);

/** How many decimals show at least that many significant digits. */
int
Decimals(double value, int digits);

/** With that many significant digits. */
std::string
Significant(double value, int digits);

std::string
CssColour(const std::array<double, 3> & colour);

/** One of the figures at the top of a page. `value` and `detail` are HTML. */
std::string
Tile(std::string_view heading, const std::string & value, const std::string & detail, bool warns = false);

/** A whole page that may load nothing from anywhere. `icon` is a data URL or empty. */
std::string
Page(std::string_view title,
     const std::string & icon,
     const std::string & body,
     const std::string & command,
     const std::string & script);

/** The icon of a page that Page() made; empty if the file has none. */
std::string
ReadIcon(const std::string & path);
} // namespace voxclass::report

#endif
