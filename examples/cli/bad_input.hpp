#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <utility>

#include "aimstep/io/result.hpp"

namespace aimstep::tool {

/// The tool prints this on standard error and exits with status 2.
class BadInput : public std::runtime_error {
 public:
  explicit BadInput(const std::string& message) : std::runtime_error(message) {}
  explicit BadInput(const io::Problem& reason) : BadInput(reason.message()) {}
};

/// The value, or its problem thrown as BadInput.
template <class V>
V or_throw(io::Result<V> result) {
  if (!result.ok()) throw BadInput(result.problem());
  return std::move(*result);
}

inline void or_throw(const std::optional<io::Problem>& problem) {
  if (problem) throw BadInput(*problem);
}

}  // namespace aimstep::tool
