#ifndef voxclass_test_Results_h
#define voxclass_test_Results_h

#include "report/Palette.h"
#include "report/Piece.h"
#include "report/ResultWriter.h"
#include "support/Scratch.h"
#include "voxclass/Error.h"
#include "voxclass/Phantom.h"

#include <gmock/gmock.h>

#include <cmath>

namespace voxclass
{
inline Volume
Painted(const Grid & grid, const std::function<float(const Index &)> & value)
{
  Volume volume = Volume::Allocate(grid.extent, { Scalar::Float32 });
  report::ForEachRow(grid.extent, [&](Index voxel) {
    for (; voxel[0] < grid.extent.end[0]; ++voxel[0])
    {
      *volume.At<float>(voxel) = value(voxel);
    }
  });
  return volume;
}

inline Subject
SubjectOf(const Phantom & phantom)
{
  Subject subject;
  subject.grid = phantom.grid;
  subject.images = { InMemory(phantom.t1), InMemory(phantom.t2) };
  subject.mask = InMemory(phantom.mask);
  return subject;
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
Reproducing(const Grid & grid, const std::function<float(const Index &)> & label)
{
  Subject subject;
  subject.grid = grid;
  subject.training = subject.mask = InMemory(Painted(grid, label));
  subject.images = { subject.mask };
  Recipe recipe = RecipeOf(Method::KNN);
  recipe.neighbors = 1;
  recipe.samples = AllSamples;
  return { recipe, subject, {} };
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
    style.colour = style.colour.value_or(DefaultColour(info.label));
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
