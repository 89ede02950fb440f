#include "report/Piece.h"

#include <algorithm>
#include <cmath>

namespace voxclass::report
{
Channels::Channels(const Subject & subject, const Box & box)
{
  for (const SourcePointer & image : subject.images)
  {
    const Volume volume = image->Load(box);
    for (int component = 0; component < volume.format.Channels(); ++component)
    {
      m_Channels.emplace_back(volume, component);
    }
  }
}

Piece::Piece(const Segmenter & segmenter, const Box & slab, Outputs segmented, const Execution & execution)
  : box(slab)
  , outputs(std::move(segmented))
  , channels(segmenter.GetSubject(), slab)
  , classes(Volume::Allocate(slab, { ScalarOf<ClassNumber>() }))
{
  std::map<double, ClassNumber> numberOf;
  for (const ClassInfo & info : segmenter.GetModel().Info().classes)
  {
    numberOf.emplace(info.label, numberOf.size() + 1);
  }
  // Where 0 is a class's label, voxels that were left out carry it too; the mask and the values tell them apart.
  const bool zeroIsClass = numberOf.count(0) > 0;
  const SourcePointer & maskSource = segmenter.GetSubject().mask;
  const Volume mask = zeroIsClass && maskSource ? maskSource->Load(slab) : Volume{};
  numberOf.emplace(0, 0);

  const std::int64_t width = box.Size(0);
  execution.ForEach(box.Size(2), [&](std::int64_t slice, int) {
    std::vector<double> values(width);
    auto last = numberOf.begin();
    ForEachRow(Layer(box, 2, slice), [&](const Index & row) {
      auto * numbers = classes.At<ClassNumber>(row);
      outputs.labels.ReadRow(row, width, 0, values.data());
      for (std::int64_t x = 0; x < width; ++x)
      {
        last = last->first == values[x] ? last : numberOf.find(values[x]);
        numbers[x] = last->second;
      }
      const auto leaveOut = [&](auto test) {
        std::transform(numbers, numbers + width, values.begin(), numbers, [&](ClassNumber number, double value) {
          return test(value) ? 0 : number;
        });
      };
      if (mask)
      {
        mask.ReadRow(row, width, 0, values.data());
        leaveOut([](double value) { return value == 0; });
      }
      for (int channel = 0; zeroIsClass && channel < channels.Count(); ++channel)
      {
        channels.ReadRow(row, width, channel, values.data());
        leaveOut([](double value) { return !std::isfinite(value); });
      }
    });
  });
}
} // namespace voxclass::report
