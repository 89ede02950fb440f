#ifndef voxclass_Polynomial_h
#define voxclass_Polynomial_h

#include "core/Block.h"
#include "voxclass/Grid.h"

namespace voxclass
{
/** The products of powers of the coordinates, up to a total degree, around a cloud of voxels. The coordinates are
 * millimetres along the grid's axes, centred on the cloud and scaled so that it spans about -1 to 1. */
class PolynomialBasis
{
public:
  static constexpr int Degree = 4;
  using Powers = std::array<int, 3>;

  PolynomialBasis(const Grid & grid, const std::vector<Index> & voxels);

  /** By rising degree, without the constant, and without the axes along which the cloud is flat. */
  const std::vector<Powers> &
  Terms() const
  {
    return m_Terms;
  }
  int
  LinearTerms() const
  {
    return m_LinearTerms;
  }

  /** One column per term. */
  Block
  Evaluate(const std::vector<Index> & voxels) const;

  /** Terms by terms: the quadratic form of the squared second derivatives, averaged over the voxels. */
  std::vector<double>
  Bending(const std::vector<Index> & voxels) const;

  /** Past the cloud's box, the coordinate stays that of the box. */
  float
  Coordinate(int axis, std::int64_t index) const
  {
    return m_Coordinates[axis][index - m_Begin[axis]];
  }
  const float *
  CoordinatesAlongX(std::int64_t index) const
  {
    return &m_Coordinates[0][index - m_Begin[0]];
  }

private:
  Index m_Begin;
  std::array<std::vector<float>, 3> m_Coordinates;
  std::vector<Powers> m_Terms;
  int m_LinearTerms = 0;
};

/** A smooth positive factor: the exponential of a polynomial, held within the range that it has on its cloud. */
struct BiasField
{
  std::shared_ptr<const PolynomialBasis> basis;
  std::vector<float> coefficients;
  float constant = 0;
  float lowest = 0;
  float highest = 0;

  /** Divides exactly `count` values along x by the field. */
  void
  Remove(const Index & start, std::int64_t count, float * values) const;
};

} // namespace voxclass

#endif
