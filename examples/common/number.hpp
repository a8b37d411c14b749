#pragma once

#include <string_view>

#include "common/result.hpp"

namespace aimstep::tool {

/// Reads a finite decimal or hex float, rounded once to T (float or double). Subnormals and the
/// sign of zero are kept.
template <class T = double>
Result<T> parse_number(std::string_view text);

}  // namespace aimstep::tool
