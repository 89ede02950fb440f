#include "job/Precheck.h"

#include "job/OutputFiles.h"
#include "voxclass/Error.h"

namespace voxclass
{
ResultRequest
RequestOf(const JobOutputs & outputs)
{
  return { outputs.stats, outputs.report, outputs.surfaces, outputs.surfaceFormat };
}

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

  const bool applies = job.AppliesModel();
  const bool trained = !job.inputs.training.empty();
  const Method method = job.recipe.method;
  if (!applies && job.adaptation != Adaptation::Auto)
  {
    throw UsageError("--adapt tells how to apply a model; give one with --model, or leave it out.");
  }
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
  claims.ClaimImage(outputs.posteriors, FloatFormat(classes), needs);
  claims.ClaimImage(outputs.fractions, FloatFormat(classes), needs);
  claims.ClaimImage(outputs.confidence, FloatFormat(1), needs);
  claims.ClaimImage(outputs.corrected, FloatFormat(subject.ChannelCount()), needs);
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
} // namespace voxclass
