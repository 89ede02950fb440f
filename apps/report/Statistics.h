#ifndef voxclass_report_Statistics_h
#define voxclass_report_Statistics_h

#include "report/ClassVolume.h"
#include "report/Piece.h"

namespace voxclass::report
{
/** Sums about the first value seen, so that a large offset costs no precision. */
struct Spread
{
  double count = 0;
  double shift = 0;
  double sum = 0;
  double squares = 0;

  void
  Add(double value)
  {
    shift = count == 0 ? value : shift;
    count += 1;
    sum += value - shift;
    squares += (value - shift) * (value - shift);
  }

  void
  Add(const Spread & other);

  /** Not a number without values. */
  double
  Mean() const;

  /** With n - 1 in the denominator; not a number for fewer than two values. */
  double
  Deviation() const;
};

struct ClassStatistics
{
  std::int64_t voxels = 0;

  /** The sum of the class's tissue fractions over all labelled voxels. */
  double fractions = 0;

  /** The voxels whose confidence is known, and those of them under CloseCall(). */
  std::int64_t judged = 0;
  std::int64_t closeCalls = 0;

  std::vector<Spread> channels;
  Box bounds;
};

/** The confidence under which a label counts as a close call. */
double
CloseCall(Method method);

/** Per class, sums that depend neither on the slabs nor on the threads. */
class Statistics
{
public:
  explicit Statistics(const Segmenter & segmenter);

  void
  Add(const Piece & piece, const Execution & execution);

  /** For voxels that were added without their confidence. */
  void
  AddCloseCalls(const Piece & piece);

  const std::vector<ClassStatistics> &
  Classes() const
  {
    return m_Classes;
  }

  /** The sums over all classes; `channels` is empty. */
  ClassStatistics
  Total() const;

  /** One class's part of the labelled voxels. */
  double
  Share(std::size_t position) const;

  bool
  HasFractions() const
  {
    return m_HasFractions;
  }

  /** One row for each of `classes`, the model's with their final names. */
  std::string
  ToTable(const std::vector<ClassInfo> & classes, char separator) const;

private:
  std::vector<ClassStatistics>
  Measure(const Piece & piece, const Box & layer) const;

  Grid m_Grid;
  bool m_HasFractions;
  float m_CloseCall;
  std::vector<ClassStatistics> m_Classes;
};
} // namespace voxclass::report

#endif
