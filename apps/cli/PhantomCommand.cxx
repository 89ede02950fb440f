#include "cli/JobOptions.h"
#include "cli/Terminal.h"
#include "io/ImageWriter.h"
#include "voxclass/Parse.h"
#include "cli/Json.h"
#include "voxclass/Error.h"
#include "voxclass/Phantom.h"

#include <algorithm>

#include <filesystem>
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
    const Grid grid = PhantomGrid(m_Options);
    Execution execution = m_Resources.ToExecution();
    WriteOptions options;
    options.execution = execution;
    std::vector<std::string> paths;
    std::vector<std::unique_ptr<ImageWriter>> writers;
    for (const auto & [name, image, scalar] : Files)
    {
      paths.push_back((std::filesystem::path(m_Folder) / Text(name, m_Format[0] == '.' ? "" : ".", m_Format)).string());
      ImageWriter::Files(paths.back());
      writers.push_back(std::make_unique<ImageWriter>(paths.back(), grid, PixelFormat{ scalar }, options));
    }

    ProgressBar bar(m_Verbosity.quiet);
    execution.progress = [&](double share) { bar.Show(share, "Generating"); };
    constexpr std::int64_t VoxelBytes = 9;
    const std::int64_t depth = grid.extent.Size(2),
                       step =
                         std::max<std::int64_t>(1, execution.pieceBytes / (VoxelBytes * grid.extent.Count() / depth));
    for (Box slab = grid.extent; slab.begin[2] < depth; slab.begin[2] += step)
    {
      slab.end[2] = std::min(slab.begin[2] + step, depth);
      const Phantom phantom =
        MakePhantom(m_Options, slab, execution.Stage(1.0 * slab.begin[2] / depth, 1.0 * slab.end[2] / depth));
      for (std::size_t file = 0; file < Files.size(); ++file)
      {
        writers[file]->Write(phantom.*Files[file].image);
      }
    }
    for (const auto & writer : writers)
    {
      writer->Commit();
    }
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
  struct File
  {
    const char * name;
    Volume Phantom::* image;
    Scalar scalar;
  };
  static constexpr std::array<File, 6> Files{ { { "t1", &Phantom::t1, Scalar::Int16 },
                                                { "t2", &Phantom::t2, Scalar::Int16 },
                                                { "pd", &Phantom::pd, Scalar::Int16 },
                                                { "truth", &Phantom::truth, Scalar::UInt8 },
                                                { "mask", &Phantom::mask, Scalar::UInt8 },
                                                { "scribbles", &Phantom::scribbles, Scalar::UInt8 } } };

  std::string m_Folder;
  std::string m_Format = "nii.gz";
  PhantomOptions m_Options;
  Resources m_Resources;
  Verbosity m_Verbosity;
};

const Registration<PhantomCommand> registration(70, "phantom", "Generate a head with its true labels");
} // namespace
} // namespace voxclass
