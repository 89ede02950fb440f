#ifndef voxclass_test_Scans_h
#define voxclass_test_Scans_h

#include "core/Arithmetic.h"
#include "core/Random.h"
#include "engine/Tiling.h"
#include "support/Matchers.h"
#include "support/Volumes.h"
#include "voxclass/Evaluation.h"
#include "voxclass/Phantom.h"
#include "voxclass/Segmenter.h"

#include <cmath>

/** Made-up scans, and segmenting them in one call. */
namespace voxclass::scans
{
inline Grid
GridOf(const Index & size, const std::array<double, 3> & spacing = { 1, 1, 1 })
{
  Grid grid;
  grid.dimension = size[2] > 1 ? 3 : 2;
  grid.extent.end = size;
  grid.spacing = spacing;
  return grid;
}

/** Standard normal, and the same for the same voxel and seed. */
inline double
Noise(const Index & voxel, std::uint64_t seed = 0)
{
  const std::uint64_t key = Hash(voxel[0], Hash(voxel[1], Hash(voxel[2], seed)));
  return std::sqrt(-2 * std::log(1 - HashShare(0, key))) * std::cos(6.283185307179586 * HashShare(1, key));
}

inline Phantom
Head(std::int64_t size, double noise = 0.03, double bias = 0.1, std::uint64_t seed = 0)
{
  return MakePhantom({ { size, size, size }, noise, bias, seed, false });
}

inline Recipe
With(const std::map<std::string, std::string> & options)
{
  Recipe recipe;
  for (const auto & [name, value] : options)
  {
    SetOption(recipe, name, value);
  }
  return recipe;
}

struct Result : Outputs
{
  Grid grid;
  Model model;
  Tally tally;

  /** Labels the image in boxes of at most `step` voxels. All outputs are floats. */
  explicit Result(const Segmenter & segmenter,
                  const Execution & execution = {},
                  const Index & step = { 1000, 1000, 1000 })
    : grid(segmenter.GetSubject().grid)
    , model(segmenter.GetModel())
  {
    const auto room = [&](std::size_t components) { return Volume::Allocate(grid.extent, FloatFormat(components)); };
    labels = room(1);
    posteriors = room(Info().classes.size());
    fractions = segmenter.HasFractions() ? room(Info().classes.size()) : Volume{};
    corrected = room(Info().channels);
    ForEachVoxel(Box{ {},
                      { DivideUp(grid.extent.Size(0), step[0]),
                        DivideUp(grid.extent.Size(1), step[1]),
                        DivideUp(grid.extent.Size(2), step[2]) } },
                 [&](const Index & place) {
                   Box box;
                   for (int axis = 0; axis < 3; ++axis)
                   {
                     box.begin[axis] = grid.extent.begin[axis] + place[axis] * step[axis];
                     box.end[axis] = box.begin[axis] + step[axis];
                   }
                   tally += segmenter.Segment(box.Intersection(grid.extent), *this, execution);
                 });
  }
  Result(const Recipe & recipe, const Subject & subject)
    : Result(Segmenter(recipe, subject, {}))
  {}
  Result(const Model & stored, const Subject & subject)
    : Result(Segmenter(stored, subject, {}))
  {}

  const ModelInfo &
  Info() const
  {
    return model.Info();
  }
  double
  Dice(const Volume & truth) const
  {
    return EvaluateOverlap(labels, truth, grid).MeanDice();
  }
};

} // namespace voxclass::scans

#endif
