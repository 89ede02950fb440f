#ifndef voxclass_job_Stages_h
#define voxclass_job_Stages_h

#include "job/Job.h"

#include <chrono>

namespace voxclass
{
/** Reports the stages of a job, and books the time of each to reading, computing or writing. */
class Stages
{
public:
  Stages(const Resources & resources, Seconds & seconds)
    : m_Resources(resources)
    , m_Seconds(seconds)
  {}

  /** Ends the stage before. Returns `execution`, with its progress mapped to the share from `from` to `to`. */
  Execution
  Begin(double Seconds::* account, const std::string & name, double from, double to, Execution execution)
  {
    Book();
    m_Account = account;
    if (m_Resources.progress)
    {
      execution.progress = [this, name, from, to](double share) {
        m_Share = std::max(m_Share, from + share * (to - from));
        m_Resources.progress(m_Share, name);
      };
      execution.progress(0);
    }
    return execution;
  }

  void
  End()
  {
    Begin(&Seconds::write, "Done", 1, 1, {});
  }

private:
  void
  Book()
  {
    const auto now = std::chrono::steady_clock::now();
    m_Seconds.*m_Account += std::chrono::duration<double>(now - m_Start).count();
    m_Start = now;
  }

  const Resources & m_Resources;
  Seconds & m_Seconds;
  double Seconds::* m_Account = &Seconds::read;
  std::chrono::steady_clock::time_point m_Start = std::chrono::steady_clock::now();
  double m_Share = 0;
};
} // namespace voxclass

#endif
