#pragma once

#include "aimstep/core/detail/pin.hpp"

namespace aimstep::detail {

/// Starts to bring the bytes from `first` up to `end` into the cache. It changes no result, so g++
/// drops a call to any function that does nothing else: inline those too.
AIMSTEP_INLINE void prefetch([[maybe_unused]] const void* first, [[maybe_unused]] const void* end) {
#if defined(__GNUC__) || defined(__clang__)
  constexpr int line = 64;
  const auto* last = static_cast<const char*>(end);
  for (auto left = last - static_cast<const char*>(first); left > 0; left -= line)
    __builtin_prefetch(last - left);
#endif
}

}  // namespace aimstep::detail
