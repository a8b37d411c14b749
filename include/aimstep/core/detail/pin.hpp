// Chooses how this build hides a value from the optimiser: in inline assembly or, in the fallback
// for compilers that have none, behind a volatile.
#pragma once

#include <cstdint>
#include <type_traits>

// ARM64EC is ARM code that also defines the macros of x86-64.
#if (defined(__x86_64__) || defined(__i386__)) && !defined(__arm64ec__)
#define AIMSTEP_X86
#endif

#if (defined(AIMSTEP_X86) && !defined(__SSE2_MATH__)) || (defined(_M_IX86_FP) && _M_IX86_FP < 2)
#error "aimstep cannot be deterministic on the x87 unit: build with -msse2 -mfpmath=sse"
#endif

// AIMSTEP_FLATTEN inlines all that a function calls. The optimiser overrates the size of the strict
// operations, and otherwise passes every vector through memory.
#if defined(__GNUC__) || defined(__clang__)
// Only for the project's own tests: it is unsafe in a program whose files differ in flags.
#if defined(AIMSTEP_NO_INLINE_UNOPTIMISED) && !defined(__OPTIMIZE__)
#define AIMSTEP_INLINE inline
#else
#define AIMSTEP_INLINE inline __attribute__((always_inline))
#endif
#define AIMSTEP_FLATTEN __attribute__((flatten))
#define AIMSTEP_NOINLINE __attribute__((noinline))
#else
#define AIMSTEP_INLINE __forceinline
#define AIMSTEP_FLATTEN
#define AIMSTEP_NOINLINE __declspec(noinline)
#if !defined(AIMSTEP_NO_ASM)
#define AIMSTEP_NO_ASM
#endif
#endif

// The fallback does without its volatiles only where plain operators are known to be exact.
#if defined(AIMSTEP_VOLATILE_FALLBACK)
#elif defined(_M_FP_FAST) || defined(_M_FP_CONTRACT) || defined(__FAST_MATH__) || \
    (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) ||                    \
    (defined(__GCC_IEC_559) && __GCC_IEC_559 == 0)
#define AIMSTEP_VOLATILE_FALLBACK 1
#elif defined(__GNUC__) || defined(__clang__)
// No macro reveals contraction, so assume it wherever the processor may be able to fuse.
#if defined(AIMSTEP_X86) && !defined(__FMA__) && !defined(__FMA4__) && !defined(__AVX512F__)
#define AIMSTEP_VOLATILE_FALLBACK 0
#else
#define AIMSTEP_VOLATILE_FALLBACK 1
#endif
#elif defined(_MSC_VER) && _MSC_VER >= 1930 && (defined(_M_FP_PRECISE) || defined(_M_FP_STRICT))
#define AIMSTEP_VOLATILE_FALLBACK 0  // before Visual Studio 2022, /fp:precise also contracts
#else
#define AIMSTEP_VOLATILE_FALLBACK 1
#endif

#if defined(AIMSTEP_NO_ASM) && AIMSTEP_VOLATILE_FALLBACK
#define AIMSTEP_PIN_VOLATILE
#elif defined(AIMSTEP_NO_ASM)
#define AIMSTEP_PIN_NONE
#elif defined(AIMSTEP_X86)
#define AIMSTEP_ASM_X86
#define AIMSTEP_FLOAT_REGISTER "+x"
#elif defined(__aarch64__) || defined(__arm64ec__)
#define AIMSTEP_ASM_ARM64
#define AIMSTEP_FLOAT_REGISTER "+w"
#elif defined(__s390x__) || (defined(__riscv_flen) && __riscv_flen >= 64)
#define AIMSTEP_FLOAT_REGISTER "+f"
#elif defined(__wasm__)
#define AIMSTEP_FLOAT_REGISTER "+r"
#else
#define AIMSTEP_FLOAT_REGISTER "+m"
#endif

#undef AIMSTEP_X86

namespace aimstep::detail {

template <class Bits>
inline const volatile Bits unknown_zero = 0;

/// Flips none of the bits, which the compiler cannot know. It is quicker than a volatile copy,
/// whose load waits for its store.
template <class V>
AIMSTEP_INLINE V behind_volatile(V value) {
  using Bits = std::conditional_t<sizeof(V) == 8, std::uint64_t, std::uint32_t>;
  if constexpr (std::is_same_v<V, bool>) {
    return value != (unknown_zero<Bits> != 0);
  } else {
    const Bits bits = __builtin_bit_cast(Bits, value) ^ unknown_zero<Bits>;
    return __builtin_bit_cast(V, bits);
  }
}

/// Returns its argument, of which the optimiser then knows nothing.
template <class V>
AIMSTEP_INLINE V pin(V value) {
#if defined(AIMSTEP_PIN_VOLATILE)
  value = behind_volatile(value);
#elif !defined(AIMSTEP_PIN_NONE)
  if constexpr (std::is_integral_v<V>) {
    __asm__("" : "+r"(value));
  } else {
    __asm__("" : AIMSTEP_FLOAT_REGISTER(value));
  }
#endif
  return value;
}

/// Pins two values, and hides whether they are the same: fast-math takes `x - x` for zero.
template <class V>
AIMSTEP_INLINE void pin_apart(V& a, V& b) {
#if defined(AIMSTEP_NO_ASM)
  a = pin(a);
  b = pin(b);
#else
  __asm__("" : AIMSTEP_FLOAT_REGISTER(a), AIMSTEP_FLOAT_REGISTER(b));
#endif
}

/// Pins what may be an absolute value, under clang even in the plain fallback. Clang 19 concludes
/// from `fabs(x) > 0` that x is positive, and drops a later `fabs`.
template <class V>
AIMSTEP_INLINE V pin_magnitude(V value) {
#if defined(AIMSTEP_PIN_NONE) && defined(__clang__)
  return behind_volatile(value);
#else
  return pin(value);
#endif
}

}  // namespace aimstep::detail
