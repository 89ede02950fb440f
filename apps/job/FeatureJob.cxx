#include "job/FeatureJob.h"

#include "job/Inputs.h"
#include "job/OutputFiles.h"
#include "job/Stages.h"
#include "voxclass/FeatureExtractor.h"

namespace voxclass
{
FeatureResult
RunFeatureJob(const FeatureJob & job)
{
  FeatureResult result;
  Stages stages(job.resources, result.seconds);
  ImageWriter::Files(job.output);
  Inputs inputs(job.inputs, 0, job.resources.ToExecution());
  const Subject header = inputs.ToSubject();
  const FeatureList features = CompleteFeatures(job.recipe.features, header.landmarks.size());
  result.columns = ColumnNames(features, header.grid.dimension, header.ChannelCount(), header.landmarks.size());
  const PixelFormat format = FloatFormat(result.columns.size());

  MemoryNeeds needs = inputs.Needs(features);
  OutputClaims claims(inputs.Files(), inputs.Reference());
  claims.ClaimImage(job.output, format, needs);
  const std::string resampledPath = claims.ClaimResampled(job.output, needs);
  const auto [loadsAll, execution] = needs.MakePlan(job.resources);
  inputs.Read({ loadsAll, stages.Begin(&Seconds::read, "Reading", 0, 0.1, execution) });
  const LoadedSubject loaded =
    inputs.Finish(job.inputs.mask == "auto", stages.Begin(&Seconds::compute, "Masking", 0.1, 0.15, execution));
  result.notes = loaded.notes;
  result.notes.insert(result.notes.end(), claims.GetNotes().begin(), claims.GetNotes().end());

  const FeatureExtractor extractor(
    job.recipe, loaded.subject, stages.Begin(&Seconds::compute, "Measuring", 0.15, 0.15, execution));
  Volume output;
  OutputImages images(loaded.reference, execution);
  images.Add(output, format, job.output);
  images.AddReference(resampledPath);
  const std::vector<Box> slabs =
    Slabs(loaded.subject, FeatureHalo(features, loaded.subject), format.Bytes(), execution);
  for (std::size_t i = 0; i < slabs.size(); ++i)
  {
    const double step = 0.85 / slabs.size();
    const double from = 0.15 + i * step;
    images.Begin(slabs[i]);
    result.nonFiniteVoxels += extractor.Compute(
      slabs[i], output, stages.Begin(&Seconds::compute, "Computing", from, from + step / 2, execution));
    stages.Begin(&Seconds::write, "Writing", from + step / 2, from + step, execution);
    images.WriteSlab();
  }
  images.Commit();
  stages.End();
  return result;
}
} // namespace voxclass
