#include "features/TileFeatures.h"
#include "scan/Preparation.h"
#include "voxclass/Error.h"

#include <atomic>

namespace voxclass
{
std::int64_t
ComputeFeatures(const FeatureList & features,
                const Subject & subject,
                const Box & box,
                const Volume & output,
                const Execution & execution)
{
  subject.Check();
  struct Worker
  {
    TileFeatures computer;
    Selection selection;
    Block block;
  };
  ScanState scan;
  if (std::find(features.begin(), features.end(), Feature{ Feature::Kind::Denoised }) != features.end())
  {
    scan.noise = MeasureNoise(subject, execution.Stage(0, 0));
  }
  auto workers = execution.PerWorker([&] { return Worker{ TileFeatures(features, subject, scan), {}, {} }; });
  const int columns = workers[0].computer.Columns();
  if (output.format.scalar != Scalar::Float32 || output.format.components != columns || !output.box.Contains(box))
  {
    throw Error("The feature image must hold ", columns, " floats for each voxel of the region.");
  }

  std::atomic<std::int64_t> nonFinite{ 0 };
  ForEachTile(subject,
              box,
              { ReadsImages | ReadsMask, FeatureHalo(features, subject), columns },
              execution,
              [&](const Piece & piece, const Box & tile, int number) {
                Worker & worker = workers[number];
                worker.selection.SelectMasked(piece, tile);
                nonFinite += worker.selection.DropNonFinite(piece);
                worker.computer.Compute(piece, worker.selection, worker.block);
                worker.selection.Scatter(worker.block, tile, output);
              });
  return nonFinite;
}
} // namespace voxclass
