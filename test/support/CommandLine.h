#ifndef voxclass_test_CommandLine_h
#define voxclass_test_CommandLine_h

#include "support/Program.h"

namespace voxclass
{
using Words = std::vector<std::string>;

inline Words
operator+(Words first, const Words & second)
{
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

/** Runs the built program. A suite that does so calls voxclass_tests_run_program in CMake. */
inline Outcome
Voxclass(const Words & arguments)
{
  return RunProgram(Words{ VOXCLASS_PROGRAM } + arguments);
}
} // namespace voxclass

#endif
