#ifndef voxclass_test_core_Subjects_h
#define voxclass_test_core_Subjects_h

#include "support/Matchers.h"
#include "voxclass/Segmenter.h"

#include <algorithm>

/** Small subjects in memory, for tests of the core. */
namespace subjects
{
using voxclass::Refuses;
using Options = std::vector<std::pair<std::string, std::string>>;

template <typename T>
voxclass::SourcePointer
ImageOf(const voxclass::Box & extent, const std::vector<T> & values)
{
  const auto volume =
    voxclass::Volume::Allocate(extent, { voxclass::ScalarOf<T>(), static_cast<int>(values.size() / extent.Count()) });
  std::copy(values.begin(), values.end(), static_cast<T *>(volume.data));
  return voxclass::InMemory(volume);
}

/** Feature vectors as an image one row high, with training labels if there are any. */
inline voxclass::Subject
Packed(const std::vector<float> & rows, int columns, const std::vector<int> & training = {})
{
  voxclass::Subject subject;
  subject.grid.dimension = 2;
  subject.grid.extent.end = { static_cast<std::int64_t>(rows.size()) / columns, 1, 1 };
  subject.images = { ImageOf(subject.grid.extent, rows) };
  subject.training = training.empty() ? nullptr : ImageOf(subject.grid.extent, training);
  return subject;
}

inline voxclass::Recipe
RecipeOf(const Options & options)
{
  voxclass::Recipe recipe;
  recipe.modality = voxclass::Modality::Other;
  for (const auto & [name, value] : options)
  {
    voxclass::SetOption(recipe, name, value);
  }
  return recipe;
}

struct Result
{
  voxclass::Model model;
  std::vector<int> labels;
  std::vector<float> scores;
  voxclass::Tally tally;
};

inline Result
Label(const voxclass::Segmenter & segmenter, bool withScores = false)
{
  const voxclass::Box & extent = segmenter.GetSubject().grid.extent;
  const int classes = withScores ? static_cast<int>(segmenter.GetModel().Info().classes.size()) : 0;
  Result result{
    segmenter.GetModel(), std::vector<int>(extent.Count()), std::vector<float>(extent.Count() * classes), {}
  };
  voxclass::Outputs outputs;
  outputs.labels = { extent, { voxclass::Scalar::Int32 }, result.labels.data(), nullptr };
  outputs.posteriors = {
    extent, { voxclass::Scalar::Float32, classes }, withScores ? result.scores.data() : nullptr, nullptr
  };
  result.tally = segmenter.Segment(extent, outputs, {});
  return result;
}

inline Result
Segment(const voxclass::Subject & subject, const Options & options, bool withScores = false)
{
  return Label(voxclass::Segmenter(RecipeOf(options), subject, {}), withScores);
}

} // namespace subjects

#endif
