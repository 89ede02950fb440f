#include "spatial/Denoiser.h"

#include "spatial/Neighbours.h"

#include <algorithm>
#include <cmath>

namespace voxclass
{
Denoiser::Denoiser(const Grid & grid)
  : m_Weights(NeighbourWeights(grid))
  , m_Reach(Reach(grid, Radius))
{
  for (int axis = 0; axis < 3; ++axis)
  {
    m_Span[axis] = m_Weights[axis] > 0.2F ? 1 : 0;
  }
}

// Rows and the gaps between them are treated as one long row; what is computed in the gaps is never used.
void
Denoiser::SmoothSlice(const Patch & patch, const Box & rows, float sensitivity)
{
  const std::int64_t row = patch.RowLength();
  const std::int64_t count = (rows.Size(1) - 1) * row + rows.Size(0);
  const std::int64_t alongX = m_Span[0];
  const std::int64_t alongY = m_Span[1] * row;
  const auto slice = [&](std::int64_t above) {
    return patch.At({ rows.begin[0], rows.begin[1], rows.begin[2] + above });
  };

  // The similarity of each voxel from `before` voxels ahead of the first, in the slice `above`, to its next neighbour.
  const auto compare = [&](int axis, std::int64_t above, std::int64_t before, std::vector<float> & similarities) {
    Surroundings surroundings{ {}, {}, alongX, alongY };
    for (int i = 0; i < 3; ++i)
    {
      const std::int64_t z = above + (i - 1) * m_Span[2];
      surroundings.own[i] = slice(z) - before - alongX - alongY;
      surroundings.next[i] = slice(z + (axis == 2 ? 1 : 0)) - alongX - alongY;
    }
    similarities.resize(std::max<std::size_t>(similarities.size(), count + before + 2 * (alongX + alongY) + Overrun));
    Similarity(surroundings, sensitivity, m_Weights[axis], count + before, similarities.data());
    return similarities.data();
  };

  std::vector<WeightedNeighbour> neighbours;
  for (int axis = 0; axis < 2; ++axis)
  {
    if (m_Reach[axis] == 0)
    {
      continue;
    }
    const std::int64_t step = axis == 0 ? 1 : row;
    const float * similarities = compare(axis, 0, step, m_Similarities[axis]);
    neighbours.push_back({ slice(0) - step, similarities });
    neighbours.push_back({ slice(0) + step, similarities + step });
  }
  if (m_Reach[2] > 0)
  {
    neighbours.push_back({ slice(-1), compare(2, -1, 0, m_Similarities[2]) });
    neighbours.push_back({ slice(1), compare(2, 0, 0, m_Similarities[3]) });
  }
  m_Result.resize(std::max<std::size_t>(m_Result.size(), count + Overrun));
  AverageNeighbours(slice(0), neighbours, count, m_Result.data());
}

void
Denoiser::Compute(const Patch & patch, double noise, const Selection & selection, float * output)
{
  // Noise alone makes a mean squared difference of 2 variances. At 8.8 a neighbour stops counting.
  const auto sensitivity = static_cast<float>(1 / (noise * std::sqrt(27 * 8.8)));
  const bool smooths = std::isfinite(sensitivity);
  const auto & runs = selection.Runs();
  for (auto first = runs.begin(), end = first; first != runs.end(); first = end)
  {
    Box rows;
    for (; end != runs.end() && end->start[2] == first->start[2]; ++end)
    {
      rows = rows.Hull(end->Bounds());
    }
    if (smooths)
    {
      this->SmoothSlice(patch, rows, sensitivity);
    }
    const float * result = smooths ? m_Result.data() : patch.At(rows.begin);
    std::for_each(first, end, [&](const Run & run) {
      output = std::copy_n(result + (patch.At(run.start) - patch.At(rows.begin)), run.length, output);
    });
  }
}
} // namespace voxclass
