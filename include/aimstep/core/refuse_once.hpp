// A held trigger that cannot fire gives its reason once, and not on every tick.
#pragma once

#include <cstdint>

#include "aimstep/core/values.hpp"

namespace aimstep {
namespace detail {

constexpr std::uint32_t bit_of(Refusal reason) {
  return 1U << (static_cast<std::uint32_t>(reason) % 32U);
}

constexpr bool remembers(std::uint32_t all, Refusal reason) {
  return (all & bit_of(reason)) != 0;
}
constexpr void remember(std::uint32_t& all, Refusal reason) {
  all |= bit_of(reason);
}

constexpr bool remembers(Refusal last, Refusal reason) {
  return last == reason;
}
constexpr void remember(Refusal& last, Refusal reason) {
  last = reason;
}

}  // namespace detail

/// Gives `reason` if it is new in this press, and otherwise `none`. Keep `reported` in your state:
/// a `std::uint32_t` remembers every reason of the press, and a `Refusal` only the last.
template <class Memory>
constexpr Refusal refuse_once(Memory& reported, bool pressed, Refusal reason) {
  if (!pressed) reported = {};
  if (!pressed || reason == Refusal::none || detail::remembers(reported, reason)) {
    return Refusal::none;
  }
  detail::remember(reported, reason);
  return reason;
}

}  // namespace aimstep
