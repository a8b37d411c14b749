#include <fmt/format.h>

#include "cli/commands.hpp"
#include "cli/traces/trace_comparer.hpp"

namespace aimstep::tool {

ExitStatus diff_command(const DiffOptions& options) {
  io::TableReader second = open_trace(options.second);
  TraceComparer comparer(options.first, options.second, second.header().columns, options.tolerance);
  const std::optional<TraceDifference> difference = comparer.compare_all(second);
  fmt::print("{}", difference ? difference->report : comparer.summary());
  return difference ? ExitStatus::comparison_failed : ExitStatus::done;
}

}  // namespace aimstep::tool
