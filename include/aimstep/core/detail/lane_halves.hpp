// Lanes that no one register holds: each operation is done on two halves, down to single numbers.
#pragma once

#include <cstdint>

#include "aimstep/core/detail/lane_types.hpp"

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and operators
#define AIMSTEP_BITS_OPERATOR(op)                                             \
  AIMSTEP_INLINE friend Halves operator op(Halves a, Halves b) {              \
    return {a.low op b.low, a.high op b.high};                                \
  }                                                                           \
  template <class Integer>                                                    \
  AIMSTEP_INLINE friend Halves operator op(Halves a, Integer for_each_lane) { \
    return {a.low op for_each_lane, a.high op for_each_lane};                 \
  }

#define AIMSTEP_ON_HALVES(Result, name)                                     \
  AIMSTEP_INLINE static Result name(L a) {                                  \
    return Result{{Half::name(a.storage.low), Half::name(a.storage.high)}}; \
  }

#define AIMSTEP_ON_PAIRS(Result, Parts, name)                         \
  AIMSTEP_INLINE static Result name(L a, L b) {                       \
    return Result{Parts{Half::name(a.storage.low, b.storage.low),     \
                        Half::name(a.storage.high, b.storage.high)}}; \
  }
// NOLINTEND(bugprone-macro-parentheses)

namespace aimstep::detail {
inline namespace AIMSTEP_LANE_SET {

/// The operators are for halves that hold bit patterns.
template <class Part>
struct Halves {
  Part low;
  Part high;

  AIMSTEP_BITS_OPERATOR(+)
  AIMSTEP_BITS_OPERATOR(-)
  AIMSTEP_BITS_OPERATOR(&)
  AIMSTEP_BITS_OPERATOR(|)
  AIMSTEP_BITS_OPERATOR(^)
  AIMSTEP_BITS_OPERATOR(<<)
  AIMSTEP_BITS_OPERATOR(>>)
};

template <class T, int N>
struct LaneOperations<T, N, false> {
  using L = Lanes<T, N>;
  using M = LaneMask<T, N>;
  using Half = Strict<HalfLanes<T, N>>;
  using Storage = Halves<HalfLanes<T, N>>;
  using Truths = Halves<typename Half::Mask>;
  using Bits = Halves<typename Half::Bits>;

  AIMSTEP_INLINE static constexpr L broadcast(T a) {
    if constexpr (N == 2) {
      return {{a, a}};
    } else {
      return {{Half::broadcast(a), Half::broadcast(a)}};
    }
  }
  AIMSTEP_INLINE static L load(const Real<T>* source) {
    return {{Half::load(source), Half::load(source + N / 2)}};
  }
  AIMSTEP_INLINE static void store(Real<T>* target, L a) {
    Half::store(target, a.storage.low);
    Half::store(target + N / 2, a.storage.high);
  }
  AIMSTEP_INLINE static Bits to_bits(L a) {
    return {Half::to_bits(a.storage.low), Half::to_bits(a.storage.high)};
  }
  AIMSTEP_INLINE static L from_bits(Bits bits) {
    return {{Half::from_bits(bits.low), Half::from_bits(bits.high)}};
  }

  AIMSTEP_ON_PAIRS(L, Storage, add)
  AIMSTEP_ON_PAIRS(L, Storage, subtract)
  AIMSTEP_ON_PAIRS(L, Storage, multiply)
  AIMSTEP_ON_PAIRS(L, Storage, divide)
  AIMSTEP_ON_PAIRS(L, Storage, lesser)
  AIMSTEP_ON_PAIRS(L, Storage, greater)
  AIMSTEP_ON_PAIRS(L, Storage, copy_sign)
  AIMSTEP_ON_PAIRS(M, Truths, above)
  AIMSTEP_ON_PAIRS(M, Truths, at_least)
  AIMSTEP_ON_PAIRS(M, Truths, equal)
  AIMSTEP_ON_HALVES(L, square_root)
  AIMSTEP_ON_HALVES(L, negate)
  AIMSTEP_ON_HALVES(L, magnitude)

  AIMSTEP_INLINE static M finite(L a) {
    return M{Truths{Half::finite(a.storage.low), Half::finite(a.storage.high)}};
  }
  AIMSTEP_INLINE static L choose(M condition, L a, L b) {
    return {{Half::choose(condition.raw().low, a.storage.low, b.storage.low),
             Half::choose(condition.raw().high, a.storage.high, b.storage.high)}};
  }

  AIMSTEP_INLINE static bool any(Truths a) { return any_lane(a.low || a.high); }
  AIMSTEP_INLINE static bool all(Truths a) { return all_lanes(a.low && a.high); }
  AIMSTEP_INLINE static Truths uniform(bool truth) { return {truth, truth}; }
  AIMSTEP_INLINE static Truths both(Truths a, Truths b) {
    return {a.low && b.low, a.high && b.high};
  }
  AIMSTEP_INLINE static Truths either(Truths a, Truths b) {
    return {a.low || b.low, a.high || b.high};
  }
  AIMSTEP_INLINE static Truths opposite(Truths a) { return {!a.low, !a.high}; }
  AIMSTEP_INLINE static std::uint32_t gather(Truths a) {
    return lane_bits(a.low) | lane_bits(a.high) << (N / 2);
  }
};

}  // namespace AIMSTEP_LANE_SET
}  // namespace aimstep::detail

#undef AIMSTEP_BITS_OPERATOR
#undef AIMSTEP_ON_HALVES
#undef AIMSTEP_ON_PAIRS
