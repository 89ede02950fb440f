#include "voxclass/FeatureExtractor.h"

#include "engine/Sampling.h"
#include "features/Scaler.h"
#include "features/TileFeatures.h"
#include "scan/Preparation.h"
#include "voxclass/Error.h"

#include <atomic>

namespace voxclass
{
namespace
{
/** Scales in place, leaving each column where it was. */
void
ScaleKeepingPlaces(const Scaler & scaler, const BlockView & block)
{
  const auto & kept = scaler.Kept();
  int from = scaler.Apply(block).columns - 1;
  for (int column = block.columns - 1; column > from; --column)
  {
    if (from >= 0 && kept[from] == column)
    {
      std::copy_n(block[from--], block.count, block[column]);
    }
    else
    {
      std::fill_n(block[column], block.count, 0.0F);
    }
  }
}
} // namespace

struct FeatureExtractor::State
{
  ScanState scan;
  std::optional<Scaler> scaler;
};

FeatureExtractor::FeatureExtractor(const Recipe & recipe, Subject subject, const Execution & execution)
  : m_Subject(std::move(subject))
  , m_Features(CompleteFeatures(recipe.features, m_Subject.landmarks.size()))
{
  Validate(recipe);
  m_Subject.Check();
  const auto state = std::make_shared<State>();
  if (std::find(m_Features.begin(), m_Features.end(), Feature{ Feature::Kind::Denoised }) != m_Features.end())
  {
    state->scan.noise = MeasureNoise(m_Subject, execution.Stage(0, 0.3));
  }
  if (recipe.scaling != Scaling::NoScaling || !recipe.weights.empty())
  {
    const auto weights = ColumnWeights(recipe.weights, m_Features, m_Subject);
    const Sample sample = SampleMask(m_Subject, state->scan, { m_Features, 1 << 18 }, execution.Stage(0.3, 1));
    state->scaler = Scaler(sample.features, sample.weights, recipe.scaling, weights);
  }
  m_State = state;
}

std::int64_t
FeatureExtractor::Compute(const Box & box, const Volume & output, const Execution & execution) const
{
  struct Worker
  {
    TileFeatures computer;
    Selection selection;
    Block block;
  };
  auto workers =
    execution.PerWorker([&] { return Worker{ TileFeatures(m_Features, m_Subject, m_State->scan), {}, {} }; });
  const int columns = workers[0].computer.Columns();
  if (output.format.scalar != Scalar::Float32 || output.format.components != columns || !output.box.Contains(box))
  {
    throw Error("The feature image must hold ", columns, " floats for each voxel of the region.");
  }

  std::atomic<std::int64_t> nonFinite{ 0 };
  const Pass pass{ ReadsImages | ReadsMask, FeatureHalo(m_Features, m_Subject), columns };
  ForEachTile(m_Subject, box, pass, execution, [&](const Piece & piece, const Box & tile, int number) {
    Worker & worker = workers[number];
    worker.selection.SelectMasked(piece, tile);
    nonFinite += worker.selection.DropNonFinite(piece);
    worker.computer.Compute(piece, worker.selection, worker.block);
    if (m_State->scaler)
    {
      ScaleKeepingPlaces(*m_State->scaler, worker.block);
    }
    worker.selection.Scatter(worker.block, tile, output);
  });
  return nonFinite;
}
} // namespace voxclass
