// The rows of a trace and of an event list (docs/scenarios.md). T is float or double.
#pragma once

#include <string>
#include <vector>

#include "cli/match/match_runner.hpp"
#include "cli/scenario/runner.hpp"

namespace aimstep::tool {

/// One for each column.
using TraceCells = std::vector<std::string>;

TraceCells trace_columns(bool of_match, bool names_players);

/// A lone character has one row for a tick, and a match one for each player.
template <class T>
std::vector<TraceCells> trace_rows(const Moment<T>& moment);
template <class T>
std::vector<TraceCells> trace_rows(const MatchRunner<T>& now);

/// With its newline.
std::string trace_line(TraceCells cells, bool names_players);

std::string event_header(bool of_match);

/// A line for each of this tick's events.
template <class T>
std::string event_lines(const Moment<T>& moment);
template <class T>
std::string event_lines(const MatchRunner<T>& now);

}  // namespace aimstep::tool
