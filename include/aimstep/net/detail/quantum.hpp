// Numbers as whole steps.
#pragma once

#include <cstdint>
#include <limits>

#include "aimstep/core/angles.hpp"
#include "aimstep/net/detail/bits.hpp"

namespace aimstep::detail {

template <class T>
std::int64_t nearest_whole(Real<T> value) {
  return to_integer(floor(real_cast<double>(value) + 0.5));
}

/// It saturates at the ends of `Whole`, or at the 2^30 that a reader takes.
template <class Whole, class T>
Whole steps_of(Real<T> value, int per_unit) {
  using Limits = std::numeric_limits<Whole>;
  constexpr std::int64_t most = sizeof(Whole) < 4 ? (Limits::max)() : std::int64_t{1} << 30U;
  constexpr std::int64_t least = Limits::is_signed ? -most : 0;
  const std::int64_t steps = nearest_whole(value * per_unit);
  return static_cast<Whole>(steps < least ? least : steps > most ? most : steps);
}

/// A whole turn has 2^bits steps.
template <class T>
std::int64_t turn_steps(Real<T> angle, unsigned bits) {
  return nearest_whole(angle / pi * (std::int64_t{1} << (bits - 1)));
}

template <class T>
Real<T> angle_of_steps(Real<T> steps, unsigned bits) {
  return steps * pi / (std::int64_t{1} << (bits - 1));
}

/// The steps from one angle to another, half a turn at most.
constexpr std::int64_t shorter_way(std::uint64_t from, std::uint64_t to, unsigned bits) {
  const std::uint64_t half = std::uint64_t{1} << (bits - 1);
  return static_cast<std::int64_t>(low_bits(to - from + half, bits) - half);
}

}  // namespace aimstep::detail
