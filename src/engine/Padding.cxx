#include "voxclass/Padding.h"

#include "engine/Census.h"
#include "engine/Selection.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <mutex>

namespace voxclass
{
namespace
{
/** For each line of voxels along one axis, the first and last that differ from the padding's value. */
struct Lines
{
  Box box;
  std::vector<std::int32_t> first;
  std::vector<std::int32_t> last;
  int axis = 0;

  Lines(const Box & extent, int along)
    : box(extent)
    , axis(along)
  {
    box.end[axis] = box.begin[axis] + 1;
    first.assign(box.Count(), std::numeric_limits<std::int32_t>::max());
    last.assign(box.Count(), -1);
  }

  std::int64_t
  Line(Index voxel) const
  {
    voxel[axis] = box.begin[axis];
    return box.Offset(voxel);
  }
};

/** Three images of line ends describe the padding, so no mask of the whole volume is ever held. */
class PaddingMask : public Source
{
public:
  explicit PaddingMask(const Box & extent)
    : m_Extent(extent)
  {
    for (int axis = 0; axis < 3; ++axis)
    {
      if (axis == 0 || extent.Size(axis) > 1)
      {
        m_Lines.emplace_back(extent, axis);
      }
    }
  }

  PixelFormat
  Format() const override
  {
    return { Scalar::UInt8 };
  }

  /** Takes in the voxels of a box that differ from the padding's value, flagged non-zero. */
  void
  Note(const Volume & differing)
  {
    const std::int64_t length = differing.box.Size(0);
    ForEachRow(differing.box, [&](const Index & start) {
      const auto * flags = differing.At<std::uint8_t>(start);
      const std::int64_t from = std::find(flags, flags + length, 1) - flags;
      std::int64_t to = length;
      while (to > from && flags[to - 1] == 0)
      {
        --to;
      }
      for (Lines & lines : m_Lines)
      {
        std::int32_t * first = &lines.first[lines.Line(start)];
        std::int32_t * last = &lines.last[lines.Line(start)];
        const auto place = static_cast<std::int32_t>(start[lines.axis] - m_Extent.begin[lines.axis]);
        if (lines.axis == 0)
        {
          *first = from < to ? std::min<std::int32_t>(*first, place + from) : *first;
          *last = from < to ? std::max<std::int32_t>(*last, place + to - 1) : *last;
          continue;
        }
        for (std::int64_t i = from; i < to; ++i)
        {
          const std::int32_t blank = flags[i] - 1;
          first[i] = std::min(first[i], place | (blank & std::numeric_limits<std::int32_t>::max()));
          last[i] = std::max(last[i], place | blank);
        }
      }
    });
  }

  Volume
  Load(const Box & box) override
  {
    if (m_Loaded && m_Loaded.box.Contains(box))
    {
      return m_Loaded;
    }
    m_Loaded = {};
    m_Loaded = Volume::Allocate(box, this->Format());
    const std::int64_t length = box.Size(0);
    ForEachRow(box, [&](const Index & start) {
      auto * inside = m_Loaded.At<std::uint8_t>(start);
      const std::int64_t shift = start[0] - m_Extent.begin[0];
      const std::int64_t from = std::clamp<std::int64_t>(m_Lines[0].first[m_Lines[0].Line(start)] - shift, 0, length);
      const std::int64_t to =
        std::clamp<std::int64_t>(m_Lines[0].last[m_Lines[0].Line(start)] + 1 - shift, from, length);
      std::fill_n(inside, length, 0);
      std::fill(inside + from, inside + to, 1);
      for (auto lines = m_Lines.begin() + 1; lines != m_Lines.end(); ++lines)
      {
        const std::int32_t * first = &lines->first[lines->Line(start)];
        const std::int32_t * last = &lines->last[lines->Line(start)];
        const auto place = static_cast<std::int32_t>(start[lines->axis] - m_Extent.begin[lines->axis]);
        for (std::int64_t i = from; i < to; ++i)
        {
          inside[i] &=
            static_cast<std::uint8_t>(static_cast<int>(first[i] <= place) & static_cast<int>(place <= last[i]));
        }
      }
    });
    return m_Loaded;
  }

private:
  Box m_Extent;
  std::vector<Lines> m_Lines;
  Volume m_Loaded;
};

/** The values that more than half of the corners share; empty if there are none. */
std::vector<double>
CommonCornerValue(const Subject & subject)
{
  const Box & extent = subject.grid.extent;
  std::map<std::vector<double>, int> votes;
  for (int corner = 0; corner < 8; ++corner)
  {
    Run voxel{ {}, 1 };
    for (int axis = 0; axis < 3; ++axis)
    {
      voxel.start[axis] = ((corner >> axis) & 1) != 0 ? extent.end[axis] - 1 : extent.begin[axis];
    }
    std::vector<double> values;
    for (const auto & image : subject.images)
    {
      const Volume volume = image->Load(voxel.Bounds());
      for (int component = 0; component < volume.format.Channels(); ++component)
      {
        volume.ReadRow(voxel.start, 1, component, &values.emplace_back());
      }
    }
    if (std::all_of(values.begin(), values.end(), [](double value) { return std::isfinite(value); }) &&
        ++votes[values] > 4)
    {
      return values;
    }
  }
  return {};
}

Volume
FlagDiffering(const Piece & piece, const Box & tile, const std::vector<double> & values)
{
  Volume flags = Volume::Allocate(tile, { Scalar::UInt8 });
  std::fill_n(flags.At<std::uint8_t>(tile.begin), tile.Count(), 0);
  ForEachChannel(piece.images, [&](const Volume & image, int component, int channel) {
    VisitScalar(image.format.scalar, [&](auto zero) {
      ForEachRow(tile, [&](const Index & start) {
        const auto padding = static_cast<decltype(zero)>(values[channel]);
        const auto * row = image.At<decltype(zero)>(start) + component;
        auto * flag = flags.At<std::uint8_t>(start);
        const std::int64_t step = image.format.components;
        for (std::int64_t i = 0, length = tile.Size(0); i < length; ++i)
        {
          flag[i] |= static_cast<std::uint8_t>(row[i * step] != padding);
        }
      });
    });
  });
  return flags;
}
} // namespace

Padding
FindPadding(const Subject & subject, std::optional<Label> unlabelled, const Execution & execution)
{
  Padding padding;
  padding.values = CommonCornerValue(subject);
  if (padding.values.empty())
  {
    return padding;
  }

  const auto mask = std::make_shared<PaddingMask>(subject.grid.extent);
  std::mutex mutex;
  ForEachTile(subject,
              subject.grid.extent,
              { ReadsImages },
              execution.Stage(0, 0.7),
              [&](const Piece & piece, const Box & tile, int) {
                const Volume differing = FlagDiffering(piece, tile, padding.values);
                const std::scoped_lock lock(mutex);
                mask->Note(differing);
              });

  Subject masked = subject;
  masked.mask = mask;
  const std::int64_t inside = CountMask(masked, execution.Stage(0.7, 0.8));
  padding.voxels = subject.grid.extent.Count() - inside;
  if (subject.training)
  {
    auto kept = CountTraining(masked, unlabelled, execution.Stage(0.8, 0.9));
    masked.mask = nullptr;
    for (const auto & [label, count] : CountTraining(masked, unlabelled, execution.Stage(0.9, 1)))
    {
      if (label != 0 && 2 * kept[label] < count)
      {
        padding.keptForClass = label;
        return padding;
      }
    }
  }
  // An image of one value is not all padding: the fit names that fault better than an empty mask would.
  if (inside > 0)
  {
    padding.mask = mask;
  }
  return padding;
}

bool
MaskPadding(Subject & subject, std::optional<Label> unlabelled, const Execution & execution)
{
  if (subject.mask)
  {
    return true;
  }
  const Padding padding = FindPadding(subject, unlabelled, execution);
  subject.mask = padding.mask;
  return !padding.keptForClass;
}
} // namespace voxclass
