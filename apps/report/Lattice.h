#ifndef voxclass_report_Lattice_h
#define voxclass_report_Lattice_h

#include "voxclass/Execution.h"
#include "voxclass/Grid.h"

namespace voxclass::report
{
/** Every `step`th voxel along each axis, from `first`. */
struct Lattice
{
  Index first{};
  Index step{ 1, 1, 1 };
  Index size{};

  std::int64_t
  Count() const
  {
    return size[0] * size[1] * size[2];
  }
};

/** Calls `visit(first voxel, offset in the lattice)` for the rows of the lattice that lie in `slab`. */
template <typename TVisit>
void
ForEachLatticeRow(const Lattice & lattice, const Box & slab, const Execution & execution, TVisit && visit)
{
  execution.ForEach(lattice.size[2], [&](std::int64_t z, int) {
    for (std::int64_t y = 0; y < lattice.size[1]; ++y)
    {
      const Index row{ lattice.first[0],
                       lattice.first[1] + y * lattice.step[1],
                       lattice.first[2] + z * lattice.step[2] };
      if (row[1] >= slab.begin[1] && row[1] < slab.end[1] && row[2] >= slab.begin[2] && row[2] < slab.end[2])
      {
        visit(row, (z * lattice.size[1] + y) * lattice.size[0]);
      }
    }
  });
}

} // namespace voxclass::report

#endif
