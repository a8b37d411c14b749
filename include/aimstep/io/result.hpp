// Errors as values: nothing in aimstep::io throws, unless memory runs out.
#pragma once

#include <cstddef>
#include <string>
#include <utility>
#include <variant>

#include "aimstep/core/assert.hpp"

namespace aimstep::io {

/// What is wrong with some input, and where. Parts that are not known stay empty or 0.
struct Problem {
  std::string file;
  std::size_t line = 0;  ///< from 1
  std::string column;    ///< of a table
  std::string cause;

  /// `file:line: column 'name': cause`
  std::string message() const {
    std::string text = file;
    if (line != 0) text += (file.empty() ? "line " : ":") + std::to_string(line);
    if (!text.empty()) text += ": ";
    if (!column.empty()) text += "column '" + column + "': ";
    return text + cause;
  }
};

/// A problem that has no place, or whose place the caller will add.
inline Problem problem(std::string cause) {
  return {"", 0, "", std::move(cause)};
}

/// A value, or the reason why there is none.
template <class V>
class [[nodiscard]] Result {
 public:
  Result(V value) : content_(std::move(value)) {}
  Result(Problem reason) : content_(std::move(reason)) {}

  bool ok() const { return content_.index() == 0; }

  V& operator*() { return held(std::get_if<0>(&content_)); }
  const V& operator*() const { return held(std::get_if<0>(&content_)); }
  V* operator->() { return &**this; }
  const V* operator->() const { return &**this; }
  const Problem& problem() const { return held(std::get_if<1>(&content_)); }

 private:
  template <class Part>
  static Part& held(Part* part) {
    AIMSTEP_ASSERT(part != nullptr);
    return *part;
  }

  std::variant<V, Problem> content_;
};

}  // namespace aimstep::io
