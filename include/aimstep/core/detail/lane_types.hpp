// How lanes are laid out: in one vector register where they fit, and otherwise as two halves.
#pragma once

#include <cstdint>
#include <type_traits>

#include "aimstep/core/real.hpp"

// Each layout has its own inline namespace, so files built with different -m flags share no symbol
// that takes or returns lanes. GCC for Windows cannot align a 32-byte register on the stack.
#if defined(AIMSTEP_ASM_X86) && defined(__AVX2__) && (defined(__clang__) || !defined(_WIN32))
#define AIMSTEP_LANE_SET avx2
#define AIMSTEP_LANE_BYTES 32
#elif defined(AIMSTEP_ASM_X86) && defined(__AVX__)
#define AIMSTEP_LANE_SET avx
#define AIMSTEP_LANE_BYTES 16
#elif defined(AIMSTEP_ASM_X86)
#define AIMSTEP_LANE_SET sse2
#define AIMSTEP_LANE_BYTES 16
#elif defined(AIMSTEP_ASM_ARM64) && defined(__ARM_NEON) && !defined(__ARM_BIG_ENDIAN)
#define AIMSTEP_LANE_SET neon
#define AIMSTEP_LANE_BYTES 16
#else
#define AIMSTEP_LANE_SET portable
#define AIMSTEP_LANE_BYTES 0
#endif

namespace aimstep {

inline namespace AIMSTEP_LANE_SET {
template <class T, int N>
struct Lanes;
}  // namespace AIMSTEP_LANE_SET

namespace detail {
inline namespace AIMSTEP_LANE_SET {

template <class T, int N>
inline constexpr bool fills_register = N * sizeof(T) >= 16 && N * sizeof(T) <= AIMSTEP_LANE_BYTES;

template <class T, int N>
using HalfLanes = std::conditional_t<N == 2, T, Lanes<T, N / 2>>;

/// The operations on Lanes<T, N>, their `Storage`, and the `Truths` behind their mask.
template <class T, int N, bool InRegister = fills_register<T, N>>
struct LaneOperations;

template <class To, class From, int N>
AIMSTEP_INLINE Lanes<To, N> convert_register(Lanes<From, N> a);

/// One truth value per lane. `&&` and `||` evaluate both sides.
template <class T, int N>
class LaneMask {
  using Operations = LaneOperations<T, N>;
  using Truths = typename Operations::Truths;

 public:
  AIMSTEP_INLINE LaneMask(bool all = false) : truths_(Operations::uniform(all)) {}
  AIMSTEP_INLINE explicit LaneMask(Truths truths) : truths_(truths) {}

  AIMSTEP_INLINE Truths raw() const { return truths_; }

  AIMSTEP_INLINE friend LaneMask operator&&(LaneMask a, LaneMask b) {
    return LaneMask(Operations::both(a.truths_, b.truths_));
  }
  AIMSTEP_INLINE friend LaneMask operator||(LaneMask a, LaneMask b) {
    return LaneMask(Operations::either(a.truths_, b.truths_));
  }
  AIMSTEP_INLINE friend LaneMask operator!(LaneMask a) {
    return LaneMask(Operations::opposite(a.truths_));
  }

  AIMSTEP_INLINE friend std::uint32_t lane_bits(LaneMask a) {
    return Operations::gather(a.truths_);
  }
  AIMSTEP_INLINE friend bool any_lane(LaneMask a) { return Operations::any(a.truths_); }
  AIMSTEP_INLINE friend bool all_lanes(LaneMask a) { return Operations::all(a.truths_); }

 private:
  Truths truths_;
};

}  // namespace AIMSTEP_LANE_SET

template <class T, int N>
struct Strict<Lanes<T, N>> : LaneOperations<T, N> {
  static constexpr int count = N;
  using Scalar = T;
  template <class Other>
  using With = Lanes<Other, N>;
  using Mask = LaneMask<T, N>;

  template <class Number>
  AIMSTEP_INLINE static constexpr Lanes<T, N> from_number(Number number) {
    return LaneOperations<T, N>::broadcast(Real<T>(number).raw());
  }

  template <class Other>
  AIMSTEP_INLINE static Lanes<T, N> convert(Lanes<Other, N> a) {
    if constexpr (!fills_register<T, N> && !fills_register<Other, N>) {
      using Half = Strict<HalfLanes<T, N>>;
      return {{Half::convert(a.storage.low), Half::convert(a.storage.high)}};
    } else {
      return convert_register<T>(a);
    }
  }
};

}  // namespace detail

inline namespace AIMSTEP_LANE_SET {

/// N floats or doubles side by side; compute with Real<Lanes<T, N>>. Its layout follows the
/// compiler's flags, so keep it out of stored state and out of interfaces between libraries.
template <class T, int N>
struct Lanes {
  static_assert(N >= 2 && N <= 32 && (N & (N - 1)) == 0, "N is 2, 4, 8, 16 or 32");

  typename detail::LaneOperations<T, N>::Storage storage;
};

}  // namespace AIMSTEP_LANE_SET

}  // namespace aimstep
