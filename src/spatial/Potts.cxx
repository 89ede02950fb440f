#include "spatial/Potts.h"

#include "simd/Elementwise.h"
#include "simd/Columns.h"
#include "spatial/Neighbours.h"

#include <algorithm>

namespace voxclass
{
Potts::Potts(const Grid & grid, double strength, Method method)
  : m_Method(method)
  , m_Reach(Reach(grid, 1))
  , m_Weights(NeighbourWeights(grid))
{
  for (float & weight : m_Weights)
  {
    weight *= static_cast<float>(strength);
  }
}

Index
Potts::Halo(const Grid & grid, double strength)
{
  return Reach(grid, strength > 0 ? Sweeps : 0);
}

void
Potts::Smooth(const Selection & selection, const Prediction & prediction)
{
  if (selection.Count() == 0)
  {
    return;
  }
  BlockView posteriors = prediction.scores;
  if (m_Method == Method::KMeans)
  {
    // The memberships of fuzzy c-means stand in for posteriors.
    m_Memberships.Resize(posteriors.columns, posteriors.count);
    for (int k = 0; k < posteriors.columns; ++k)
    {
      std::transform(posteriors[k], posteriors[k] + posteriors.count, m_Memberships[k], [](float distance) {
        return 1 / (distance * distance + 1e-30F);
      });
    }
    posteriors = m_Memberships;
  }
  // A class without votes is unlikely, not impossible.
  for (int k = 0; m_Method == Method::KNN && k < posteriors.columns; ++k)
  {
    Clamp(posteriors[k], 0.02F, 1, posteriors.count);
  }
  m_Evidence.Resize(posteriors.columns, posteriors.count);
  Fill(m_Evidence, 0);
  AddLogPriors(posteriors, m_Evidence);
  if (m_Method == Method::KMeans)
  {
    for (int k = 0; k < posteriors.columns; ++k)
    {
      std::copy_n(m_Evidence[k], posteriors.count, posteriors[k]);
    }
    Softmax(posteriors);
  }

  const Box box = selection.Bounds().Grown(m_Reach);
  const Index steps{ m_Reach[0], m_Reach[1] * box.Size(0), m_Reach[2] * box.Size(0) * box.Size(1) };
  m_Plane.assign(box.Count() + PacketSize, 0);
  for (int sweep = 0; sweep < Sweeps; ++sweep)
  {
    for (int k = 0; k < posteriors.columns; ++k)
    {
      selection.ForEachRun([&](const Run & run, std::int64_t position) {
        std::copy_n(posteriors[k] + position, run.length, &m_Plane[box.Offset(run.start)]);
      });
      selection.ForEachRun([&](const Run & run, std::int64_t position) {
        AddNeighbours(m_Evidence[k] + position,
                      &m_Plane[box.Offset(run.start)],
                      steps,
                      m_Weights,
                      run.length,
                      posteriors[k] + position);
      });
    }
    Softmax(posteriors);
  }
  ArgMax(posteriors, prediction.classes);
}
} // namespace voxclass
