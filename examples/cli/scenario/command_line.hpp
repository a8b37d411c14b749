#pragma once

#include <string>

#include "aimstep/io/setting.hpp"

namespace aimstep::tool {

/// Applies `key=value` from the command line. Text where a table belongs is that table's `name`.
/// Bad input throws BadInput.
void set_key(io::Setting& root, const std::string& assignment);

inline bool is_from_command_line(const io::Setting& setting) {
  return setting.line == 0;
}

}  // namespace aimstep::tool
