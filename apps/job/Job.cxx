#include "job/Job.h"

#include "io/AtomicFile.h"
#include "job/OutputFiles.h"
#include "job/Precheck.h"
#include "job/Stages.h"
#include "report/Styles.h"
#include "voxclass/Error.h"

#include <cmath>

namespace voxclass
{
namespace
{

void
AddImages(const JobOutputs & paths,
          const Segmenter & segmenter,
          const Styles & styles,
          const ResultWriter & results,
          Outputs & slab,
          OutputImages & images)
{
  const bool isSegmentation = paths.labelsAsSegmentation || ImageExtension(paths.labels) == ".seg.nrrd";
  images.Add(slab.labels,
             { LabelScalar(styles.begin()->first, styles.rbegin()->first) },
             paths.labels,
             isSegmentation ? std::optional(styles) : std::nullopt);
  if (!paths.fractions.empty() && !segmenter.HasFractions())
  {
    throw Error("This model has no tissue fractions; leave --fractions out.");
  }
  const auto add = [&](Volume & volume, std::size_t components, const std::string & path, bool needed) {
    if (needed || !path.empty())
    {
      images.Add(volume, FloatFormat(components), path);
    }
  };
  add(slab.posteriors, styles.size(), paths.posteriors, false);
  add(slab.confidence, 1, paths.confidence, results.NeedsConfidence());
  add(slab.fractions, styles.size(), paths.fractions, results.NeedsFractions());
  add(slab.corrected, segmenter.GetSubject().ChannelCount(), paths.corrected, results.NeedsCorrected());
}

void
Summarise(const Styles & styles, const Tally & tally, JobResult & result)
{

  auto voxels = tally.voxels.begin();
  for (const auto & [label, style] : styles)
  {
    result.classes.push_back({ label, style.name, *voxels, SizeOf(*voxels, result.grid) });
    ++voxels;
  }
  result.nonFiniteVoxels = tally.nonFinite;
}

/** What the table of classes does not show by itself. */
void
NoteDoubts(const Job & job, const Image & reference, JobResult & result)
{
  if (IsPicture(reference.name) && result.grid.spacing == Grid().spacing)
  {
    result.notes.push_back(Text(reference.name, " gives no pixel size, so a pixel counts as 1 mm."));
  }
  constexpr double largestBrain = 2600;
  double size = 0;
  for (const ClassVolume & entry : result.classes)
  {
    size += entry.size;
  }
  const ModelInfo & info = result.model.Info();
  if (result.fitted && info.method == Method::Mixture && info.modality == Modality::MR && info.dimension == 3 &&
      !job.recipe.classes && job.inputs.training.empty() && size > largestBrain)
  {
    result.notes.push_back(
      Text("The classes fill ",
           std::lround(size),
           " mL, more than a brain; for its three tissues, strip the skull or give a brain mask."));
  }
}
} // namespace

JobResult
RunJob(const Job & job)
{
  JobResult result;
  Stages stages(job.resources, result.seconds);
  CheckUsage(job);
  const bool applies = job.AppliesModel();

  stages.Begin(&Seconds::read, "Reading", 0, 0, {});
  const Model given = job.model || !applies ? job.model : Model::Load(job.modelFile);
  Inputs inputs(job.inputs, job.recipe.unlabelled, job.resources.ToExecution());
  const Preparation preparation = Prepare(job, given, inputs);
  const Execution & execution = preparation.plan.execution;
  inputs.Read({ preparation.plan.loadsAll, stages.Begin(&Seconds::read, "Reading", 0, 0.15, execution) });

  const bool findsPadding = job.inputs.mask == "auto" && (!applies || given.Info().masksPadding);
  const LoadedSubject loaded =
    inputs.Finish(findsPadding, stages.Begin(&Seconds::compute, "Masking", 0.15, 0.2, execution));
  Recipe recipe = job.recipe;
  recipe.masksPadding = loaded.masksPadding;
  recipe.validates = recipe.validates || !job.outputs.report.empty();
  const Execution fitting = stages.Begin(&Seconds::compute, "Fitting", 0.2, 0.5, execution);
  const Segmenter segmenter =
    applies ? Segmenter(given, loaded.subject, fitting, job.adaptation) : Segmenter(recipe, loaded.subject, fitting);
  result.model = segmenter.GetModel();
  result.fitted = !applies;
  result.grid = loaded.subject.grid;
  result.paddingVoxels = loaded.paddingVoxels;
  result.notes = loaded.notes;
  result.notes.insert(result.notes.end(), preparation.notes.begin(), preparation.notes.end());

  stages.Begin(&Seconds::write, "Labelling", 0.5, 0.5, execution);
  const Styles styles = FinalStyles(result.model, inputs.ColourTable());
  ResultWriter results(RequestOf(job.outputs), segmenter, styles, execution);
  Outputs outputs;
  OutputImages images(loaded.reference, execution);
  AddImages(job.outputs, segmenter, styles, results, outputs, images);
  images.AddReference(preparation.resampledPath);

  Tally tally{ std::vector<std::int64_t>(styles.size()), 0 };
  const std::vector<Box> slabs =
    Slabs(loaded.subject, segmenter.Halo(), images.BytesPerVoxel() + ResultWriter::BytesPerVoxel, execution);
  for (std::size_t i = 0; i < slabs.size(); ++i)
  {
    const double from = 0.5 + 0.45 * i / slabs.size();
    const double to = 0.5 + 0.45 * (i + 1) / slabs.size();
    images.Begin(slabs[i]);
    tally += segmenter.Segment(slabs[i], outputs, stages.Begin(&Seconds::compute, "Labelling", from, to, execution));
    stages.Begin(&Seconds::write, "Labelling", to, to, execution);
    results.Add(slabs[i], outputs, execution);
    images.WriteSlab();
  }
  Summarise(styles, tally, result);
  NoteDoubts(job, loaded.reference, result);

  std::vector<std::string> others = results.Write({ job.command, result.notes, tally.nonFinite, inputs.Identifiers() },
                                                  stages.Begin(&Seconds::write, "Writing", 0.95, 1, execution));
  if (!job.outputs.model.empty())
  {
    WriteFile(job.outputs.model, result.model.ToJSON());
    others.push_back(job.outputs.model);
  }
  result.written = images.Commit();
  result.written.insert(result.written.end(), others.begin(), others.end());
  stages.End();
  return result;
}
} // namespace voxclass
