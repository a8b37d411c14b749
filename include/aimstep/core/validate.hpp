#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "aimstep/core/detail/node.hpp"

namespace aimstep {
namespace detail {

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

template <class T>
Text leaf_problem(Real<T> leaf, const Range& range) {
  if (!is_finite(leaf)) return "must be finite";
  if (abs(leaf) > largest_size) return "is too large: the limit is 2^30 either way";
  if (abs(leaf) < smallest_size && leaf != 0) return "is too small: use 0 or at least 2^-40";
  return range_problem(leaf, range);
}

inline Text leaf_problem(const FieldNode& leaf, const Range& range) {
  if (leaf.kind() == FieldKind::choice) return leaf.has_known_value() ? "" : "is not a known value";
  return leaf.with_number([&](auto number) {
    return leaf.is_real() ? leaf_problem(number, range) : range_problem(number, range);
  });
}

/// The same for what was stored or sent. State may outgrow the `largest_size` of what went into it,
/// but must still cube in float. A signed number with no stated limit may be a counter, which must
/// leave room to count on, and to be multiplied by a tick rate.
inline Text stored_leaf_problem(const FieldNode& leaf, const Range& range) {
  if (leaf.kind() == FieldKind::choice) return leaf_problem(leaf, range);
  const FieldLayout& layout = leaf.layout();
  if (layout.is_signed && layout.bytes >= 4 && !range.has_high) {
    const std::int64_t limit = std::int64_t{1} << (layout.bytes == 4 ? 30 : 52);
    const auto count = static_cast<std::int64_t>(leaf.word());
    if (count < -limit || count > limit) return "is out of range";
  }
  return leaf.with_number([&](auto number) -> Text {
    if (!is_finite(number)) return "is not finite";
    if (leaf.is_real() && abs(number) > 0x1p40) return "is too large: the limit is 2^40 either way";
    return range_problem(number, range);
  });
}

using LeafCheck = Text (*)(const FieldNode&, const Range&);

/// A rule may count on the ranges, so those come first.
inline Validation first_problem(const FieldNode& whole, LeafCheck problem_of) {
  Validation error;
  visit_nodes(whole, [&](const FieldPath& path, const FieldNode& node, const FieldInfo& info) {
    if (error || !node.is_leaf()) return;
    const Text problem = problem_of(node, info.range);
    if (!problem.empty()) error = ConfigError{path.text(), problem};
  });
  visit_nodes(whole, [&](const FieldPath& path, const FieldNode& node, const FieldInfo& /*info*/) {
    if (error || node.is_leaf()) return;
    error = node.broken_rule();
    if (error) error->field = FieldPath{&path, error->field.c_str()}.text();
  });
  return error;
}

}  // namespace detail

/// Checks a configuration once, before the first step: every number against its range, then the
/// rules between fields, which a struct states in a member `Validation broken_rule() const`.
template <class Config>
Validation validate(const Config& config) {
  return detail::first_problem(detail::FieldNode::of(config), detail::leaf_problem);
}

}  // namespace aimstep
