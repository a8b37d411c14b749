#pragma once

#include <cstddef>
#include <optional>
#include <type_traits>

#include "aimstep/core/fields.hpp"

namespace aimstep {

struct ConfigError {
  Text field;  ///< its path
  Text reason;
};

/// Nothing when all is well.
using Validation = std::optional<ConfigError>;

namespace detail {

template <class V, class = void>
inline constexpr bool has_rules = false;
template <class V>
inline constexpr bool has_rules<V, std::void_t<decltype(&V::broken_rule)>> = true;

template <class T>
Text range_problem(Real<T> value, const Range& range) {
  // Limits are quoted in float, which hides the tail of a double such as 0.1.
  const auto quote = [](const char* words, double limit) {
    std::array<char, 32> digits{};
    std::snprintf(digits.data(), digits.size(), "%g", limit);
    return Text(words) << digits.data();
  };
  if (range.excludes_low && value <= range.low) return quote("must be above ", range.low);
  if (range.has_low && value < range.low) return quote("must be at least ", range.low);
  if (range.has_high && value > range.high) return quote("must be at most ", range.high);
  return {};
}

template <class Leaf>
Text leaf_problem(Leaf leaf, const Range& range) {
  if constexpr (is_real<Leaf>) {
    if (!is_finite(leaf)) return "must be finite";
    if (abs(leaf) > largest_size) return "is too large: the limit is 2^30 either way";
    if (abs(leaf) < smallest_size && leaf != 0) return "is too small: use 0 or at least 2^-40";
    return range_problem(leaf, range);
  } else if constexpr (std::is_enum_v<Leaf>) {
    return static_cast<std::size_t>(leaf) < enum_names(leaf).size() ? "" : "is not a known value";
  } else {
    return range_problem(Real<double>(leaf), range);
  }
}

}  // namespace detail

/// Checks a configuration once, before the first step: every number against its range, then the
/// rules between fields, which a struct states in a member `Validation broken_rule() const`.
template <class Config>
Validation validate(const Config& config) {
  Validation error;
  visit_fields(config, [&](const FieldPath& path, const auto& node, const FieldInfo& info) {
    if constexpr (is_leaf<std::decay_t<decltype(node)>>) {
      if (error) return;
      const Text problem = detail::leaf_problem(node, info.range);
      if (!problem.empty()) error = ConfigError{path.text(), problem};
    }
  });
  visit_fields(config, [&](const FieldPath& path, const auto& node, const FieldInfo&) {
    if constexpr (detail::has_rules<std::decay_t<decltype(node)>>) {
      if (error) return;
      error = node.broken_rule();
      if (error) error->field = FieldPath{&path, error->field.c_str()}.text();
    }
  });
  return error;
}

}  // namespace aimstep
