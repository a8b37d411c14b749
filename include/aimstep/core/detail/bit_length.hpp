#pragma once

#include <cstdint>

namespace aimstep::detail {

/// The fewest bits that hold `value`.
constexpr unsigned bit_length(std::uint64_t value) {
#if defined(__GNUC__) || defined(__clang__)
  return value == 0 ? 0 : 64 - static_cast<unsigned>(__builtin_clzll(value));
#else
  unsigned length = 0;
  for (; value != 0; value >>= 1U) ++length;
  return length;
#endif
}

}  // namespace aimstep::detail
