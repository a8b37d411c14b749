#include <fmt/format.h>

#include "commands.hpp"
#include "common/bad_input.hpp"
#include "common/trace_comparer.hpp"

namespace aimstep::tool {

ExitStatus diff_command(const DiffOptions& options) {
  TableReader second = open_trace(options.second);
  const std::vector<std::string>& columns = second.header().columns;
  TraceComparer comparer(options.first, options.second, columns, options.tolerance);

  std::optional<TraceDifference> difference;
  std::vector<std::string> cells;
  for (Row row; !difference && or_throw(second.next(row));) {
    or_throw(row.integer("tick"));
    cells.clear();
    for (const std::string& column : columns) cells.push_back(or_throw(row.neutral_text(column)));
    difference = comparer.compare(cells);
  }
  if (!difference) difference = comparer.finish();
  fmt::print("{}", difference ? difference->report : comparer.summary());
  return difference ? ExitStatus::comparison_failed : ExitStatus::done;
}

}  // namespace aimstep::tool
