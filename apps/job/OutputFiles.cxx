#include "job/OutputFiles.h"

#include "io/AtomicFile.h"
#include "voxclass/Error.h"

#include <filesystem>

namespace voxclass
{

void
OutputClaims::ClaimFile(const std::string & path)
{
  if (path.empty())
  {
    return;
  }
  std::error_code code;
  const std::filesystem::path resolved = std::filesystem::weakly_canonical(std::filesystem::absolute(path, code), code);
  if (std::filesystem::exists(resolved, code))
  {
    for (const std::string & input : m_Inputs)
    {
      if (std::filesystem::equivalent(resolved, input, code))
      {
        throw UsageError("The output ", path, " would overwrite the input ", input, "; choose another name.");
      }
    }
  }
  for (const std::string & other : m_Claimed)
  {
    if (IsSameFile(path, other))
    {
      throw UsageError("Two outputs would both be written to ", path, "; give each a name of its own.");
    }
  }
  m_Claimed.push_back(path);
  const AtomicFile trial(path);
}

void
OutputClaims::ClaimImage(const std::string & path, const PixelFormat & format, MemoryNeeds & needs)
{
  if (path.empty())
  {
    return;
  }
  for (const std::string & file : ImageWriter::Files(path))
  {
    ClaimFile(file);
  }
  const ImageWriter trial(path, m_Reference.grid, format);
  needs.AddOutput(path, format);

  if (IsPicture(path) && m_Reference.placed && m_Reference.grid.dimension == 3)
  {
    m_Notes.push_back(Text(path, " cannot keep the position in space; .nii.gz, .nrrd and .mha do."));
  }
  const std::string plain = WithoutImageExtension(path) + ".nii";
  if (ImageExtension(path) == ".nii.gz" && std::filesystem::exists(plain))
  {
    m_Notes.push_back(
      Text("ITK-based programs will read the voxels of ", plain, " in place of ", path, "; move one of the two."));
  }
}

std::string
OutputClaims::ClaimResampled(const std::string & path, MemoryNeeds & needs)
{
  if (!m_Reference.coverage)
  {
    return "";
  }
  const std::string extension = ImageExtension(path);
  std::string resampled =
    WithoutImageExtension(path) + "_resampled" + (extension == ".seg.nrrd" || IsPicture(path) ? ".nrrd" : extension);
  ClaimImage(resampled, m_Reference.source->Format(), needs);
  m_Notes.push_back(Text("The results overlay the resampled image, ", resampled, "."));
  return resampled;
}

OutputImages::OutputImages(const Image & reference, const Execution & execution)
  : m_Reference(reference)
  , m_Options{ {}, reference.niftiFrame, execution }
{}

void
OutputImages::Add(Volume & slab,
                  const PixelFormat & format,
                  const std::string & path,
                  const std::optional<std::map<Label, ClassStyle>> & segments)
{
  slab.format = format;
  Entry & entry = m_Entries.emplace_back();
  entry.slab = &slab;
  if (path.empty())
  {
    return;
  }
  WriteOptions options = m_Options;
  options.segments = segments;
  entry.writer.emplace(path, m_Reference.grid, format, options);
  const std::vector<std::string> files = ImageWriter::Files(path);
  m_Paths.insert(m_Paths.end(), files.begin(), files.end());
}

void
OutputImages::AddReference(const std::string & path)
{
  if (path.empty())
  {
    return;
  }
  m_Copy.emplace(path, m_Reference.grid, m_Reference.source->Format(), m_Options).Write(m_Reference.Load());
  m_Paths.push_back(path);
}

std::int64_t
OutputImages::BytesPerVoxel() const
{
  std::int64_t bytes = 0;
  for (const Entry & entry : m_Entries)
  {
    bytes += entry.slab->format.Bytes();
  }
  return bytes;
}

void
OutputImages::Begin(const Box & slab)
{
  for (const Entry & entry : m_Entries)
  {
    Volume & volume = *entry.slab;
    if (slab.Count() > m_Capacity)
    {
      volume.owner = nullptr;
      volume = Volume::Allocate(slab, volume.format);
    }
    volume.box = slab;
  }
  m_Capacity = std::max(m_Capacity, slab.Count());
}

void
OutputImages::WriteSlab()
{
  for (Entry & entry : m_Entries)
  {
    if (entry.writer)
    {
      entry.writer->Write(*entry.slab);
    }
  }
}

std::vector<std::string>
OutputImages::Commit()
{
  if (m_Copy)
  {
    m_Copy->Commit();
  }
  // The first image comes last: once it is there, so is the rest.
  for (auto entry = m_Entries.rbegin(); entry != m_Entries.rend(); ++entry)
  {
    if (entry->writer)
    {
      entry->writer->Commit();
    }
  }
  return m_Paths;
}
} // namespace voxclass
