#include "job/Job.h"

#include "io/AtomicFile.h"
#include "job/Inputs.h"
#include "job/OutputFiles.h"
#include "job/Stages.h"
#include "report/Palette.h"
#include "report/ResultWriter.h"
#include "voxclass/Error.h"

namespace voxclass
{
namespace
{
using Styles = std::map<Label, ClassStyle>;

PixelFormat
Floats(std::size_t components)
{
  return { Scalar::Float32, static_cast<int>(components) };
}

ResultRequest
RequestOf(const JobOutputs & outputs)
{
  return { outputs.stats, outputs.report, outputs.surfaces, outputs.surfaceFormat };
}

bool
Applies(const Job & job)
{
  return job.model || !job.modelFile.empty();
}

struct Preparation
{
  MemoryNeeds::Plan plan;
  std::string resampledPath;
  Notes notes;
};

/** Refuses, before any voxel is read, outputs that cannot be written and work that does not fit the memory. */
Preparation
Prepare(const Job & job, const Model & model, Inputs & inputs)
{
  const JobOutputs & outputs = job.outputs;
  const Subject subject = inputs.ToSubject();
  const FeatureList features =
    model ? model.Info().features : CompleteFeatures(job.recipe.features, subject.landmarks.size());
  MemoryNeeds needs = inputs.Needs(features);

  std::vector<std::string> read = inputs.Files();
  read.push_back(job.modelFile);
  OutputClaims claims(outputs.mayReplaceInputs ? std::vector<std::string>() : read, inputs.Reference());
  const std::size_t classes =
    model ? model.Info().classes.size() : std::max(job.recipe.classes.value_or(DefaultClasses), 2);
  claims.ClaimImage(outputs.labels, { Scalar::UInt8 }, needs);
  claims.ClaimImage(outputs.posteriors, Floats(classes), needs);
  claims.ClaimImage(outputs.fractions, Floats(classes), needs);
  claims.ClaimImage(outputs.confidence, Floats(1), needs);
  claims.ClaimImage(outputs.corrected, Floats(subject.ChannelCount()), needs);
  const std::string resampledPath = claims.ClaimResampled(outputs.labels, needs);
  for (const std::string * path : { &outputs.stats, &outputs.report, &outputs.model })
  {
    claims.ClaimFile(*path);
  }

  const ResultRequest request = RequestOf(outputs);
  request.Check(subject.grid);
  if (!outputs.surfaces.empty())
  {
    claims.ClaimFile(outputs.surfaces + "/surface");
  }
  needs.AddHeld(request.HeldBytes(subject.grid, job.resources.ToExecution()),
                "--surfaces and --report keep labels of the whole image");
  if (const Method method = model ? model.Info().method : job.recipe.method;
      method != Method::KMeans && method != Method::Bayes)
  {
    needs.AddHeld(std::min<std::int64_t>(24 << 20, 64 * subject.grid.extent.Count()),
                  Text("the method ", method, " keeps more of its sample than kmeans or bayes"));
  }
  if (!model && !subject.training && job.recipe.samples)
  {
    const std::int64_t columns =
      ColumnNames(features, subject.grid.dimension, subject.ChannelCount(), subject.landmarks.size()).size();
    needs.AddHeld(std::min(*job.recipe.samples, subject.grid.extent.Count()) * (2 * columns + 4) * sizeof(float),
                  "--samples keeps the features of that many voxels");
  }
  return { needs.MakePlan(job.resources), resampledPath, claims.GetNotes() };
}

/** A name and a colour for every class. */
Styles
FinalStyles(const Model & model, const Styles & colourTable)
{
  Styles styles;
  for (const ClassInfo & info : model.Info().classes)
  {
    styles[info.label] = { Text("Class ", info.label), DefaultColour(styles.size()) };
    OverrideStyles(styles, { { info.label, info.style } });
    if (const auto entry = colourTable.find(info.label); entry != colourTable.end())
    {
      OverrideStyles(styles, { *entry });
    }
  }
  return styles;
}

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
      images.Add(volume, Floats(components), path);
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
  const double perVoxel = result.grid.VoxelVolume() / (result.grid.dimension == 3 ? 1000 : 1);
  auto voxels = tally.voxels.begin();
  for (const auto & [label, style] : styles)
  {
    result.classes.push_back({ label, style.name, *voxels, *voxels * perVoxel });
    ++voxels;
  }
  result.nonFiniteVoxels = tally.nonFinite;
}
} // namespace

void
CheckUsage(const Job & job)
{
  Validate(job.recipe);
  const JobOutputs & outputs = job.outputs;
  if (outputs.labels.empty())
  {
    throw UsageError("No file is named for the labels; give one with -o.");
  }
  for (const std::string * path :
       { &outputs.labels, &outputs.posteriors, &outputs.confidence, &outputs.fractions, &outputs.corrected })
  {
    if (!path->empty())
    {
      ImageWriter::Files(*path);
    }
  }

  const bool applies = Applies(job);
  const bool trained = !job.inputs.training.empty();
  const Method method = job.recipe.method;
  if (applies && trained)
  {
    throw UsageError("--model applies a fitted model and --training fits a new one; give only one of them.");
  }
  if (!applies && !trained)
  {
    CheckRunsUntrained(method);
  }
  if (!applies && !outputs.fractions.empty() && method != Method::Mixture && (method != Method::Auto || trained))
  {
    throw UsageError("Only the mixture method has tissue fractions; choose it, or leave --fractions out.");
  }
}

JobResult
RunJob(const Job & job)
{
  JobResult result;
  Stages stages(job.resources, result.seconds);
  CheckUsage(job);
  const bool applies = Applies(job);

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
    applies ? Segmenter(given, loaded.subject, fitting) : Segmenter(recipe, loaded.subject, fitting);
  result.model = segmenter.GetModel();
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

  std::vector<std::string> others = results.Write({ job.command, result.notes, tally.nonFinite },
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
