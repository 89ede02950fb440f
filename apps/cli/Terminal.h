#ifndef voxclass_cli_Terminal_h
#define voxclass_cli_Terminal_h

#include "job/CommandLine.h"
#include "job/Job.h"

#include <string>
#include <vector>

namespace voxclass
{
/** A bar on standard error, if that is a terminal. It clears its line when it ends. */
class ProgressBar
{
public:
  explicit ProgressBar(bool quiet);
  /** Shows the progress of the work that is given these resources. */
  ProgressBar(bool quiet, Resources & resources);
  ~ProgressBar();

  void
  Show(double share, const std::string & text);

  /** Frees the line for other output, until the next Show(). */
  void
  Clear();

private:
  bool m_Enabled;
  std::string m_Line;
};

/** Aligned columns, the first row being the heading. `alignment` has an 'l' or an 'r' for each column. */
std::string
FormatTable(const std::vector<std::vector<std::string>> & rows, const std::string & alignment);

/** A number with that many decimals. */
std::string
Fixed(double value, int decimals);
} // namespace voxclass

#endif
