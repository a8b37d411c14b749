// A scenario's skeleton file. Use it through scenario.hpp.
#pragma once

#include <string>

#include "aimstep/io/rig_import.hpp"
#include "aimstep/io/setting.hpp"

namespace aimstep::tool {

/// `skeleton` is the scenario's key, and `path` that of its file. T is float or double.
template <class T>
io::TableSkeleton<T> read_rig(const io::Setting& skeleton, const std::string& path);

}  // namespace aimstep::tool
