#include "cli/Summary.h"
#include "cli/Terminal.h"

namespace voxclass
{
namespace
{
class FeaturesCommand : public Command
{
public:
  void
  Declare(Arguments & arguments) override
  {

    m_Job.inputs.mask = "none";
    arguments.Positional("IMAGE", "The channels of one subject: files or DICOM folders", m_Job.inputs.images);
    arguments.Required("-o,--output", "FEATURES", "An image with one component for each feature", m_Job.output);
    for (const RecipeOption & option : RecipeOptions())
    {
      const std::string name = option.name;
      if (name == "features" || name == "scaling" || name == "weights")
      {
        arguments.Option("--" + name,
                         name == "scaling" ? "none|standard|whiten" : option.values,
                         option.help,
                         [this, &option](const std::string & text) { option.set(m_Job.recipe, text); });
      }
    }
    DeclareSubject(arguments, m_Job.inputs);
    DeclareResources(arguments, m_Job.resources);
    DeclareVerbosity(arguments, m_Verbosity);
    arguments.Examples("  voxclass features t1.nii.gz --features intensity,smooth:2,gradient:1 -o features.nrrd\n"
                       "  voxclass features t1.nii.gz --features landmark --landmark 0,-18,12 -o distance.nii.gz");
  }

  int
  Run(const std::string &) override
  {
    ProgressBar bar(m_Verbosity.quiet, m_Job.resources);
    const FeatureResult result = RunFeatureJob(m_Job);
    bar.Clear();
    PrintResult(result, m_Verbosity);
    return 0;
  }

private:
  FeatureJob m_Job;
  Verbosity m_Verbosity;
};

const Registration<FeaturesCommand> registration(50, "features", "Write the feature vector of each voxel as an image");
} // namespace
} // namespace voxclass
