#ifndef voxclass_LabelRuns_h
#define voxclass_LabelRuns_h

#include "engine/Selection.h"
#include "voxclass/Error.h"

#include <cmath>

namespace voxclass
{
/** Calls `visit(label, run)` for each stretch of the selection that has one value in `labels`, NaN apart.
 * `what` names that image in the refusal of a value that is no whole number. */
template <typename TVisitor>
void
ForEachLabelRun(const Selection & selection, const Volume & labels, const char * what, TVisitor && visit)
{
  std::vector<double> values;
  for (const Run & run : selection.Runs())
  {
    values.resize(run.length);
    labels.ReadRow(run.start, run.length, 0, values.data());
    for (std::int64_t from = 0, to = 0; from < run.length; from = to)
    {
      const double value = values[from];
      if (std::isnan(value))
      {
        ++to;
        continue;
      }
      if (!(std::abs(value) < 0x1p53) || static_cast<double>(static_cast<Label>(value)) != value)
      {
        throw Error("The ",
                    what,
                    " hold the value ",
                    value,
                    ", but must be whole numbers: was a label image interpolated, or another image given?");
      }
      while (to < run.length && values[to] == value)
      {
        ++to;
      }
      visit(static_cast<Label>(value), Run{ run.Voxel(from), to - from });
    }
  }
}
} // namespace voxclass

#endif
