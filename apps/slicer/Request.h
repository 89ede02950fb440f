#ifndef voxclass_slicer_Request_h
#define voxclass_slicer_Request_h

#include "job/Job.h"

namespace voxclass::slicer
{
/** What a command line from 3D Slicer asks for. */
struct Request
{
  Job job;

  /** Where the values of output parameters go; empty for nowhere. */
  std::string returnFile;
};

/** `arguments` lacks the program's name. Slicer sends every number, chosen or not, so a command line with the XML's
 * defaults means the same as one without them. Throws UsageError. */
Request
ParseRequest(const std::vector<std::string> & arguments);

/** The flags that ParseRequest() takes, without dashes. */
std::vector<std::string>
Flags();
} // namespace voxclass::slicer

#endif
