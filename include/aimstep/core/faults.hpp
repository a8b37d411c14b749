#pragma once

#include <type_traits>

#include "aimstep/core/fields.hpp"

namespace aimstep {

/// What went wrong in a step. Every output has one.
struct Faults {
  bool bad_input = false;         ///< not finite, or beyond `largest_size`; nothing changed
  bool bad_scene_answer = false;  ///< likewise; it counted as a miss
  bool out_of_capacity = false;   ///< a pool, queue or event list was full

  explicit operator bool() const { return bad_input || bad_scene_answer || out_of_capacity; }

  Faults& operator|=(const Faults& other) {
    bad_input |= other.bad_input;
    bad_scene_answer |= other.bad_scene_answer;
    out_of_capacity |= other.out_of_capacity;
    return *this;
  }

  template <class F>
  static constexpr void fields(F&& f) {
    f("bad_input", &Faults::bad_input);
    f("bad_scene_answer", &Faults::bad_scene_answer);
    f("out_of_capacity", &Faults::out_of_capacity);
  }
};

namespace detail {

struct Admission {
  bool usable = true;

  template <class Node>
  AIMSTEP_INLINE void operator()(Node& node) {
    if constexpr (is_real<Node>) {
      using T = decltype(node.raw());
      using Bits = typename Strict<T>::Bits;
      constexpr auto smallest = __builtin_bit_cast(Bits, static_cast<T>(smallest_size));
      constexpr auto largest = __builtin_bit_cast(Bits, static_cast<T>(largest_size));
      // Doubling drops the sign, and a smaller size wraps round.
      const Bits bits = bits_of(node);
      if (2 * bits - 2 * smallest <= 2 * (largest - smallest) || bits == 0) return;
      if (2 * bits < 2 * smallest) {
        node = 0;
      } else {
        usable = false;
      }
    } else if constexpr (std::is_enum_v<Node>) {
      usable &= static_cast<std::size_t>(node) < enum_names(Node{}).size();
    }
  }
};

}  // namespace detail

/// Zeroes the numbers below `smallest_size`. False if one is beyond `largest_size` or not finite,
/// or an enum has no such value.
template <class V>
bool admit(V& value) {
  detail::Admission admission;
  detail::for_each_leaf(value, admission);
  return admission.usable;
}

/// The same for a step's input and its `dt`, which must not be negative.
template <class V, class T>
bool admit(V& input, Real<T>& dt) {
  return admit(input) && admit(dt) && dt >= 0;
}

template <class Output>
inline void settle(Output& out);

namespace detail {

/// The least size that leaves a step. Below it a product of three would be subnormal.
template <class T>
inline constexpr double smallest_output = sizeof(T) == sizeof(float) ? smallest_size : 0x1p-340;

template <class V, class = void>
inline constexpr bool is_output = false;
template <class V>
inline constexpr bool is_output<V, std::void_t<decltype(V::faults)>> = true;

template <class V>
inline void settle_part([[maybe_unused]] V& part) {
  if constexpr (is_real<V>) {
    using T = decltype(part.raw());
    using Bits = typename Strict<T>::Bits;
    constexpr auto smallest = __builtin_bit_cast(Bits, static_cast<T>(smallest_output<T>));
    if (2 * bits_of(part) < 2 * smallest) part = 0;
  } else if constexpr (is_fixed_array<V> || is_list<V>) {
    for (auto& item : part) settle_part(item);
  } else if constexpr (!is_leaf<V> && !is_output<V>) {
    settle(part);
  }
}

}  // namespace detail

/// Every step's output leaves through this. Whatever is below 2^-40 (in double, 2^-340) becomes +0,
/// so it cannot show whether the host flushed a subnormal on the way. The output of an inner step
/// has been through it already. State that could shrink without end leaves through `admit`.
template <class Output>
AIMSTEP_FLATTEN inline void settle(Output& out) {
  for_each_field<Output>([&](const char* /*name*/, auto member, const FieldInfo& /*info*/ = {}) {
    detail::settle_part(out.*member);
  });
}

/// The output of a step that refused its input. A step that runs every tick sets the fault in its
/// one named output instead: with a second thing to return, GCC builds that apart and copies it.
template <class Output>
Output rejected() {
  Output output;
  output.faults.bad_input = true;
  return output;
}

/// Adds to a bounded list, or reports that it was full.
template <class List>
void push_or_report(List& list, const typename List::Item& item, Faults& faults) {
  if (!list.push_back(item)) faults.out_of_capacity = true;
}

// The first release's guide to writing a mechanic spelt them so.
namespace detail {
using aimstep::admit;
using aimstep::push_or_report;
using aimstep::rejected;
using aimstep::settle;
}  // namespace detail

}  // namespace aimstep
