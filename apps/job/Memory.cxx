#include "job/Memory.h"

#include "io/ImageWriter.h"
#include "voxclass/Error.h"

#include <unistd.h>

#include <algorithm>

namespace voxclass
{
namespace
{
constexpr std::int64_t MiB = 1 << 20;

/** The program with its libraries, one thread's tiles, and the sample with the fit's own data. */
constexpr std::int64_t ProgramBytes = 28 * MiB;
constexpr std::int64_t ThreadBytes = 16 * MiB;
constexpr std::int64_t FitBytes = 12 * MiB;

/** Each input keeps a buffer that a pass over it alone fills with a whole piece. So do the padding mask, the outputs,
 * and the file behind an input that is aligned. */
constexpr int FurtherPieces = 3;

/** Without a limit, inputs that can stream are read whole up to this size. */
constexpr std::int64_t MostLoadedBytes = 1024 * MiB;

std::string
InMebibytes(std::int64_t bytes)
{
  return Text((bytes + MiB - 1) / MiB, 'M');
}
} // namespace

Execution
Resources::ToExecution() const
{
  Execution execution;
  execution.threads = threads;
  if (memory > 0)
  {
    execution.threads = static_cast<int>(std::clamp<std::int64_t>(memory / 4 / ThreadBytes, 1, execution.Workers()));
    execution.pieceBytes = std::min(execution.pieceBytes, memory / 8);
  }
  return execution;
}

void
MemoryNeeds::AddInput(const Image & image)
{
  ++m_Inputs;
  m_InputBytesPerVoxel += image.source->Format().Bytes();
  AddHeld(image.heldBytes,
          Text(image.name,
               " cannot stream and takes ",
               InMebibytes(image.heldBytes),
               ", whereas uncompressed .nii, .mha or .nrrd on the first image's grid is read piece by piece"));
}

void
MemoryNeeds::AddOutput(const std::string & path, const PixelFormat & format)
{
  m_OutputBytesPerVoxel += format.Bytes();
  if (IsPicture(path))
  {
    AddHeld(2 * m_Grid.extent.Count() * format.Bytes(),
            Text(path, " cannot stream, whereas .nii, .nii.gz, .mha or .nrrd is written piece by piece"));
  }
}

void
MemoryNeeds::AddHeld(std::int64_t bytes, const std::string & reason)
{
  m_Held += bytes;
  if (bytes > m_Largest.first)
  {
    m_Largest = { bytes, reason };
  }
}

MemoryNeeds::Plan
MemoryNeeds::MakePlan(const Resources & resources) const
{
  Plan plan{ true, resources.ToExecution() };
  const Box & extent = m_Grid.extent;
  const std::int64_t voxels = extent.Count();
  const int axis = m_Grid.SlabAxis();
  const std::int64_t slice = voxels / extent.Size(axis);

  // The padding mask keeps two numbers for each line of voxels, and a byte for each voxel of a piece.
  std::int64_t lines = 0;
  for (int along = 0; along < 3; ++along)
  {
    lines += extent.Size(along) > 1 ? voxels / extent.Size(along) : 0;
  }
  const std::int64_t working = std::min(plan.execution.Workers() * ThreadBytes + FitBytes, 64 * voxels);
  const std::int64_t fixed = ProgramBytes + working + 8 * lines + m_Held;
  const std::int64_t thinnest = std::min(2 * m_Halo[axis] + 1 + m_Halo[axis] / 4, extent.Size(axis));
  const std::int64_t least = fixed + slice * (thinnest * (m_InputBytesPerVoxel + 1) + m_OutputBytesPerVoxel);

  const std::int64_t machine = std::int64_t{ sysconf(_SC_PHYS_PAGES) } * sysconf(_SC_PAGESIZE);
  const bool limited = resources.memory > 0 && resources.memory < machine;
  const std::int64_t limit = limited ? resources.memory : machine;
  if (least > limit)
  {
    throw Error("This needs about ",
                InMebibytes(least),
                " of memory, but ",
                limited ? "--memory allows " : "this machine has ",
                InMebibytes(limit),
                4 * m_Largest.first > least - limit ? ": " + m_Largest.second : "",
                limited ? "; raise --memory." : ".");
  }

  const std::int64_t whole = voxels * m_InputBytesPerVoxel;
  plan.loadsAll = whole <= std::min((limit - least) / 2, MostLoadedBytes);
  plan.execution.pieceBytes =
    std::min(Execution().pieceBytes,
             (limit - fixed - (plan.loadsAll ? whole : 0)) / ((plan.loadsAll ? 0 : m_Inputs) + FurtherPieces));
  return plan;
}
} // namespace voxclass
