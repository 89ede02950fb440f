#include "cli/Summary.h"
#include "cli/Terminal.h"

#include <algorithm>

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
    const auto & options = RecipeOptions();
    const RecipeOption & features = *std::find_if(options.begin(), options.end(), [](const RecipeOption & option) {
      return option.name == std::string_view("features");
    });
    m_Job.inputs.mask = "none";
    arguments.Positional("IMAGE", "The channels of one subject: files or DICOM folders", m_Job.inputs.images);
    arguments.Required(
      "-o,--output", "FEATURES", "An image with one component for each feature, unscaled", m_Job.output);
    arguments.Option("--features", features.values, features.help, [this](const std::string & text) {
      m_Job.features = ParseFeatures(text);
    });
    DeclareSubject(arguments, m_Job.inputs);
    DeclareResources(arguments, m_Job.resources);
    DeclareVerbosity(arguments, m_Verbosity);
    arguments.Examples("  voxclass features t1.nii.gz --features intensity,smooth:2,gradient:1 -o features.nrrd\n"
                       "  voxclass features t1.nii.gz --features landmark --landmark 0,-18,12 -o distance.nii.gz");
  }

  int
  Run(const std::string &) override
  {
    ProgressBar bar(m_Verbosity.quiet);
    m_Job.resources.progress = [&bar](double share, const std::string & stage) { bar.Show(share, stage); };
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
