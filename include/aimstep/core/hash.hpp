#pragma once

#include <climits>
#include <cstdint>
#include <string_view>
#include <type_traits>

#include "aimstep/core/fields.hpp"

namespace aimstep {
namespace detail {

/// A bijection in which every input bit affects every output bit (SplitMix64's constants).
constexpr std::uint64_t mix_bits(std::uint64_t x) {
  x = (x ^ (x >> 30U)) * 0xBF58476D1CE4E5B9U;
  x = (x ^ (x >> 27U)) * 0x94D049BB133111EBU;
  return x ^ (x >> 31U);
}

/// Words go to four accumulators in turn, so four multiplications overlap. Each step is a
/// bijection: changing one word always changes the hash.
class Hasher {
 public:
  using MindsVersions = void;

  /// Fields that were added after `version` are left out.
  explicit Hasher(int version = INT_MAX) : version_(version) {}

  AIMSTEP_INLINE void add(std::uint64_t word) {
    const std::uint64_t product = (a_ ^ word) * 0x9E3779B97F4A7C15U;
    a_ = b_;
    b_ = c_;
    c_ = d_;
    d_ = (product << 29U) | (product >> 35U);
  }

  template <class Node>
  AIMSTEP_INLINE void operator()(const Node& node) {
    if constexpr (is_list<Node>) {
      add(node.size());
    } else {
      add(word_of(node));
    }
  }

  template <class S, class Member>
  void added(const char* name, const S& owner, Member member, const FieldInfo& info) {
    if (!info.hashed || info.simulation_version > version_) return;
    if (same_bits(owner.*member, fresh<S>().*member)) return;
    add(hash_of_field(version_, letters_of(name), owner.*member));
  }

  std::uint64_t finish() const { return mix_bits(mix_bits(mix_bits(mix_bits(a_) + b_) + c_) + d_); }

 private:
  /// A large struct that was built for each added field would cost more than its hash.
  template <class S>
  static const S& fresh() {
    static const S defaults{};
    return defaults;
  }

  /// The name counts too, or two added neighbours could trade values unnoticed.
  AIMSTEP_INLINE static constexpr std::uint64_t letters_of(std::string_view name) {
    std::uint64_t letters = 0;
    for (const char letter : name) letters = letters * 131 + static_cast<unsigned char>(letter);
    return letters;
  }

  template <class V>
  AIMSTEP_NOINLINE static std::uint64_t hash_of_field(int version, std::uint64_t letters,
                                                      const V& value) {
    Hasher hasher(version);
    hasher.add(letters);
    for_each_leaf(value, hasher);
    return hasher.finish();
  }

  int version_;
  std::uint64_t a_ = mix_bits(1);
  std::uint64_t b_ = mix_bits(2);
  std::uint64_t c_ = mix_bits(3);
  std::uint64_t d_ = mix_bits(4);
};

}  // namespace detail

/// One hash of the values' fields, in order. Padding, capacity and byte order play no part.
/// It detects accidents; it is no defence against a cheat.
template <class... Values>
AIMSTEP_FLATTEN std::uint64_t state_hash(const Values&... values) {
  detail::Hasher hasher;
  (detail::for_each_leaf(values, hasher), ...);
  return hasher.finish();
}

/// The hash as an older simulation version took it: without the fields that were added since.
template <class... Values>
AIMSTEP_FLATTEN std::uint64_t state_hash_as_of(int version, const Values&... values) {
  detail::Hasher hasher(version);
  (detail::for_each_leaf(values, hasher), ...);
  return hasher.finish();
}

}  // namespace aimstep
