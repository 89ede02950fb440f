#ifndef voxclass_LinearAlgebra_h
#define voxclass_LinearAlgebra_h

#include <vector>

namespace voxclass
{
/** The symmetric inverse square root of a covariance matrix. */
struct Whitening
{
  std::vector<double> matrix;

  /** Of the covariance. */
  double logDeterminant = 0;

  /** Eigenvalues below `floor` are raised to it. */
  Whitening(const std::vector<double> & covariance, int size, double floor);
};

/** The x with matrix * x = right, for a square matrix given row by row. */
std::vector<double>
Solve(const std::vector<double> & matrix, const std::vector<double> & right);
} // namespace voxclass

#endif
