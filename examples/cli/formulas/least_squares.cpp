#include "cli/formulas/least_squares.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <Eigen/Cholesky>
#include <Eigen/Core>
#include <algorithm>
#include <cmath>
#include <cstddef>
#include <optional>

#include "cli/bad_input.hpp"

namespace aimstep::tool {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

// A formula that steps through time has small jumps. Slopes over a wide stride see past them to
// the trend; over a narrow one they are exact between them. Strides are relative.
constexpr double wide_stride = 0.05;
constexpr double narrow_stride = 1e-7;
constexpr int most_iterations = 500;

std::vector<double> as_list(const VectorXd& vector) {
  return {vector.data(), vector.data() + vector.size()};
}

std::optional<VectorXd> residuals_at(const ResidualFunction& function, const VectorXd& values) {
  if (!values.allFinite()) return std::nullopt;
  try {
    const std::vector<double> list = function(as_list(values));
    return VectorXd(VectorXd::Map(list.data(), static_cast<Index>(list.size())));
  } catch (const BadInput&) {
    return std::nullopt;
  }
}

/// Levenberg and Marquardt's method. Eigen's own cannot step back from the edge of a domain.
class Descent {
 public:
  Descent(const ResidualFunction& function, const VectorXd& start)
      : function_(function),
        scales_(start.unaryExpr([](double x) { return x == 0 ? 1 : std::abs(x); })),
        values_(start),
        residuals_(residuals_at(function, start).value()) {}

  const VectorXd& values() const { return values_; }
  const VectorXd& residuals() const { return residuals_; }

  /// False if it is still improving after the last iteration.
  bool descend(double stride) {
    double damping = 1e-3;
    for (int iteration = 0; iteration < most_iterations; ++iteration) {
      const double before = residuals_.squaredNorm();
      const MatrixXd slopes = jacobian(stride);
      while (damping < 1e12 && !try_step(slopes, damping)) damping *= 10;
      if (before - residuals_.squaredNorm() <= 1e-12 * before) return true;
      damping = std::max(damping / 10, 1e-12);
    }
    return false;
  }

  MatrixXd jacobian(double stride) const {
    MatrixXd slopes(residuals_.size(), values_.size());
    for (Index i = 0; i < values_.size(); ++i) {
      slopes.col(i) = slope(i, stride);
      if (slopes.col(i).isZero(0)) slopes.col(i) = slope(i, wide_stride);
    }
    return slopes;
  }

 private:
  std::optional<VectorXd> one_sided_slope(Index index, double stride) const {
    VectorXd moved = values_;
    moved[index] += stride * std::max(std::abs(values_[index]), 1e-3 * scales_[index]);
    const std::optional<VectorXd> there = residuals_at(function_, moved);
    if (!there) return std::nullopt;
    return VectorXd((*there - residuals_) / (moved[index] - values_[index]));
  }

  VectorXd slope(Index index, double stride) const {
    const std::optional<VectorXd> above = one_sided_slope(index, stride);
    const std::optional<VectorXd> below = one_sided_slope(index, -stride);
    if (!above || !below) return above.value_or(below.value_or(VectorXd::Zero(residuals_.size())));
    if (stride == wide_stride) return (*above + *below) / 2;
    // The gentler side is the one without a jump.
    return above->binaryExpr(*below,
                             [](double a, double b) { return std::abs(a) < std::abs(b) ? a : b; });
  }

  bool try_step(const MatrixXd& slopes, double damping) {
    MatrixXd normal = slopes.transpose() * slopes;
    normal.diagonal() *= 1 + damping;
    const VectorXd moved = values_ - normal.ldlt().solve(slopes.transpose() * residuals_);
    const std::optional<VectorXd> there = residuals_at(function_, moved);
    if (!there || there->squaredNorm() >= residuals_.squaredNorm()) return false;
    values_ = moved;
    residuals_ = *there;
    return true;
  }

  const ResidualFunction& function_;
  VectorXd scales_;  ///< keep a stride from vanishing as its value passes 0
  VectorXd values_;
  VectorXd residuals_;
};

/// The square roots of the diagonal of variance * inverse(J' J).
VectorXd standard_errors(const Descent& descent, const std::vector<std::string>& names) {
  MatrixXd slopes = descent.jacobian(narrow_stride);
  const Index count = slopes.cols();
  const VectorXd sizes = slopes.colwise().norm().transpose();
  for (Index i = 0; i < count; ++i) {
    if (sizes[i] == 0) {
      throw BadInput(fmt::format(
          "--fit: near {0}={1:.6g}, {0} has no effect on the measured outputs; try another start",
          names[static_cast<std::size_t>(i)], descent.values()[i]));
    }
    slopes.col(i) /= sizes[i];
  }
  const Eigen::LDLT<MatrixXd> normal(slopes.transpose() * slopes);
  if (normal.vectorD().minCoeff() < 1e-10) {
    throw BadInput(fmt::format("--fit: these measurements cannot tell {} apart; fit fewer of them",
                               fmt::join(names, " and ")));
  }
  const double variance =
      descent.residuals().squaredNorm() / static_cast<double>(slopes.rows() - count);
  const MatrixXd inverse = normal.solve(MatrixXd::Identity(count, count));
  return (variance * inverse.diagonal()).cwiseSqrt().cwiseQuotient(sizes);
}

}  // namespace

Fit fit_least_squares(const ResidualFunction& residuals, const std::vector<double>& start,
                      const std::vector<std::string>& names) {
  const std::size_t measurements = residuals(start).size();
  if (measurements <= start.size()) {
    throw BadInput(fmt::format("--fit needs more measurements than arguments: it has {} for {}",
                               measurements, start.size()));
  }
  Descent descent(residuals, VectorXd::Map(start.data(), static_cast<Index>(start.size())));
  descent.descend(wide_stride);
  const bool settled = descent.descend(narrow_stride);
  const VectorXd errors = standard_errors(descent, names);
  if (!settled) throw BadInput("--fit did not settle; give a nearer start as key=value");
  return {as_list(descent.values()), as_list(errors)};
}

}  // namespace aimstep::tool
