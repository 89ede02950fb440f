#ifndef voxclass_report_Piece_h
#define voxclass_report_Piece_h

#include "voxclass/Segmenter.h"

namespace voxclass::report
{
/** 0 for no class, else one more than the class's position in the model. */
using ClassNumber = std::uint16_t;

/** The channels of a subject within a box, numbered across its images. */
class Channels
{
public:
  Channels(const Subject & subject, const Box & box);

  int
  Count() const
  {
    return static_cast<int>(m_Channels.size());
  }

  template <typename T>
  void
  ReadRow(const Index & start, std::int64_t count, int channel, T * values) const
  {
    m_Channels[channel].first.ReadRow(start, count, m_Channels[channel].second, values);
  }

private:
  std::vector<std::pair<Volume, int>> m_Channels;
};

/** One segmented slab. */
struct Piece
{
  Piece(const Segmenter & segmenter, const Box & slab, Outputs segmented, const Execution & execution);

  Box box;
  Outputs outputs;
  Channels channels;

  /** Of ClassNumber. */
  Volume classes;
};

/** The layer of `box` at `offset` along `axis`. */
inline Box
Layer(Box box, int axis, std::int64_t offset)
{
  box.begin[axis] += offset;
  box.end[axis] = box.begin[axis] + 1;
  return box;
}
} // namespace voxclass::report

#endif
