// Linking this file turns flush-to-zero on before main, as game engines and audio drivers do.
#include <cstdio>
#include <cstdlib>

#include "support/flush_mode.hpp"

namespace {

__attribute__((constructor)) void flush_subnormals_to_zero() {
  static const aimstep::test::FlushMode until_exit(true);
  const volatile float smallest_normal = 0x1p-126F;
  const volatile float half = smallest_normal / 2;
  if (half != 0) {
    std::fputs("could not turn flush-to-zero on\n", stderr);
    std::abort();
  }
}

}  // namespace
