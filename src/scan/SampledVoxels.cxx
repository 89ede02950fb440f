#include "scan/SampledVoxels.h"

#include <algorithm>

namespace voxclass
{
void
ForEachVoxelAt(const Subject & subject,
               const std::vector<std::int64_t> & offsets,
               const Pass & pass,
               const Execution & execution,
               const VoxelTask & task)
{
  const Box & extent = subject.grid.extent;
  const auto find = [&](const Index & voxel) {
    return std::lower_bound(offsets.begin(), offsets.end(), extent.Offset(voxel)) - offsets.begin();
  };
  ForEachTile(subject, extent, pass, execution, [&](const Piece & piece, const Box & tile, int worker) {
    for (std::int64_t z = tile.begin[2]; z < tile.end[2]; ++z)
    {
      for (std::int64_t i = find({ tile.begin[0], tile.begin[1], z }), end = find({ tile.end[0], tile.end[1] - 1, z });
           i < end;
           ++i)
      {
        if (const Index voxel = IndexAt(extent, offsets[i]); voxel[0] >= tile.begin[0] && voxel[0] < tile.end[0])
        {
          task(piece, i, voxel, worker);
        }
      }
    }
  });
}

Sample
PriorsAt(const Subject & subject, const Sample & sample, const Execution & execution)
{
  Sample priors{
    Block(subject.PriorCount(), sample.Count()), {}, {}, sample.classes, sample.labels, sample.subjects, {}, {}
  };
  ForEachVoxelAt(subject,
                 sample.offsets,
                 { ReadsPriors },
                 execution,
                 [&](const Piece & piece, std::int64_t i, const Index & voxel, int) {
                   ForEachChannel(piece.priors, [&](const Volume & volume, int component, int column) {
                     volume.ReadRow(voxel, 1, component, priors.features[column] + i);
                   });
                 });
  return priors;
}
} // namespace voxclass
