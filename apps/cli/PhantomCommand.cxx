#include "cli/JobOptions.h"
#include "cli/Terminal.h"
#include "job/PhantomFiles.h"
#include "voxclass/Parse.h"
#include "cli/Json.h"
#include "voxclass/Error.h"

#include <algorithm>

#include <iostream>

namespace voxclass
{
namespace
{
Index
ParseSize(std::string_view text)
{
  std::vector<std::int64_t> sizes;
  for (const std::string & part : Split(text, ",xX"))
  {
    sizes.push_back(ParseInteger(part, "option --size"));
  }
  if (sizes.size() > 3)
  {
    throw UsageError("The option --size takes N, X,Y or X,Y,Z, not ", "\"", text, "\".");
  }
  sizes.resize(3, sizes.size() == 1 ? sizes[0] : 1);
  return { sizes[0], sizes[1], sizes[2] };
}

class PhantomCommand : public Command
{
public:
  void
  Declare(Arguments & arguments) override
  {
    arguments.Required("-o,--output", "DIR", "The folder for t1, t2, pd, truth, mask and scribbles", m_Folder);
    arguments.Option("--size",
                     "192|N|X,Y,Z|X,Y",
                     "Voxels across 192 mm; X,Y gives one slice",
                     [this](const std::string & text) { m_Options.size = ParseSize(text); });
    arguments.Option("--noise",
                     "0.03|SHARE",
                     "Sigma of the Rician noise, as a share of the brightest tissue",
                     [this](const std::string & text) { m_Options.noise = ParseNumber(text, "option --noise"); });
    arguments.Option("--bias", "0.1|SHARE", "Shading: 0.1 is a gain from 0.9 to 1.1", [this](const std::string & text) {
      m_Options.bias = ParseNumber(text, "option --bias");
    });
    arguments.Option("--seed", "0|N", "Decides the folds, the shading and the noise", [this](const std::string & text) {
      m_Options.seed = ParseInteger(text, "option --seed");
    });
    arguments.Flag("--skull", "Add the skull and the scalp", m_Options.skull);
    arguments.Option("--format", "nii.gz|nii|nrrd|mha", "The files' extension", m_Format);
    DeclareResources(arguments, m_Resources);
    DeclareVerbosity(arguments, m_Verbosity);
    arguments.Examples(
      "  voxclass phantom -o demo\n  voxclass phantom -o hard --size 128 --noise 0.07 --bias 0.3 --seed 2");
  }

  int
  Run(const std::string &) override
  {
    ProgressBar bar(m_Verbosity.quiet, m_Resources);
    const Grid grid = PhantomGrid(m_Options);
    const std::vector<std::string> paths = WritePhantom(m_Options, m_Folder, m_Format, m_Resources);
    bar.Clear();

    if (m_Verbosity.json)
    {
      PrintJson({ { "files", paths }, { "size", grid.extent.end }, { "spacing", grid.spacing } });
    }
    else if (!m_Verbosity.quiet)
    {
      std::cout << "Wrote t1, t2, pd, truth, mask and scribbles to " << Printable(m_Folder)
                << ". Labels: 1 CSF, 2 grey matter, 3 white matter.\n";
    }
    return 0;
  }

private:
  std::string m_Folder;
  std::string m_Format = "nii.gz";
  PhantomOptions m_Options;
  Resources m_Resources;
  Verbosity m_Verbosity;
};

const Registration<PhantomCommand> registration(70, "phantom", "Generate a head with its true labels");
} // namespace
} // namespace voxclass
