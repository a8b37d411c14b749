// The rows of a trace and of an event list (docs/scenarios.md). T is float or double.
#pragma once

#include <string>
#include <vector>

#include "cli/scenario/runner.hpp"

namespace aimstep::tool {

std::vector<std::string> trace_columns();

/// One for each column. None is a user's text, so none needs quoting.
template <class T>
std::vector<std::string> trace_cells(const Moment<T>& moment);

inline constexpr const char* event_header =
    "tick,kind,detail,entity,number,position_x,position_y,position_z,vector_x,vector_y,vector_z,"
    "value,speed_mps,root,direction_x,direction_y,direction_z,weapon,sequence,projectile_type,"
    "charge_factor_0,charge_factor_1,charge_factor_2,charge_factor_3,charge_factor_4,"
    "charge_factor_5\n";

/// A line for each of this tick's events.
template <class T>
std::string event_lines(const Moment<T>& moment);

}  // namespace aimstep::tool
