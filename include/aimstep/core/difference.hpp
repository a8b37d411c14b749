#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>

#include "aimstep/core/fields.hpp"

namespace aimstep {

struct Difference {
  Text field;  ///< its path; `size` stands for a list's length
  Text left;
  Text right;
  std::uint64_t ulps = 0;  ///< representable values apart; for an integer, the plain distance
};

namespace detail {

/// Maps a leaf to an unsigned integer that keeps its order. -0 and +0 are neighbours.
template <class Leaf>
std::uint64_t rank_of(Leaf leaf) {
  if constexpr (is_real<Leaf>) {
    const auto bits = bits_of(leaf);
    constexpr auto sign = Strict<decltype(leaf.raw())>::sign_bit;
    return (bits & sign) != 0 ? ~bits : bits | sign;
  } else {
    return word_of(leaf) ^ (std::is_signed_v<Leaf> ? std::uint64_t{1} << 63U : 0);
  }
}

template <class Leaf>
Text text_of(Leaf leaf) {
  if constexpr (is_real<Leaf>) {
    return Text() << leaf.raw();
  } else if constexpr (std::is_enum_v<Leaf>) {
    return name_of(leaf);
  } else if constexpr (std::is_same_v<Leaf, bool>) {
    return leaf ? "true" : "false";
  } else {
    return Text() << leaf;
  }
}

template <class V>
void find_difference(const V& a, const V& b, const FieldPath& path,
                     std::optional<Difference>& found) {
  if (found) return;
  if constexpr (is_leaf<V>) {
    const std::uint64_t left = rank_of(a);
    const std::uint64_t right = rank_of(b);
    if (left == right) return;
    found = {path.text(), text_of(a), text_of(b), left > right ? left - right : right - left};
  } else if constexpr (is_fixed_array<V>) {
    for (std::size_t i = 0; i < a.size(); ++i) {
      find_difference(a[i], b[i], {&path, nullptr, i}, found);
    }
  } else if constexpr (is_list<V>) {
    find_difference(a.size(), b.size(), {&path, "size"}, found);
    for (std::size_t i = 0; i < a.size() && !found; ++i) {
      find_difference(a.get(i), b.get(i), {&path, nullptr, i}, found);
    }
  } else {
    for_each_field<V>([&](const char* name, auto member, const FieldInfo& = {}) {
      find_difference(a.*member, b.*member, {&path, name}, found);
    });
  }
}

}  // namespace detail

/// The first field whose bits differ, or nothing.
template <class V>
std::optional<Difference> first_difference(const V& a, const V& b) {
  std::optional<Difference> found;
  detail::find_difference(a, b, {}, found);
  return found;
}

}  // namespace aimstep
