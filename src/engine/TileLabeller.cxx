#include "engine/TileLabeller.h"

#include "engine/Regions.h"

#include <algorithm>
#include <limits>

namespace voxclass
{
namespace
{
void
CountClasses(const std::int32_t * classes, std::int64_t count, std::vector<std::int64_t> & voxels)
{
  // For a few classes, a vectorised pass for each beats increments that wait for one another.
  constexpr std::size_t few = 8;
  if (voxels.size() > few)
  {
    std::for_each(classes, classes + count, [&](std::int32_t c) { ++voxels[c]; });
    return;
  }
  voxels[0] += count;
  for (std::int32_t c = 1; c < voxels.size(); ++c)
  {
    std::int32_t matches = 0;
    for (std::int64_t i = 0; i < count; ++i)
    {
      matches += static_cast<std::int32_t>(classes[i] == c);
    }
    voxels[c] += matches;
    voxels[0] -= matches;
  }
}
} // namespace

TileLabeller::TileLabeller(const ModelParts & model,
                           const Subject & subject,
                           const ScanState & scan,
                           const Outputs & outputs)
  : m_Model(&model)
  , m_Scan(&scan)
  , m_Outputs(&outputs)
  , m_Computer(model.info.features, subject, scan)
  , m_Tally{ std::vector<std::int64_t>(model.info.classes.size()) }
{}

void
TileLabeller::Label(const Piece & piece, const Box & tile)
{
  m_Selection.SelectMasked(piece, tile);
  if (m_Scan->regions)
  {
    m_Selection.DropValue(piece.regions, 0);
  }
  m_Tally.nonFinite += m_Selection.DropNonFinite(piece);
  this->Predict(piece);
  this->WriteLabels(tile);
  if (m_Outputs->posteriors)
  {
    m_Selection.Scatter(m_Scores, tile, m_Outputs->posteriors);
  }
  if (m_Outputs->confidence)
  {
    this->WriteConfidence(tile);
  }
  if (m_Outputs->corrected)
  {
    m_Selection.Gather(piece.images, m_Features);
    m_Selection.Scatter(m_Features, tile, m_Outputs->corrected);
  }
}

void
TileLabeller::Predict(const Piece & piece)
{
  const std::int64_t count = m_Selection.Count();
  m_Classes.resize(std::max<std::size_t>(m_Classes.size(), WholePackets(count)));
  m_Scores.Resize(m_Outputs->posteriors || m_Outputs->confidence ? m_Model->info.classes.size() : 0, count);
  if (count == 0)
  {
    return;
  }
  if (m_Scan->regions)
  {
    m_Scan->regions->Predict(piece, m_Selection, { {}, {}, m_Classes.data(), m_Scores });
    return;
  }
  m_Computer.Compute(piece, m_Selection, m_Features);
  m_Selection.Gather(piece.priors, m_Priors);
  m_Model->classifier->Predict({ m_Model->scaler.Apply(m_Features), m_Priors, m_Classes.data(), m_Scores });
}

void
TileLabeller::WriteLabels(const Box & tile)
{
  const Volume & output = m_Outputs->labels;
  const auto & classes = m_Model->info.classes;
  CountClasses(m_Classes.data(), m_Selection.Count(), m_Tally.voxels);
  m_Selection.ClearRest(tile, output);
  VisitScalar(output.format.scalar, [&](auto zero) {
    using Value = decltype(zero);
    const bool consecutive = classes.back().label - classes.front().label + 1 == classes.size();
    m_Selection.ForEachRun([&](const Run & run, std::int64_t position) {
      const std::int32_t * from = &m_Classes[position];
      if (consecutive)
      {
        std::transform(
          from,
          from + run.length,
          output.At<Value>(run.start),
          [first = static_cast<Value>(classes[0].label)](std::int32_t c) { return static_cast<Value>(first + c); });
      }
      else
      {
        std::transform(from, from + run.length, output.At<Value>(run.start), [table = classes.data()](std::int32_t c) {
          return static_cast<Value>(table[c].label);
        });
      }
    });
  });
}

void
TileLabeller::WriteConfidence(const Box & tile)
{
  m_Features.Resize(1, m_Selection.Count());
  for (std::int64_t i = 0; i < m_Selection.Count(); ++i)
  {
    float confidence = m_Scores[m_Classes[i]][i];
    if (m_Model->info.method == Method::KMeans)
    {
      float runnerUp = std::numeric_limits<float>::infinity();
      for (int c = 0; c < m_Scores.columns; ++c)
      {
        runnerUp = c == m_Classes[i] ? runnerUp : std::min(runnerUp, m_Scores[c][i]);
      }
      confidence = confidence < runnerUp ? 1 - confidence / runnerUp : 0;
    }
    m_Features[0][i] = confidence;
  }
  m_Selection.Scatter(m_Features, tile, m_Outputs->confidence);
}
} // namespace voxclass
