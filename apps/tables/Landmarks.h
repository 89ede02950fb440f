#ifndef voxclass_tables_Landmarks_h
#define voxclass_tables_Landmarks_h

#include "voxclass/Grid.h"

#include <string>
#include <string_view>
#include <vector>

namespace voxclass
{
/** The placed points of a 3D Slicer .mrk.json or .fcsv file, in LPS millimetres. There may be none. */
std::vector<Point>
ReadLandmarks(const std::string & path);

/** The same from a file's text. `origin` names it in error messages. */
std::vector<Point>
ParseMarkups(std::string_view text, const std::string & origin);
std::vector<Point>
ParseFiducials(std::string_view text, const std::string & origin);
} // namespace voxclass

#endif
