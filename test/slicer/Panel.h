#ifndef voxclass_test_Panel_h
#define voxclass_test_Panel_h

#include <map>
#include <string>
#include <vector>

/** One control of the module, as its XML describes it. */
struct Control
{
  std::string tag;
  bool advanced = false;

  /** The text of each child element, such as "name" and "default". */
  std::map<std::string, std::string> fields;
  std::vector<std::string> elements;

  /** Empty if there is no such child. */
  std::string
  operator[](const std::string & field) const
  {
    return fields.count(field) > 0 ? fields.at(field) : "";
  }
};

/** From the XML beside the executable. */
const std::vector<Control> &
Controls();

/** The arguments that Slicer builds when the user has set these controls, by name, and left the rest. */
std::vector<std::string>
SlicerArguments(std::map<std::string, std::string> chosen, const std::string & returnFile);

#endif
