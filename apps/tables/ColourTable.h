#ifndef voxclass_tables_ColourTable_h
#define voxclass_tables_ColourTable_h

#include "voxclass/Subject.h"

#include <string_view>

namespace voxclass
{
/** The names and colours of a 3D Slicer colour table: "value name R G B A" lines, or CSV with a LabelValue column. */
std::map<Label, ClassStyle>
ReadColourTable(const std::string & path);

/** The same from a file's text. `origin` names it in error messages. */
std::map<Label, ClassStyle>
ParseColourTable(std::string_view text, const std::string & origin);
} // namespace voxclass

#endif
