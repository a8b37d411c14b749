#pragma once

#include <cstdint>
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

  std::uint64_t finish() const { return mix_bits(mix_bits(mix_bits(mix_bits(a_) + b_) + c_) + d_); }

 private:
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

}  // namespace aimstep
