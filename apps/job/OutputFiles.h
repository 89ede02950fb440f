#ifndef voxclass_job_OutputFiles_h
#define voxclass_job_OutputFiles_h

#include "io/ImageWriter.h"
#include "job/Memory.h"

#include <deque>

namespace voxclass
{
/** The files that a job will write. Claiming one refuses it if it is an input, is claimed twice or cannot be written.
 */
class OutputClaims
{
public:
  OutputClaims(std::vector<std::string> inputs, const Image & reference)
    : m_Inputs(std::move(inputs))
    , m_Reference(reference)
  {}

  /** An empty path claims nothing. */
  void
  ClaimFile(const std::string & path);
  void
  ClaimImage(const std::string & path, const PixelFormat & format, MemoryNeeds & needs);

  /** Where the reference had to be resampled: claims, and returns, its place beside the image at `path`. */
  std::string
  ClaimResampled(const std::string & path, MemoryNeeds & needs);

  const Notes &
  GetNotes() const
  {
    return m_Notes;
  }

private:
  std::vector<std::string> m_Inputs;
  const Image & m_Reference;
  std::vector<std::string> m_Claimed;
  Notes m_Notes;
};

/** Images on the reference's grid that are filled slab by slab and replace their targets together, at the end. */
class OutputImages
{
public:
  OutputImages(const Image & reference, const Execution & execution);

  /** Makes `slab` a buffer for each slab. It is written to `path`, unless that is empty. */
  void
  Add(Volume & slab,
      const PixelFormat & format,
      const std::string & path,
      const std::optional<std::map<Label, ClassStyle>> & segments = {});

  /** Writes the reference itself to `path`, unless that is empty. */
  void
  AddReference(const std::string & path);

  std::int64_t
  BytesPerVoxel() const;

  /** Points the buffers at this box. */
  void
  Begin(const Box & slab);
  void
  WriteSlab();

  /** Returns the paths. */
  std::vector<std::string>
  Commit();

private:
  struct Entry
  {
    Volume * slab;
    std::optional<ImageWriter> writer;
  };

  const Image & m_Reference;
  WriteOptions m_Options;
  std::deque<Entry> m_Entries;
  std::optional<ImageWriter> m_Copy;
  std::vector<std::string> m_Paths;
  std::int64_t m_Capacity = 0;
};
} // namespace voxclass

#endif
