#ifndef voxclass_cli_BatchConsole_h
#define voxclass_cli_BatchConsole_h

#include "batch/Run.h"
#include "cli/JobOptions.h"
#include "cli/Terminal.h"

#include <chrono>

namespace voxclass
{
/** All that `voxclass batch` prints. */
class BatchConsole
{
public:
  BatchConsole(const batch::BatchOptions & options, const Verbosity & verbosity);

  void
  ShowStep(double share, const std::string & text);

  /** Starts the clock behind the time left. */
  void
  Start(const batch::Plan & plan);

  void
  Show(const batch::CaseEnd & end);

  void
  PrintDryRun(const batch::Plan & plan);

  void
  PrintResult(const batch::Plan & plan, const batch::BatchFolder & folder);

  bool
  HasFailures() const
  {
    return !m_Failures.empty();
  }

private:
  void
  PrintJSON(const batch::Plan & plan, const batch::BatchFolder & folder) const;

  const batch::BatchOptions & m_Options;
  Verbosity m_Verbosity;
  ProgressBar m_Bar;
  std::chrono::steady_clock::time_point m_Start;
  std::size_t m_Total = 0;
  Seconds m_Seconds;

  /** The error of each case that failed in this run, by name. */
  std::map<std::string, std::string> m_Failures;
};
} // namespace voxclass

#endif
