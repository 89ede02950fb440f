#ifndef voxclass_batch_Stamp_h
#define voxclass_batch_Stamp_h

#include "batch/Options.h"

namespace voxclass::batch
{
/** 32 hexadecimal digits that stand for the text. */
std::string
Digest(std::string_view text);

/** A digest of the options that decide results. `model` is the text of the model file, if there is one. */
std::string
OptionsStamp(const BatchOptions & options, const std::string & model);

/** Notices a change to any of a case's files without reading them. */
class InputStamp
{
public:
  /** Adds the path, size and times of a file, or of each file in a folder tree. */
  void
  AddPath(const std::string & path);

  void
  AddText(const std::string & text);

  std::string
  GetDigest() const
  {
    return Digest(m_Text);
  }
  std::int64_t
  GetBytes() const
  {
    return m_Bytes;
  }

private:
  void
  AddFile(const std::string & path);

  std::string m_Text;
  std::int64_t m_Bytes = 0;
};

/** The files and folders that the inputs name. */
std::vector<std::string>
InputPaths(const JobInputs & inputs);
} // namespace voxclass::batch

#endif
