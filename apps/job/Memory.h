#ifndef voxclass_job_Memory_h
#define voxclass_job_Memory_h

#include "job/Job.h"

namespace voxclass
{
/** What a job needs in memory, known from the headers alone. */
class MemoryNeeds
{
public:
  MemoryNeeds(const Grid & grid, const Index & halo)
    : m_Grid(grid)
    , m_Halo(halo)
  {}

  void
  AddInput(const Image & image);
  void
  AddOutput(const std::string & path, const PixelFormat & format);

  /** Memory that no division into pieces lessens. `reason` is a sentence without its full stop. */
  void
  AddHeld(std::int64_t bytes, const std::string & reason);

  struct Plan
  {
    /** Whether to read every input whole, rather than piece by piece for each pass. */
    bool loadsAll = true;
    Execution execution;
  };

  /** Refuses what cannot be done within the limit, or within this machine's memory. */
  Plan
  MakePlan(const Resources & resources) const;

private:
  Grid m_Grid;
  Index m_Halo;
  int m_Inputs = 0;
  std::int64_t m_InputBytesPerVoxel = 0;
  std::int64_t m_OutputBytesPerVoxel = 0;
  std::int64_t m_Held = 0;
  std::pair<std::int64_t, std::string> m_Largest;
};
} // namespace voxclass

#endif
