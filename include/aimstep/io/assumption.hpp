// What a table left unsaid.
#pragma once

#include <fmt/format.h>

#include <string>

#include "aimstep/core/fields.hpp"

namespace aimstep::io {

/// A value that is used and that no cell gave.
struct Assumption {
  std::string field;  ///< its path in the configuration
  std::string value;
  Evidence evidence = Evidence::ours;
  std::string reason{};  ///< empty for a plain default

  /// `fire.rpm=60 [O] (the reason)`
  std::string text() const {
    return fmt::format("{}={} [{}]{}", field, value, name_of(evidence),
                       reason.empty() ? "" : " (" + reason + ")");
  }
};

}  // namespace aimstep::io
