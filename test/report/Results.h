#ifndef voxclass_test_Results_h
#define voxclass_test_Results_h

#include "report/Styles.h"
#include "report/ResultWriter.h"
#include "support/Scratch.h"
#include "support/Volumes.h"
#include "voxclass/Error.h"
#include "voxclass/Phantom.h"

#include <gmock/gmock.h>

#include <cmath>

namespace voxclass
{
inline Subject
SubjectOf(const Phantom & phantom)
{
  return SubjectOf(phantom.grid, { phantom.t1, phantom.t2 }, phantom.mask);
}

inline Recipe
RecipeOf(Method method)
{
  Recipe recipe;
  recipe.method = method;
  return recipe;
}

/** A segmenter that gives back these labels, whatever they are; 0 is outside its mask. */
inline Segmenter
Reproducing(const Grid & grid, const std::function<double(const Index &)> & label)
{
  const Volume labels = Paint(grid, label);
  Recipe recipe = RecipeOf(Method::KNN);
  recipe.neighbors = 1;
  recipe.samples = AllSamples;
  return { recipe, SubjectOf(grid, { labels }, labels, labels), {} };
}

struct Segmented
{
  std::map<Label, ClassStyle> styles{};
  RunFacts facts{};

  /** The slabs' thickness. */
  std::int64_t layers = 1 << 20;
  Execution execution{};
};

/** Segments slab by slab as a job does, writes the results, and returns the whole outputs. */
inline Outputs
WriteResults(const Segmenter & segmenter, const ResultRequest & request, const Segmented & run = {})
{
  const Grid & grid = segmenter.GetSubject().grid;
  const ModelInfo & model = segmenter.GetModel().Info();
  request.Check(grid);
  auto styles = run.styles;
  for (const ClassInfo & info : model.classes)
  {
    ClassStyle & style = styles.try_emplace(info.label, ClassStyle{ Text("Class ", info.label), {} }).first->second;
    style.colour = style.colour.value_or(*FinalStyles(segmenter.GetModel(), {}).at(info.label).colour);
  }
  ResultWriter writer(request, segmenter, styles, run.execution);
  const auto floats = [&](bool needed, int components) {
    return needed ? Volume::Allocate(grid.extent, { Scalar::Float32, components }) : Volume{};
  };
  Outputs outputs{ Volume::Allocate(grid.extent, { Scalar::Int32 }),
                   {},
                   floats(writer.NeedsConfidence(), 1),
                   floats(writer.NeedsFractions(), model.classes.size()),
                   floats(writer.NeedsCorrected(), model.channels) };
  const int axis = grid.dimension - 1;
  for (Box slab = grid.extent; slab.begin[axis] < grid.extent.end[axis]; slab.begin[axis] += run.layers)
  {
    slab.end[axis] = std::min(slab.begin[axis] + run.layers, grid.extent.end[axis]);
    segmenter.Segment(slab, outputs, run.execution);
    writer.Add(slab, outputs, run.execution);
  }
  for (const std::string & path : writer.Write(run.facts, run.execution))
  {
    EXPECT_TRUE(std::filesystem::exists(path)) << path;
  }
  return outputs;
}

/** A name that would do harm if it were taken for HTML, script, a formula or a path. */
inline const std::string Markup = "=1+1</script><img src=x onerror=\"document.title='ran'\"><!--../é&amp;";
} // namespace voxclass

#endif
