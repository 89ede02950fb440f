#include "spatial/Neighbours.h"

#include <algorithm>
#include <cmath>
#include <limits>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "spatial/Neighbours.cxx"
#include <hwy/foreach_target.h>

#include "simd/Vector-inl.h"

HWY_BEFORE_NAMESPACE();
namespace voxclass::HWY_NAMESPACE
{
void
Similarity(Surroundings around, float sensitivity, float weight, std::int64_t count, float * output)
{
  const auto sumOfThree = [](const float * values, std::int64_t step) {
    return hn::Add(hn::Add(Get(values), Get(values + step)), Get(values + 2 * step));
  };
  for (std::int64_t i = 0; i < count + 2 * (around.alongX + around.alongY); i += Width)
  {
    Floats sum = hn::Zero(floats);
    for (int z = 0; z < 3; ++z)
    {
      const Floats difference = hn::Mul(hn::Sub(Get(around.next[z] + i), Get(around.own[z] + i)), All(sensitivity));
      sum = hn::MulAdd(difference, difference, sum);
    }
    Put(sum, output + i);
  }
  for (std::int64_t i = 0; i < count + 2 * around.alongX; i += Width)
  {
    Put(sumOfThree(output + i, around.alongY), output + i);
  }
  for (std::int64_t i = 0; i < count; i += Width)
  {
    const Floats rest = hn::Max(hn::Sub(All(1), sumOfThree(output + i, around.alongX)), hn::Zero(floats));
    Put(hn::Mul(hn::Mul(rest, rest), All(weight)), output + i);
  }
}

void
AverageNeighbours(const float * values,
                  const std::vector<WeightedNeighbour> & neighbours,
                  std::int64_t count,
                  float * output)
{
  for (std::int64_t i = 0; i < count; i += Width)
  {
    const Floats own = Get(values + i);
    Floats pull = hn::Zero(floats);
    Floats total = All(1);
    for (const WeightedNeighbour & neighbour : neighbours)
    {
      const Floats weight = Get(neighbour.weights + i);
      pull = hn::MulAdd(weight, hn::Sub(Get(neighbour.values + i), own), pull);
      total = hn::Add(total, weight);
    }
    Put(hn::Add(own, hn::Div(pull, total)), output + i);
  }
}

void
AddNeighbours(const float * start,
              const float * values,
              Index steps,
              std::array<float, 3> weights,
              std::int64_t count,
              float * output)
{
  for (std::int64_t i = 0; i < count; i += Width)
  {
    Floats sum = Get(start + i);
    for (int axis = 0; axis < 3; ++axis)
    {
      sum = hn::MulAdd(All(weights[axis]), hn::Add(Get(values + i - steps[axis]), Get(values + i + steps[axis])), sum);
    }
    Put(sum, output + i);
  }
}
} // namespace voxclass::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace voxclass
{
HWY_EXPORT(Similarity);
HWY_EXPORT(AverageNeighbours);
HWY_EXPORT(AddNeighbours);

double
FinestSpacing(const Grid & grid)
{
  double finest = *std::max_element(grid.spacing.begin(), grid.spacing.end());
  for (int axis = 0; axis < 3; ++axis)
  {
    finest = grid.extent.Size(axis) > 1 ? std::min(finest, grid.spacing[axis]) : finest;
  }
  return finest;
}

std::array<float, 3>
NeighbourWeights(const Grid & grid)
{
  const Index reach = Reach(grid, 1);
  const double finest = FinestSpacing(grid);
  std::array<float, 3> weights{};
  for (int axis = 0; axis < 3; ++axis)
  {
    weights[axis] = reach[axis] > 0 ? static_cast<float>(std::pow(finest / grid.spacing[axis], 2)) : 0;
  }
  return weights;
}

Index
Reach(const Grid & grid, std::int64_t voxels)
{
  Index reach{};
  for (int axis = 0; axis < 3; ++axis)
  {
    reach[axis] = grid.extent.Size(axis) > 1 ? voxels : 0;
  }
  return reach;
}

void
Similarity(const Surroundings & surroundings, float sensitivity, float weight, std::int64_t count, float * output)
{
  HWY_DYNAMIC_DISPATCH(Similarity)(surroundings, sensitivity, weight, count, output);
}

void
AverageNeighbours(const float * values,
                  const std::vector<WeightedNeighbour> & neighbours,
                  std::int64_t count,
                  float * output)
{
  HWY_DYNAMIC_DISPATCH(AverageNeighbours)(values, neighbours, count, output);
}

void
AddNeighbours(const float * start,
              const float * values,
              const Index & steps,
              const std::array<float, 3> & weights,
              std::int64_t count,
              float * output)
{
  HWY_DYNAMIC_DISPATCH(AddNeighbours)(start, values, steps, weights, count, output);
}
} // namespace voxclass
#endif
