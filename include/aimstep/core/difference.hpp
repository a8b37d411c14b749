#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "aimstep/core/detail/node.hpp"

namespace aimstep {

struct Difference {
  Text field;  ///< its path; `size` stands for a list's length
  Text left;
  Text right;
  std::uint64_t ulps = 0;  ///< representable values apart; for an integer, the plain distance
};

namespace detail {

/// Maps a leaf to an unsigned integer that keeps its order. -0 and +0 are neighbours.
inline std::uint64_t rank_of(const FieldNode& leaf) {
  const std::uint64_t word = leaf.word();
  if (!leaf.is_real()) return word ^ (leaf.layout().is_signed ? std::uint64_t{1} << 63U : 0);
  const std::uint64_t sign = std::uint64_t{1} << (8 * leaf.layout().bytes - 1);
  return (word & sign) != 0 ? ~word & (sign - 1) : word | sign;
}

inline Text text_of(const FieldNode& leaf) {
  if (leaf.is_real()) return leaf.with_number([](auto number) { return Text() << number.raw(); });
  if (leaf.kind() != FieldKind::whole) return leaf.value_name();
  if (leaf.layout().is_signed) return Text() << static_cast<std::int64_t>(leaf.word());
  return Text() << leaf.word();
}

inline std::optional<Difference> find_difference(const FieldNode& a, const FieldNode& b) {
  std::optional<Difference> found;
  const auto note = [&](const FieldPath& path, const FieldNode& left, const FieldNode& right) {
    const std::uint64_t from = rank_of(left);
    const std::uint64_t to = rank_of(right);
    found = {path.text(), text_of(left), text_of(right), from > to ? from - to : to - from};
  };
  const DifferenceVisit visit(&note);
  nodes_differ(a, b, &visit);
  return found;
}

}  // namespace detail

/// The first field whose bits differ, or nothing.
template <class V>
std::optional<Difference> first_difference(const V& a, const V& b) {
  return detail::find_difference(detail::FieldNode::of(a), detail::FieldNode::of(b));
}

}  // namespace aimstep
