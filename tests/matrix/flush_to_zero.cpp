// Linking this file turns flush-to-zero on before main, as game engines and audio drivers do.
#include <cstdint>
#include <cstdio>
#include <cstdlib>

#if defined(__SSE2__)
#include <xmmintrin.h>
#endif

namespace {

__attribute__((constructor)) void flush_subnormals_to_zero() {
#if defined(__SSE2__)
  constexpr unsigned results_and_operands = 0x8040;
  _mm_setcsr(_mm_getcsr() | results_and_operands);
#elif defined(__aarch64__)
  std::uint64_t control = 0;
  __asm__ volatile("mrs %0, fpcr" : "=r"(control));
  __asm__ volatile("msr fpcr, %0" : : "r"(control | (1U << 24U)));
#endif
  const volatile float smallest_normal = 0x1p-126F;
  const volatile float half = smallest_normal / 2;
  if (half != 0) {
    std::fputs("could not turn flush-to-zero on\n", stderr);
    std::abort();
  }
}

}  // namespace
