#include "engine/TileLabeller.h"

#include "engine/Regions.h"

#include <algorithm>
#include <cstring>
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
  , m_Grid(&subject.grid)
  , m_Scan(&scan)
  , m_Outputs(&outputs)
  , m_Computer(model.info.features, subject, scan)
  , m_Potts(subject.grid, model.info.smoothing, model.info.method)
  , m_Tally{ std::vector<std::int64_t>(model.info.classes.size()) }
{}

void
TileLabeller::Label(const Piece & piece, const Box & tile)
{
  m_Tally.nonFinite += this->Select(piece, tile, m_Selection);
  if (m_Model->info.smoothing > 0 && m_Selection.Count() > 0)
  {
    this->PredictSmoothed(piece, tile);
  }
  else
  {
    this->Predict(piece, m_Selection);
  }
  this->WriteLabels(tile);
  if (m_Outputs->posteriors)
  {
    m_Selection.Scatter(m_Scores, tile, m_Outputs->posteriors);
  }
  if (m_Outputs->fractions)
  {
    m_Selection.Scatter(m_Fractions, tile, m_Outputs->fractions);
  }
  if (m_Outputs->confidence)
  {
    this->WriteConfidence(tile);
  }
  if (m_Outputs->corrected)
  {
    this->WriteCorrected(piece, tile);
  }
}

std::int64_t
TileLabeller::Select(const Piece & piece, const Box & box, Selection & selection) const
{
  selection.SelectMasked(piece, box);
  if (m_Scan->regions)
  {
    selection.DropValue(piece.regions, 0);
  }
  return selection.DropNonFinite(piece);
}

void
TileLabeller::Predict(const Piece & piece, const Selection & selection)
{
  const std::int64_t count = selection.Count();
  const auto classes = static_cast<int>(m_Model->info.classes.size());
  m_Classes.resize(std::max<std::size_t>(m_Classes.size(), WholePackets(count)));
  m_Scores.Resize(m_Outputs->posteriors || m_Outputs->confidence || m_Model->info.smoothing > 0 ? classes : 0, count);
  m_Fractions.Resize(m_Outputs->fractions ? classes : 0, count);
  if (count == 0)
  {
    return;
  }
  if (m_Scan->regions)
  {
    m_Scan->regions->Predict(piece, selection, { {}, {}, m_Classes.data(), m_Scores });
    return;
  }
  m_Computer.Compute(piece, selection, m_Features);
  selection.Gather(piece.priors, m_Priors);
  m_Model->classifier->Predict(
    { m_Model->scaler.Apply(m_Features), m_Priors, m_Classes.data(), m_Scores, m_Fractions });
}

void
TileLabeller::PredictSmoothed(const Piece & piece, const Box & tile)
{
  this->Select(
    piece, tile.Grown(Potts::Halo(*m_Grid, m_Model->info.smoothing)).Intersection(m_Grid->extent), m_WithMargin);
  this->Predict(piece, m_WithMargin);
  m_Potts.Smooth(m_WithMargin, { {}, {}, m_Classes.data(), m_Scores });

  const Run * outer = m_WithMargin.Runs().data();
  std::int64_t passed = 0;
  const bool needsScores = m_Outputs->posteriors || m_Outputs->confidence;
  m_Selection.ForEachRun([&](const Run & run, std::int64_t position) {
    for (; outer->start[2] != run.start[2] || outer->start[1] != run.start[1] ||
           outer->start[0] + outer->length <= run.start[0];
         ++outer)
    {
      passed += outer->length;
    }
    const auto keep = [&](auto * values) {
      std::memmove(values + position, values + passed + (run.start[0] - outer->start[0]), run.length * sizeof(*values));
    };
    keep(m_Classes.data());
    for (int c = 0; needsScores && c < m_Scores.columns; ++c)
    {
      keep(m_Scores[c]);
    }
    for (int c = 0; c < m_Fractions.columns; ++c)
    {
      keep(m_Fractions[c]);
    }
  });
}

void
TileLabeller::WriteCorrected(const Piece & piece, const Box & tile)
{
  m_Selection.Gather(piece.images, m_Features);
  for (int channel = 0; m_Scan->unshading && channel < m_Features.columns; ++channel)
  {
    m_Selection.ForEachRun([&](const Run & run, std::int64_t position) {
      m_Scan->unshading->Apply(channel, run.start, run.length, m_Features[channel] + position);
    });
  }
  m_Selection.Scatter(m_Features, tile, m_Outputs->corrected);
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
