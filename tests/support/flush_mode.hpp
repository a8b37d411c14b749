#pragma once

#include <cstdint>

#if defined(__SSE2__) || defined(_M_X64)
#include <xmmintrin.h>
#endif

namespace aimstep::test {

/// While it lives, this thread's processor does or does not take subnormals as zero.
class FlushMode {
 public:
  explicit FlushMode(bool flush) { write(flush ? saved_ | flush_bits : saved_ & ~flush_bits); }
  FlushMode(const FlushMode&) = delete;
  FlushMode& operator=(const FlushMode&) = delete;
  ~FlushMode() { write(saved_); }

  static constexpr bool is_available() { return flush_bits != 0; }

 private:
#if defined(__SSE2__) || defined(_M_X64)
  static constexpr std::uint64_t flush_bits = 0x8040;  // results and arguments
  static std::uint64_t read() {
    return _mm_getcsr();
  }
  static void write(std::uint64_t control) {
    _mm_setcsr(static_cast<unsigned>(control));
  }
#elif defined(__aarch64__) && defined(__GNUC__)
  static constexpr std::uint64_t flush_bits = 1 << 24;
  static std::uint64_t read() {
    std::uint64_t control = 0;
    __asm__ volatile("mrs %0, fpcr" : "=r"(control));
    return control;
  }
  static void write(std::uint64_t control) {
    __asm__ volatile("msr fpcr, %0" : : "r"(control) : "memory");
  }
#else
  static constexpr std::uint64_t flush_bits = 0;
  static std::uint64_t read() {
    return 0;
  }
  static void write(std::uint64_t /*control*/) {}
#endif

  std::uint64_t saved_ = read();
};

}  // namespace aimstep::test
