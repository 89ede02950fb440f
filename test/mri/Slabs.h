#ifndef voxclass_test_mri_Slabs_h
#define voxclass_test_mri_Slabs_h

#include "Scans.h"

namespace voxclass::scans
{
inline const Grid Cube = GridOf({ 40, 36, 24 });

/** Slabs along x that end at `ends`, numbered from 1. */
inline Volume
SlabLabels(const std::vector<std::int64_t> & ends)
{
  return Paint(Cube,
               [&](const Index & v) { return 1 + std::upper_bound(ends.begin(), ends.end(), v[0]) - ends.begin(); });
}

inline Volume
Render(const Volume & labels, const std::vector<double> & means, double noise)
{
  return Paint(Cube,
               [&](const Index & v) { return means[static_cast<int>(ValueAt(labels, v)) - 1] + noise * Noise(v); });
}
} // namespace voxclass::scans

#endif
