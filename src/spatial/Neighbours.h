#ifndef voxclass_Neighbours_h
#define voxclass_Neighbours_h

#include "voxclass/Grid.h"

#include <vector>

/** Face neighbours, and the SIMD loops over them. The loops read and write up to a packet past `count`. */
namespace voxclass
{
/** Along the axes that are longer than one voxel, if there are any. */
double
FinestSpacing(const Grid & grid);

/** How much a neighbour along each axis counts: 1 for the finest spacing, 0 where the image is one voxel long. */
std::array<float, 3>
NeighbourWeights(const Grid & grid);

/** `voxels` along each axis that is longer than one voxel. */
Index
Reach(const Grid & grid, std::int64_t voxels);

/** The first corners, in three slices, of the 3x3x3 surroundings of a voxel and of its neighbour. */
struct Surroundings
{
  std::array<const float *, 3> own;
  std::array<const float *, 3> next;
  std::int64_t alongX;
  std::int64_t alongY;
};

/** output = weight * max(0, 1 - |sensitivity * (next - own)|^2)^2. It needs room for two more steps along x and y. */
void
Similarity(const Surroundings & surroundings, float sensitivity, float weight, std::int64_t count, float * output);

struct WeightedNeighbour
{
  const float * values;
  const float * weights;
};

/** The weighted mean of each voxel, with weight 1, and its neighbours. */
void
AverageNeighbours(const float * values,
                  const std::vector<WeightedNeighbour> & neighbours,
                  std::int64_t count,
                  float * output);

/** output = start + the sum over the axes of weight * (the value one step before + the value one step after) */
void
AddNeighbours(const float * start,
              const float * values,
              const Index & steps,
              const std::array<float, 3> & weights,
              std::int64_t count,
              float * output);
} // namespace voxclass

#endif
