#ifndef voxclass_job_Inputs_h
#define voxclass_job_Inputs_h

#include "job/Memory.h"

namespace voxclass
{
/** The files of one subject, from their checked headers to the Subject that the library takes. */
class Inputs
{
public:
  /** Opens and aligns everything, and reads no voxels. */
  Inputs(const JobInputs & paths, std::optional<Label> unlabelled, const Execution & execution);

  /** The first channel. */
  const Image &
  Reference() const
  {
    return m_Channels.front();
  }

  /** Every file that is read. */
  const std::vector<std::string> &
  Files() const
  {
    return m_Files;
  }

  /** Those of every image. */
  const std::vector<std::string> &
  Identifiers() const
  {
    return m_Identifiers;
  }
  const std::map<Label, ClassStyle> &
  ColourTable() const
  {
    return m_ColourTable;
  }

  /** Its sources read when they are first asked, unless Read() came before. */
  Subject
  ToSubject() const;

  /** What the inputs need in memory while these features are computed. */
  MemoryNeeds
  Needs(const FeatureList & features);

  /** Reads the files side by side: all of them, or those that cannot stream. */
  void
  Read(const MemoryNeeds::Plan & plan);

  /** With the mask that the files give, or else, if `findsPadding`, without the padding. */
  LoadedSubject
  Finish(bool findsPadding, const Execution & execution) const;

private:
  std::vector<Image *>
  All();

  std::vector<Image> m_Channels;
  std::vector<Image> m_Priors;
  std::optional<Image> m_Mask;
  std::optional<Image> m_Training;
  std::optional<Image> m_Regions;
  std::vector<Point> m_Landmarks;
  std::map<Label, ClassStyle> m_ColourTable;
  std::optional<Label> m_Unlabelled;
  std::vector<std::string> m_Files;
  std::vector<std::string> m_Identifiers;
  Notes m_Notes;
};

} // namespace voxclass

#endif
