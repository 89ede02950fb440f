#include "engine/Sample.h"

#include <algorithm>

namespace voxclass
{
namespace
{
template <typename T>
std::vector<T>
Concatenated(std::vector<T> first, const std::vector<T> & second)
{
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

} // namespace

Index
Sample::Voxel(std::int64_t i) const
{
  return IndexAt(grids[subjects[i]].extent, offsets[i]);
}

Sample
Join(const Sample & first, const Sample & second)
{
  Sample both;
  both.features.Resize(second.features.columns, first.Count() + second.Count());
  std::set_union(first.labels.begin(),
                 first.labels.end(),
                 second.labels.begin(),
                 second.labels.end(),
                 std::back_inserter(both.labels));
  for (const Sample * part : { &first, &second })
  {
    for (int column = 0; column < part->features.columns; ++column)
    {
      std::copy_n(part->features[column], part->Count(), both.features[column] + both.classes.size());
    }
    for (std::int64_t i = 0; i < part->Count(); ++i)
    {
      const int own = part->classes[i];
      both.classes.push_back(own < 0 ? own
                                     : std::lower_bound(both.labels.begin(), both.labels.end(), part->labels[own]) -
                                         both.labels.begin());
      both.subjects.push_back(part->subjects[i] + both.grids.size());
    }
    both.grids = Concatenated(both.grids, part->grids);
  }
  both.intensities = Concatenated(first.intensities, second.intensities);
  both.weights = Concatenated(first.weights, second.weights);
  both.offsets = Concatenated(first.offsets, second.offsets);
  return both;
}
} // namespace voxclass
