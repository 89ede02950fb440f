#include "report/ConfidenceSlices.h"

#include <algorithm>
#include <cmath>

namespace voxclass::report
{
namespace
{

std::vector<Box>
ChooseBoxes(const ClassStatistics & total, const Lattice & shown, int dimension, double voxels)
{
  const Box & bounds = total.bounds;
  const double share = voxels / total.voxels;
  if (share >= 1)
  {
    return { bounds };
  }
  if (dimension == 2)
  {
    const auto cut = [&](int axis) {
      return static_cast<std::int64_t>(bounds.Size(axis) * (std::sqrt(share) - 1) / 2);
    };
    return { bounds.Grown({ cut(0), cut(1), 0 }) };
  }
  std::vector<Box> boxes;
  for (int axis = 0; axis < 3; ++axis)
  {
    const std::int64_t count = std::max<std::int64_t>(1, std::llround(share * bounds.Size(axis) / 3));
    for (std::int64_t which = 1; which <= count; ++which)
    {
      const std::int64_t wanted = bounds.begin[axis] + bounds.Size(axis) * which / (count + 1);
      const std::int64_t index = wanted - (wanted - shown.first[axis]) % shown.step[axis];
      boxes.push_back(Layer(bounds, axis, index - bounds.begin[axis]));
    }
  }
  return boxes;
}
} // namespace

bool
ConfidenceIsCostly(const ModelInfo & model)
{
  // Smoothing needs every posterior anyway.
  return model.smoothing == 0 &&
         (model.method == Method::Parzen || (model.method == Method::KNN && model.Columns().size() > 1));
}

void
AddConfidenceSlices(const Segmenter & segmenter,
                    const Lattice & shown,
                    Statistics & statistics,
                    Preview & preview,
                    const Execution & execution)
{
  const Subject & subject = segmenter.GetSubject();
  const double voxels = segmenter.GetModel().Info().method == Method::Parzen ? 40000 : 150000;
  const std::vector<Box> boxes = ChooseBoxes(statistics.Total(), shown, subject.grid.dimension, voxels);
  for (const Box & slab : Slabs(subject, segmenter.Halo(), 0, execution))
  {
    for (const Box & box : boxes)
    {
      if (const Box part = box.Intersection(slab); !part.Empty())
      {
        const Outputs outputs{
          Volume::Allocate(part, { Scalar::Int64 }), {}, Volume::Allocate(part, { Scalar::Float32 }), {}, {}
        };
        segmenter.Segment(part, outputs, execution);
        const Piece piece(segmenter, part, outputs, execution);
        statistics.AddCloseCalls(piece);
        preview.AddConfidence(piece, execution);
      }
    }
  }
}
} // namespace voxclass::report
