#include "io/AtomicFile.h"
#include "job/CommandLine.h"
#include "job/Failure.h"
#include "slicer/Description.h"
#include "slicer/Request.h"
#include "voxclass/Error.h"

#include <algorithm>
#include <filesystem>
#include <iostream>

namespace voxclass::slicer
{
namespace
{
constexpr const char * Name = "<filter-name>VoxelClassifier</filter-name>";

/** Prints the tags that move Slicer's progress bar. */
class Progress
{
public:
  void
  operator()(double share, const std::string & stage)
  {
    if (stage != m_Stage)
    {
      m_Stage = stage;
      std::cout << "<filter-start>" << Name << "<filter-comment>" << stage << "</filter-comment></filter-start>\n"
                << std::flush;
    }
    if (const auto percent = static_cast<int>(100 * share); percent > m_Percent)
    {
      m_Percent = percent;
      std::cout << "<filter-progress>" << percent / 100.0 << "</filter-progress>\n" << std::flush;
    }
  }

private:
  std::string m_Stage;
  int m_Percent = -1;
};

/** Slicer shows an error, and reads an output parameter, line by line. */
std::string
OneLine(std::string text)
{
  std::replace(text.begin(), text.end(), '\n', ' ');
  return Printable(text);
}

/** Slicer sends a segmentation in which nothing is painted as one empty voxel at the origin. */
void
RefuseUnpainted(const std::string & path, const char * control)
{
  if (std::error_code code; std::filesystem::exists(path, code) && OpenImage(path).grid.extent.Count() <= 1)
  {
    throw Error(
      "Nothing is painted in the segmentation chosen as ", control, "; paint in the Segment Editor, or choose None.");
  }
}

std::string
Summary(const JobResult & result)
{
  std::string summary = Text(result.classes.size(), " classes by ", result.model.Info().method, ".");
  for (const std::string & note : result.notes)
  {
    summary += " " + note;
  }
  return OneLine(summary);
}

void
Run(const std::vector<std::string> & arguments)
{
  const std::string only = arguments.size() == 1 ? arguments.front() : "";
  if (only == "--xml")
  {
    std::cout << Description;
    return;
  }
  if (only == "--help" || only == "-h")
  {
    std::cout << "Usage: VoxelClassifier [OPTIONS] VOLUME OUTPUT\n"
                 "A module for 3D Slicer; --xml describes its options. In a terminal, use voxclass segment.\n";
    return;
  }
  auto [job, returnFile] = ParseRequest(arguments);
  RefuseUnpainted(job.inputs.training, "Painted segments");
  RefuseUnpainted(job.inputs.mask, "Mask");
  // The hidden colour table is for labelmap volumes. A segmentation has its own names and colours.
  if (!job.inputs.colourTable.empty() && !job.inputs.training.empty() &&
      !OpenLabels(job.inputs.training).styles.empty())
  {
    job.inputs.colourTable.clear();
  }
  job.command = CommandLine("VoxelClassifier", arguments);
  Progress progress;
  job.resources.progress = std::ref(progress);
  const JobResult result = RunJob(job);
  if (!returnFile.empty())
  {
    WriteFile(returnFile, "summary = " + Summary(result) + "\n");
  }
  progress(1, "Done");
  const auto & [read, compute, write] = result.seconds;
  std::cout << "<filter-end>" << Name << "<filter-time>" << read + compute + write << "</filter-time></filter-end>\n";
}
} // namespace
} // namespace voxclass::slicer

int
main(int argc, char ** argv)
{
  try
  {
    voxclass::slicer::Run({ argv + 1, argv + argc });
    return 0;
  }
  catch (const std::exception & error)
  {
    std::cerr << voxclass::slicer::OneLine(voxclass::DescribeFailure(error)) << '\n';
    return voxclass::ExitStatus(error);
  }
}
