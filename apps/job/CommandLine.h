#ifndef voxclass_job_CommandLine_h
#define voxclass_job_CommandLine_h

#include <string>
#include <vector>

namespace voxclass
{
/** The program and its arguments, quoted so that a shell runs them as they were. */
std::string
CommandLine(const std::string & program, const std::vector<std::string> & arguments);

/** The text with "?" for each control character, so that a name from a file cannot steer the terminal. */
std::string
Printable(std::string text);
} // namespace voxclass

#endif
