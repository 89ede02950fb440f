#include "scan/Polynomial.h"

#include "simd/Elementwise.h"

#include <algorithm>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "scan/Polynomial.cxx"
#include <hwy/foreach_target.h>

#include "simd/Vector-inl.h"

HWY_BEFORE_NAMESPACE();
namespace voxclass::HWY_NAMESPACE
{
void
RemoveAlongX(const BiasField & field,
             std::array<float, PolynomialBasis::Degree + 1> alongX,
             const float * x,
             std::int64_t count,
             float * values)
{
  const Floats lowest = All(field.lowest);
  const Floats highest = All(field.highest);
  const auto factor = [&](std::int64_t i) {
    Floats sum = All(alongX.back());
    for (int power = PolynomialBasis::Degree - 1; power >= 0; --power)
    {
      sum = hn::MulAdd(sum, Get(x + i), All(alongX[power]));
    }
    return Exp2(hn::Mul(hn::Clamp(sum, lowest, highest), All(-1 / std::log(2.0F))));
  };
  std::int64_t i = 0;
  for (; i + Width <= count; i += Width)
  {
    Put(hn::Mul(Get(values + i), factor(i)), values + i);
  }
  if (i < count)
  {
    hn::StoreN(hn::Mul(hn::LoadN(floats, values + i, count - i), factor(i)), floats, values + i, count - i);
  }
}
} // namespace voxclass::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace voxclass
{

HWY_EXPORT(RemoveAlongX);

namespace
{

std::array<float, PolynomialBasis::Degree + 1>
PowersOf(float value)
{
  std::array<float, PolynomialBasis::Degree + 1> powers{ 1 };
  for (int i = 1; i <= PolynomialBasis::Degree; ++i)
  {
    powers[i] = powers[i - 1] * value;
  }
  return powers;
}
} // namespace

PolynomialBasis::PolynomialBasis(const Grid & grid, const std::vector<Index> & voxels)
  : m_Begin(grid.extent.begin)
{
  Box hull;
  Point mean{};
  for (const Index & voxel : voxels)
  {
    hull = hull.Hull(VoxelBox(voxel));
    for (int axis = 0; axis < 3; ++axis)
    {
      mean[axis] += static_cast<double>(voxel[axis]) / voxels.size();
    }
  }
  double squares = 0;
  for (const Index & voxel : voxels)
  {
    for (int axis = 0; axis < 3; ++axis)
    {
      squares += std::pow((voxel[axis] - mean[axis]) * grid.spacing[axis], 2) / voxels.size();
    }
  }
  for (int axis = 0; axis < 3; ++axis)
  {
    m_LinearTerms += hull.Size(axis) > 1 ? 1 : 0;
  }
  const double unit = m_LinearTerms > 0 ? 2 * std::sqrt(squares / m_LinearTerms) : 1;

  for (int axis = 0; axis < 3; ++axis)
  {
    for (std::int64_t index = grid.extent.begin[axis]; index < grid.extent.end[axis] + PacketSize; ++index)
    {
      m_Coordinates[axis].push_back(static_cast<float>(
        (std::clamp(index, hull.begin[axis], hull.end[axis] - 1) - mean[axis]) * grid.spacing[axis] / unit));
    }
  }
  for (int degree = 1; degree <= Degree; ++degree)
  {
    for (int z = 0; z <= degree && z < hull.Size(2); ++z)
    {
      for (int y = 0; y + z <= degree && y < hull.Size(1); ++y)
      {
        if (degree - y - z < hull.Size(0))
        {
          m_Terms.push_back({ degree - y - z, y, z });
        }
      }
    }
  }
}

Block
PolynomialBasis::Evaluate(const std::vector<Index> & voxels) const
{
  const auto count = static_cast<std::int64_t>(voxels.size());
  Block values(static_cast<int>(m_Terms.size()), count);
  for (int term = 0; term < values.columns; ++term)
  {
    // A term is a coordinate, or a lower term times one.
    Powers lower = m_Terms[term];
    const auto axis = static_cast<int>(std::max_element(lower.begin(), lower.end()) - lower.begin());
    Powers linear{};
    linear[axis] = 1;
    --lower[axis];
    const auto column = [&](const Powers & powers) {
      return values[static_cast<int>(std::find(m_Terms.begin(), m_Terms.end(), powers) - m_Terms.begin())];
    };
    if (term < m_LinearTerms)
    {
      std::transform(voxels.begin(), voxels.end(), values[term], [&](const Index & voxel) {
        return this->Coordinate(axis, voxel[axis]);
      });
    }
    else
    {
      Multiply(column(lower), column(linear), count, values[term]);
    }
  }
  return values;
}

std::vector<double>
PolynomialBasis::Bending(const std::vector<Index> & voxels) const
{
  const std::size_t terms = m_Terms.size();
  const std::size_t stride = 1 + voxels.size() / 300;
  const std::size_t used = (voxels.size() + stride - 1) / stride;
  std::vector<double> form(terms * terms);
  std::vector<double> derivatives(terms);
  for (std::size_t v = 0; v < voxels.size(); v += stride)
  {
    const std::array powers{ PowersOf(this->Coordinate(0, voxels[v][0])),
                             PowersOf(this->Coordinate(1, voxels[v][1])),
                             PowersOf(this->Coordinate(2, voxels[v][2])) };
    for (int first = 0; first < 3; ++first)
    {
      for (int second = first; second < 3; ++second)
      {
        std::transform(m_Terms.begin(), m_Terms.end(), derivatives.begin(), [&](Powers term) {
          int factor = term[first]--;
          factor *= term[second]--;
          return factor == 0 ? 0.0 : factor * powers[0][term[0]] * powers[1][term[1]] * powers[2][term[2]];
        });
        const double weight = (first == second ? 1.0 : 2.0) / used;
        for (std::size_t i = 0; i < terms; ++i)
        {
          for (std::size_t j = 0; derivatives[i] != 0 && j < terms; ++j)
          {
            form[i * terms + j] += weight * derivatives[i] * derivatives[j];
          }
        }
      }
    }
  }
  return form;
}

void
BiasField::Remove(const Index & start, std::int64_t count, float * values) const
{
  const auto y = PowersOf(basis->Coordinate(1, start[1]));
  const auto z = PowersOf(basis->Coordinate(2, start[2]));
  std::array<float, PolynomialBasis::Degree + 1> alongX{ constant };
  for (std::size_t i = 0; i < coefficients.size(); ++i)
  {
    const auto & term = basis->Terms()[i];
    alongX[term[0]] += coefficients[i] * y[term[1]] * z[term[2]];
  }
  HWY_DYNAMIC_DISPATCH(RemoveAlongX)(*this, alongX, basis->CoordinatesAlongX(start[0]), count, values);
}

} // namespace voxclass
#endif
