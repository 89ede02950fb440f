#include "cli/Summary.h"
#include "cli/Terminal.h"

namespace voxclass
{
namespace
{
class SegmentCommand : public Command
{
public:
  void
  Declare(Arguments & arguments) override
  {
    JobOutputs & outputs = m_Job.outputs;
    arguments.Positional("IMAGE", "The channels of one subject: files or DICOM folders", m_Job.inputs.images);
    arguments.Required(
      "-o,--output", "LABELS", ".nii.gz, .nii, .nrrd, .seg.nrrd, .mha, .mhd, .png or .tif", outputs.labels);
    arguments.Group("Inputs");
    DeclareLabelling(arguments, m_Job.inputs);
    DeclareSubject(arguments, m_Job.inputs);
    arguments.Group("Method (defaults first)");
    DeclareRecipe(arguments, m_Job.recipe);
    DeclareModel(arguments, m_Job);
    arguments.Group("Further outputs");
    arguments.Option("--save-model", "FILE", "The fitted model, as JSON", outputs.model);
    arguments.Option(
      "--posteriors", "FILE", "One component for each class; for k-means, distances", outputs.posteriors);
    arguments.Option("--confidence", "FILE", "How sure each label is, from 0 to 1", outputs.confidence);
    arguments.Option(
      "--fractions", "FILE", "Tissue fractions of the mixture, one component for each class", outputs.fractions);
    arguments.Option("--corrected", "FILE", "The image without its bias field", outputs.corrected);
    arguments.Option("--stats", "FILE.csv", "Volume, mean and deviation of each class", outputs.stats);
    arguments.Option("--surfaces", "DIR", "A closed mesh for each class", outputs.surfaces);
    arguments.Option("--surface-format", "vtp|stl", "The format of those meshes", outputs.surfaceFormat);
    arguments.Option("--report", "FILE.html", "One page that shows whether to trust the result", outputs.report);
    arguments.Group("Running");
    DeclareResources(arguments, m_Job.resources);
    DeclareVerbosity(arguments, m_Verbosity);
    arguments.Examples("  voxclass segment t1.nii.gz -o labels.nii.gz --report report.html\n"
                       "  voxclass segment ct/ --series 2 --method kmeans --classes 4 -o labels.nrrd\n"
                       "  voxclass segment flair.nii.gz t1c.nii.gz --training strokes.seg.nrrd -o tumour.seg.nrrd\n"
                       "  voxclass segment t1.nii.gz --method knn --training labels.nii.gz \\\n"
                       "      --features intensity,gradient:1 -o knn.nii.gz --save-model brain.json\n"
                       "  voxclass segment other.nii.gz --model brain.json -o other_labels.nii.gz");
  }

  int
  Run(const std::string & commandLine) override
  {
    m_Job.command = commandLine;
    ProgressBar bar(m_Verbosity.quiet, m_Job.resources);
    const JobResult result = RunJob(m_Job);
    bar.Clear();
    PrintResult(result, m_Verbosity);
    return 0;
  }

private:
  Job m_Job;
  Verbosity m_Verbosity;
};

const Registration<SegmentCommand> registration(10, "segment", "Label the voxels of one subject");
} // namespace
} // namespace voxclass
