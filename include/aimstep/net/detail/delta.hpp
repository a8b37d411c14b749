// Any value with a field list, as its difference from one that the reader has.
//
//   a bool               its value
//   another leaf         0, or 1 and the change of its bits: a length, then that many bits less one
//   a struct or array    0, or 1 and each part
//   a list               0, or 1, its size and each item; a new item differs from the default
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "aimstep/core/hash.hpp"
#include "aimstep/core/validate.hpp"
#include "aimstep/net/detail/bits.hpp"

namespace aimstep::detail {

/// Unlike `state_hash`, it leaves no field out: values that agree by it can be a delta's base.
template <class V>
std::uint64_t whole_hash(const V& value) {
  Hasher hasher;
  auto add = [&](const auto& node) { hasher(node); };
  for_each_leaf(value, add);
  return hasher.finish();
}

/// The change wraps at `width` bits, and its sign goes last, so that a small one is short.
inline bool put_change(BitWriter& bits, std::uint64_t word, std::uint64_t base, unsigned width) {
  const std::uint64_t change = low_bits(word - base, width);
  if (!bits.put_flag(change != 0)) return false;
  const std::uint64_t folded = low_bits(change << 1U ^ (0 - (change >> (width - 1))), width);
  const unsigned rest = bit_length(folded) - 1;
  bits.put(rest, bit_length(width - 1));
  bits.put(folded, rest);
  return true;
}

inline std::uint64_t get_change(BitReader& bits, unsigned width) {
  const auto rest = static_cast<unsigned>(bits.get(bit_length(width - 1)));
  const std::uint64_t folded = std::uint64_t{1} << rest | bits.get(rest);
  return folded >> 1U ^ (0 - (folded & 1U));
}

inline constexpr unsigned list_size_width = 32;

/// False if nothing differs.
template <class V>
bool put_delta(BitWriter& bits, const V& value, const V& base) {
  if constexpr (std::is_same_v<V, bool>) {
    return bits.put_flag(value) != base;
  } else if constexpr (is_leaf<V>) {
    return put_change(bits, word_of(value), word_of(base), 8 * sizeof(V));
  } else {
    const std::size_t start = bits.at;
    bool differs = false;
    bits.put_flag(true);
    if constexpr (is_fixed_array<V>) {
      for (std::size_t i = 0; i < value.size(); ++i) differs |= put_delta(bits, value[i], base[i]);
    } else if constexpr (is_list<V>) {
      const typename V::Item blank{};
      differs = put_change(bits, value.size(), base.size(), list_size_width);
      for (std::size_t i = 0; i < value.size(); ++i)
        differs |= put_delta(bits, value.get(i), i < base.size() ? base.get(i) : blank);
    } else {
      for_each_field<V>([&](const char* /*name*/, auto member, const FieldInfo& = {}) {
        differs |= put_delta(bits, value.*member, base.*member);
      });
    }
    if (differs) return true;
    bits.at = start;
    return bits.put_flag(false);
  }
}

inline void get_leaf_change(BitReader& bits, const FieldNode& leaf, const Range& range) {
  leaf.set_word(leaf.word() + get_change(bits, 8 * static_cast<unsigned>(leaf.layout().bytes)));
  bits.require(stored_leaf_problem(leaf, range).empty());
}

/// `value` is the base, and becomes what was sent. The reader fails at anything that a snapshot
/// could not hold, and `value` is then to be thrown away.
template <class V>
void get_delta(BitReader& bits, V& value, const Range& range = {}) {
  const bool flag = bits.get_flag();
  if constexpr (std::is_same_v<V, bool>) {
    value = flag;
  } else if constexpr (is_leaf<V>) {
    if (flag) get_leaf_change(bits, FieldNode::of(value), range);
  } else if constexpr (is_fixed_array<V>) {
    for (std::size_t i = 0; flag && i < value.size(); ++i) get_delta(bits, value[i], range);
  } else if constexpr (is_list<V>) {
    if (flag && bits.get_flag()) {
      const auto size =
          static_cast<std::uint32_t>(value.size() + get_change(bits, list_size_width));
      if (bits.require(size <= V::capacity())) value.resize(size);
    }
    for (std::size_t i = 0; flag && i < value.size(); ++i)
      with_item(value, i, [&](auto& item) { get_delta(bits, item, range); });
  } else if (flag) {
    for_each_field<V>(
        [&](const char* /*name*/, auto member, const FieldInfo& own = FieldInfo(nullptr)) {
          get_delta(bits, value.*member, own.unit != nullptr ? own.range : range);
        });
    if constexpr (has_rules<V>) bits.require(bits.require(true) && !value.broken_rule());
  }
}

template <class V>
void put_fields(BitWriter& bits, const V& value) {
  put_delta(bits, value, V{});
}

template <class V>
V get_fields(BitReader& bits) {
  V value{};
  get_delta(bits, value);
  return value;
}

}  // namespace aimstep::detail
