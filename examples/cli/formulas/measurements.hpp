// A table of measurements, matched to a formula's arguments and outputs. Bad input throws BadInput.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "aimstep/io/table.hpp"
#include "cli/formulas/formula.hpp"
#include "cli/formulas/least_squares.hpp"

namespace aimstep::tool {

/// An output, or one part of a vector output, that the table has a column for.
struct MeasuredColumn {
  std::string name;
  std::size_t output = 0;
  std::size_t part = 0;
};

struct Comparison {
  std::size_t row = 0;
  std::size_t column = 0;  ///< among the measured ones
  double measured = 0;
  double computed = 0;

  double residual() const { return measured - computed; }
};

class Measurements {
 public:
  /// `given` holds for every row, in place of any column. An argument in `fitted` may have neither.
  Measurements(const Formula& formula, const std::string& path, Arguments given,
               std::vector<std::string> fitted = {});

  /// One for each measured cell that is not empty.
  std::vector<Comparison> compare() const { return compare(formula_, given_); }

  /// Fits the arguments named at construction, in double, and uses the result from then on.
  Fit fit();

  const std::vector<io::Row>& rows() const { return table_.rows; }
  const std::vector<MeasuredColumn>& measured() const { return measured_; }
  /// The columns that supply arguments.
  const std::vector<std::string>& argument_columns() const { return argument_columns_; }
  /// The columns that are neither measured nor arguments.
  std::vector<std::string> other_columns() const;
  /// One for each of those that seems meant for an argument or an output.
  std::vector<std::string> warnings() const;
  /// The line of a spreadsheet's closing row of totals, which is left out; 0 if there is none.
  std::size_t total_line() const { return total_line_; }

 private:
  void match_arguments();
  void match_outputs();
  Arguments read_arguments(const io::Row& row) const;
  double start_of(const Parameter& parameter) const;
  std::vector<Comparison> compare(const Formula& formula, const Arguments& given) const;

  const Formula& formula_;
  io::Table table_;
  std::size_t total_line_ = 0;
  Arguments given_;
  std::vector<std::string> fitted_;
  std::vector<const Parameter*> from_columns_;
  std::vector<std::string> argument_columns_;
  std::vector<MeasuredColumn> measured_;
  std::vector<Arguments> row_arguments_;
};

}  // namespace aimstep::tool
