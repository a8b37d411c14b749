#pragma once

#include <functional>
#include <string>
#include <vector>

namespace aimstep::tool {

/// One residual for each measurement. It throws BadInput for values outside the model's domain.
using ResidualFunction = std::function<std::vector<double>(const std::vector<double>& values)>;

struct Fit {
  std::vector<double> values;
  std::vector<double> standard_errors;  ///< for independent errors of one size
};

/// The nearest least-squares minimum to `start`. Throws BadInput, using `names`, if the
/// measurements do not determine the values.
Fit fit_least_squares(const ResidualFunction& residuals, const std::vector<double>& start,
                      const std::vector<std::string>& names);

}  // namespace aimstep::tool
