#include "features/ScaleFeatures.h"

#include "simd/Columns.h"

#include <algorithm>
#include <cmath>

namespace voxclass
{
using Kind = Feature::Kind;

ScaleFeatures::ScaleFeatures(double sigma, const Grid & grid)
  : m_Sigma(sigma)
  , m_Grid(grid)
  , m_Radius(KernelRadius(sigma, grid))
{
  for (int order = 0; order < 3; ++order)
  {
    for (int axis = 0; axis < 3; ++axis)
    {
      m_Kernels[order][axis] = Kernel(sigma, grid.spacing[axis], m_Radius[axis], order);
    }
  }
}

void
ScaleFeatures::NeedDerivative(std::initializer_list<int> axes, int column)
{
  std::array<int, 3> orders{};
  for (const int axis : axes)
  {
    ++orders[2 - axis];
  }
  m_Needed[orders] = column;
}

void
ScaleFeatures::Add(Kind kind, int column)
{
  m_Requests.push_back({ kind, column });
  m_NeedsVariance = m_NeedsVariance || kind == Kind::Texture;
  if (kind == Kind::Smooth)
  {
    this->NeedDerivative({}, SmoothColumn);
  }
  int mixedColumn = HessianColumn + m_Grid.dimension;
  for (int axis = 0; axis < m_Grid.dimension; ++axis)
  {
    if (kind == Kind::Gradient || kind == Kind::Direction)
    {
      this->NeedDerivative({ axis }, GradientColumn + axis);
    }
    if (kind == Kind::Laplacian || kind == Kind::Hessian)
    {
      this->NeedDerivative({ axis, axis }, HessianColumn + axis);
    }
    for (int other = axis + 1; other < m_Grid.dimension && kind == Kind::Hessian; ++other)
    {
      this->NeedDerivative({ axis, other }, mixedColumn++);
    }
  }
}

void
ScaleFeatures::Differentiate(const Run * runs, const Run * end)
{
  const auto collect = [&](int column) {
    float * next = m_Derivatives[column];
    std::for_each(runs, end, [&](const Run & run) { next = std::copy_n(m_Filter.At(run.start), run.length, next); });
  };
  std::array<int, 3> done{ -1, -1, -1 };
  for (const auto & [orders, column] : m_Needed)
  {
    if (orders[0] != done[0])
    {
      m_Filter.AlongZ(m_Kernels[orders[0]][2]);
    }
    if (orders[0] != done[0] || orders[1] != done[1])
    {
      m_Filter.AlongY(m_Kernels[orders[1]][1]);
    }
    m_Filter.AlongX(m_Kernels[orders[2]][0]);
    done = orders;
    collect(column);
  }
  if (m_NeedsVariance)
  {
    m_Filter.Variance(m_Kernels[0]);
    collect(VarianceColumn);
  }
}

void
ScaleFeatures::Combine(Kind kind, const BlockView & output)
{
  const int dimension = m_Grid.dimension;
  const BlockView gradient = m_Derivatives.Columns(GradientColumn, dimension);
  const std::array<float, 3> zeros{};
  switch (kind)
  {
    case Kind::Gradient:
      Magnitude(gradient, output[0]);
      break;
    case Kind::Direction:
    {
      std::array<float, 9> toPatient{};
      for (int i = 0; i < dimension * dimension; ++i)
      {
        toPatient[i] = static_cast<float>(m_Grid.direction[i / dimension][i % dimension]);
      }
      Transform(gradient, zeros.data(), toPatient.data(), output);
      Normalize(output);
      break;
    }
    case Kind::Laplacian:
    {
      const std::array<float, 3> ones{ 1, 1, 1 };
      Transform(m_Derivatives.Columns(HessianColumn, dimension), zeros.data(), ones.data(), output);
      break;
    }
    case Kind::Hessian:
      Eigenvalues(m_Derivatives.Columns(HessianColumn, dimension * (dimension + 1) / 2), output);
      break;
    case Kind::Texture:
      std::transform(m_Derivatives[VarianceColumn],
                     m_Derivatives[VarianceColumn] + output.count,
                     output[0],
                     [](float variance) { return std::sqrt(std::abs(variance)); });
      break;
    default:
      std::copy_n(m_Derivatives[SmoothColumn], output.count, output[0]);
  }
}

void
ScaleFeatures::Compute(const Patch & patch, int channel, const Selection & selection, const BlockView & output)
{
  const Run * const last = selection.Runs().data() + selection.Runs().size();
  std::int64_t position = 0;
  for (const Run *runs = selection.Runs().data(), *end = runs; runs != last; runs = end)
  {
    // A group of rows ends with its slice, or at a gap that costs more to filter than to start anew after.
    Box rows;
    std::int64_t count = 0;
    for (;
         end != last && end->start[2] == runs->start[2] && (rows.Empty() || end->start[1] <= rows.end[1] + m_Radius[1]);
         ++end)
    {
      rows = rows.Hull(end->Bounds());
      count += end->length;
    }
    m_Filter.Select(patch, rows, m_Radius);
    m_Derivatives.Resize(VarianceColumn + 1, count);
    this->Differentiate(runs, end);
    for (const Request & request : m_Requests)
    {
      const int parts = request.kind == Kind::Direction || request.kind == Kind::Hessian ? m_Grid.dimension : 1;
      this->Combine(request.kind, { output[request.column + channel * parts] + position, output.stride, count, parts });
    }
    position += count;
  }
}
} // namespace voxclass
