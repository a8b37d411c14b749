// Lanes in one SSE2, AVX2 or NEON register. Each floating-point operation is a named instruction.
#pragma once

#include <cstdint>
#include <utility>

#include "aimstep/core/detail/lane_types.hpp"

#if AIMSTEP_LANE_BYTES > 0

// `a = a op b` on registers of floats or of doubles.
#if defined(AIMSTEP_ASM_X86)
#define AIMSTEP_PACKED(x86, arm, a, b)                             \
  if constexpr (One::is_single) {                                  \
    AIMSTEP_X86_BINARY(x86 "ps", a, AIMSTEP_X86_PACKED_SOURCE, b); \
  } else {                                                         \
    AIMSTEP_X86_BINARY(x86 "pd", a, AIMSTEP_X86_PACKED_SOURCE, b); \
  }
#else
#define AIMSTEP_PACKED(x86, arm, a, b)                              \
  if constexpr (One::is_single) {                                   \
    __asm__(arm " %0.4s, %1.4s, %2.4s" : "=w"(a) : "w"(a), "w"(b)); \
  } else {                                                          \
    __asm__(arm " %0.2d, %1.2d, %2.2d" : "=w"(a) : "w"(a), "w"(b)); \
  }
#endif

// The right operand goes as integers, or g++ 12 builds a constant of doubles anew at each use.
#define AIMSTEP_ARITHMETIC(name, x86, arm)                  \
  AIMSTEP_INLINE static L name(L a, L b) {                  \
    Storage left = a.storage;                               \
    const auto right = __builtin_bit_cast(Bits, b.storage); \
    AIMSTEP_PACKED(x86, arm, left, right)                   \
    return {left};                                          \
  }

// SSE2 has only "less than" and NEON only "greater than", so x86 takes the operands in reverse.
#define AIMSTEP_COMPARISON(name, x86, arm)                          \
  AIMSTEP_INLINE static M name(L a, L b) {                          \
    auto left = __builtin_bit_cast(Bits, (is_x86 ? b : a).storage); \
    const Storage right = (is_x86 ? a : b).storage;                 \
    AIMSTEP_PACKED(x86, arm, left, right)                           \
    return M(left);                                                 \
  }

namespace aimstep::detail {
inline namespace AIMSTEP_LANE_SET {

template <class Element, int N>
struct VectorOf {
  using Type [[gnu::vector_size(N * sizeof(Element))]] = Element;
};

template <class T, int N>
struct LaneOperations<T, N, true> {
  using L = Lanes<T, N>;
  using M = LaneMask<T, N>;
  using One = Strict<T>;
  using Storage = typename VectorOf<T, N>::Type;
  using Bits = typename VectorOf<typename One::Bits, N>::Type;
  using Truths = Bits;  // all ones or all zeros in each lane

#if defined(AIMSTEP_ASM_X86)
  static constexpr bool is_x86 = true;
#else
  static constexpr bool is_x86 = false;
#endif

  template <int... Lane>
  AIMSTEP_INLINE static constexpr L repeat(T a, std::integer_sequence<int, Lane...> /*lanes*/) {
    return {Storage{(static_cast<void>(Lane), a)...}};
  }
  AIMSTEP_INLINE static constexpr L broadcast(T a) {
    return repeat(a, std::make_integer_sequence<int, N>{});
  }
  AIMSTEP_INLINE static L load(const Real<T>* source) {
    Storage loaded;
    __builtin_memcpy(&loaded, source, sizeof loaded);
    return {loaded};
  }
  AIMSTEP_INLINE static void store(Real<T>* target, L a) {
    const Storage stored = a.storage;
    __builtin_memcpy(static_cast<void*>(target), &stored, sizeof stored);
  }
  AIMSTEP_INLINE static Bits to_bits(L a) {
    return pin(__builtin_bit_cast(Bits, a.storage));
  }
  AIMSTEP_INLINE static L from_bits(Bits bits) {
    return {__builtin_bit_cast(Storage, pin(bits))};
  }

  AIMSTEP_ARITHMETIC(add, "add", "fadd")
  AIMSTEP_ARITHMETIC(subtract, "sub", "fsub")
  AIMSTEP_ARITHMETIC(multiply, "mul", "fmul")
  AIMSTEP_ARITHMETIC(divide, "div", "fdiv")
  AIMSTEP_COMPARISON(above, "cmplt", "fcmgt")
  AIMSTEP_COMPARISON(at_least, "cmple", "fcmge")
  AIMSTEP_COMPARISON(equal, "cmpeq", "fcmeq")

#if defined(AIMSTEP_ASM_X86)
  AIMSTEP_ARITHMETIC(lesser, "min", "")
  AIMSTEP_ARITHMETIC(greater, "max", "")

  AIMSTEP_INLINE static L square_root(L a) {
    Storage root = a.storage;
    if constexpr (One::is_single) {
      __asm__(AIMSTEP_X86_VEX "sqrtps %0, %0" : "+x"(root));
    } else {
      __asm__(AIMSTEP_X86_VEX "sqrtpd %0, %0" : "+x"(root));
    }
    return {root};
  }

  AIMSTEP_INLINE static std::uint32_t gather(Truths a) {
    std::uint32_t bits = 0;
    if constexpr (One::is_single) {
      __asm__(AIMSTEP_X86_VEX "movmskps {%1, %0|%0, %1}" : "=r"(bits) : "x"(a));
    } else {
      __asm__(AIMSTEP_X86_VEX "movmskpd {%1, %0|%0, %1}" : "=r"(bits) : "x"(a));
    }
    return bits;
  }
#else
  // NEON's own minimum and maximum treat NaN and -0 differently from the scalar's.
  AIMSTEP_INLINE static L lesser(L a, L b) {
    return choose(above(b, a), a, b);
  }
  AIMSTEP_INLINE static L greater(L a, L b) {
    return choose(above(a, b), a, b);
  }

  AIMSTEP_INLINE static L square_root(L a) {
    Storage root = a.storage;
    if constexpr (One::is_single) {
      __asm__("fsqrt %0.4s, %0.4s" : "+w"(root));
    } else {
      __asm__("fsqrt %0.2d, %0.2d" : "+w"(root));
    }
    return {root};
  }

  AIMSTEP_INLINE static std::uint32_t gather(Truths a) {
    std::uint32_t bits = 0;
    for (int lane = 0; lane < N; ++lane) bits |= static_cast<std::uint32_t>(a[lane]) & (1U << lane);
    return bits;
  }
#endif

  AIMSTEP_INLINE static L negate(L a) {
    return from_bits(to_bits(a) ^ One::sign_bit);
  }
  AIMSTEP_INLINE static L magnitude(L a) {
    return from_bits(to_bits(a) & ~One::sign_bit);
  }
  AIMSTEP_INLINE static L copy_sign(L size, L sign) {
    return from_bits((to_bits(size) & ~One::sign_bit) | (to_bits(sign) & One::sign_bit));
  }
  AIMSTEP_INLINE static M finite(L a) {
    return above(from_bits(Bits{} | One::exponent_bits), magnitude(a));
  }

  AIMSTEP_INLINE static L choose(M condition, L a, L b) {
    const Truths truths = condition.raw();
#if defined(AIMSTEP_ASM_X86) && defined(__AVX__)
    Storage chosen = b.storage;
    const Storage other = a.storage;
    __asm__("vblendvps {%3, %2, %1, %0|%0, %1, %2, %3}"
            : "=x"(chosen)
            : "x"(chosen), "x"(other), "x"(truths));
    return {chosen};
#else
    return from_bits((truths & to_bits(a)) | (~truths & to_bits(b)));
#endif
  }

  AIMSTEP_INLINE static bool any(Truths a) {
    return gather(a) != 0;
  }
  AIMSTEP_INLINE static bool all(Truths a) {
    return gather(a) == (1U << N) - 1;
  }
  AIMSTEP_INLINE static Truths uniform(bool truth) {
    return truth ? ~Truths{} : Truths{};
  }
  AIMSTEP_INLINE static Truths both(Truths a, Truths b) {
    return a & b;
  }
  AIMSTEP_INLINE static Truths either(Truths a, Truths b) {
    return a | b;
  }
  AIMSTEP_INLINE static Truths opposite(Truths a) {
    return ~a;
  }
};

/// Changes precision where either side is one register.
template <class To, class From, int N>
AIMSTEP_INLINE Lanes<To, N> convert_register(Lanes<From, N> a) {
  using Source = typename VectorOf<From, N>::Type;
  using Target = typename VectorOf<To, N>::Type;
  const Target result = __builtin_convertvector(__builtin_bit_cast(Source, a), Target);
  return __builtin_bit_cast(Lanes<To, N>, result);
}

}  // namespace AIMSTEP_LANE_SET
}  // namespace aimstep::detail

#undef AIMSTEP_ARITHMETIC
#undef AIMSTEP_COMPARISON
#undef AIMSTEP_PACKED

#endif
