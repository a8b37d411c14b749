// Compares rows, as they come, with a trace on disk. Bad input throws BadInput.
//
//   TraceComparer comparer(expected_path, "this run", columns, tolerance);
//   for each row:  if (auto found = comparer.compare(cells)) report(*found);
//   at the end:    if (auto found = comparer.finish()) report(*found);
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "common/table.hpp"

namespace aimstep::tool {

/// With the limits of a trace, which is never held in memory.
TableReader open_trace(const std::string& path);

struct TraceDifference {
  std::string tick;
  std::string column;  ///< empty when one trace ends early
  std::string report;  ///< for a person: whole lines
};

class TraceComparer {
 public:
  /// The rows to come are called `name` and have `columns`, which must include the expected
  /// trace's. With a tolerance, numbers may be that far apart and `hash` is ignored.
  TraceComparer(const std::string& expected_path, std::string name,
                std::vector<std::string> columns, std::optional<double> tolerance = {});

  /// One cell for each column, as text, with decimal points.
  std::optional<TraceDifference> compare(const std::vector<std::string>& cells);
  /// Finds rows that the expected trace has left over.
  std::optional<TraceDifference> finish();
  /// Both of those, for a whole trace whose header gave `columns`.
  std::optional<TraceDifference> compare_all(TableReader& trace);

  /// What was compared, for when nothing differed: whole lines.
  std::string summary() const;

 private:
  bool agree(const std::string& column, const std::string& expected, const std::string& actual);
  TraceDifference describe(std::size_t index, const std::string& actual) const;

  TableReader expected_;
  Row row_;
  std::string name_;
  std::vector<std::string> columns_;
  std::optional<double> tolerance_;
  std::vector<std::size_t> compared_;  ///< indices of columns: the tick first and the hash last
  std::uint64_t rows_ = 0;
  double largest_gap_ = 0;
  std::string largest_gap_place_;
};

}  // namespace aimstep::tool
