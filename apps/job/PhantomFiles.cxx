#include "job/PhantomFiles.h"

#include "io/ImageWriter.h"
#include "job/Stages.h"
#include "voxclass/Text.h"

namespace voxclass
{
namespace
{
struct File
{
  const char * name;
  Volume Phantom::* image;
  Scalar scalar;
};

constexpr std::array<File, 6> Files{ { { "t1", &Phantom::t1, Scalar::Int16 },
                                       { "t2", &Phantom::t2, Scalar::Int16 },
                                       { "pd", &Phantom::pd, Scalar::Int16 },
                                       { "truth", &Phantom::truth, Scalar::UInt8 },
                                       { "mask", &Phantom::mask, Scalar::UInt8 },
                                       { "scribbles", &Phantom::scribbles, Scalar::UInt8 } } };
} // namespace

std::vector<std::string>
WritePhantom(const PhantomOptions & phantomOptions,
             const std::string & folder,
             const std::string & extension,
             const Resources & resources)
{
  const Grid grid = PhantomGrid(phantomOptions);
  Execution execution = resources.ToExecution();
  WriteOptions options;
  options.execution = execution;
  std::vector<std::string> paths;
  std::vector<std::unique_ptr<ImageWriter>> writers;
  for (const auto & [name, image, scalar] : Files)
  {
    paths.push_back((std::filesystem::path(folder) / Text(name, extension[0] == '.' ? "" : ".", extension)).string());
    writers.push_back(std::make_unique<ImageWriter>(paths.back(), grid, PixelFormat{ scalar }, options));
  }

  Seconds seconds;
  Stages stages(resources, seconds);
  execution = stages.Begin(&Seconds::write, "Generating", 0, 1, execution);
  constexpr std::int64_t VoxelBytes = 9;
  Subject subject;
  subject.grid = grid;
  const std::vector<Box> slabs = Slabs(subject, {}, VoxelBytes, execution);
  for (std::size_t i = 0; i < slabs.size(); ++i)
  {
    const Phantom phantom =
      MakePhantom(phantomOptions, slabs[i], execution.Stage(1.0 * i / slabs.size(), (i + 1.0) / slabs.size()));
    for (std::size_t file = 0; file < Files.size(); ++file)
    {
      writers[file]->Write(phantom.*Files[file].image);
    }
  }
  for (const auto & writer : writers)
  {
    writer->Commit();
  }
  return paths;
}
} // namespace voxclass
