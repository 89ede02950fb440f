#include "core/LinearAlgebra.h"

#include "itk_eigen.h"
#include ITK_EIGEN(Eigenvalues)
#include ITK_EIGEN(LU)

namespace voxclass
{
Whitening::Whitening(const std::vector<double> & covariance, int size, double floor)
  : matrix(covariance.size())
{
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(Eigen::MatrixXd::Map(covariance.data(), size, size));
  const Eigen::VectorXd variances = solver.eigenvalues().cwiseMax(floor);
  const Eigen::MatrixXd scaled = solver.eigenvectors() * variances.cwiseSqrt().cwiseInverse().asDiagonal();
  Eigen::MatrixXd::Map(matrix.data(), size, size) = scaled.lazyProduct(solver.eigenvectors().transpose());
  logDeterminant = variances.array().log().sum();
}

std::vector<double>
Solve(const std::vector<double> & matrix, const std::vector<double> & right)
{
  const auto size = static_cast<Eigen::Index>(right.size());
  const Eigen::MatrixXd square = Eigen::MatrixXd::Map(matrix.data(), size, size).transpose();
  const Eigen::VectorXd solution = square.fullPivLu().solve(Eigen::VectorXd::Map(right.data(), size));
  return { solution.data(), solution.data() + size };
}
} // namespace voxclass
