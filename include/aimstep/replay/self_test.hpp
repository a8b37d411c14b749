// Checks that this build, with its compiler, flags and processor, computes aimstep's bits.
#pragma once

#include <cstddef>
#include <type_traits>

#include "aimstep/replay/detail/probe_hashes.hpp"
#include "aimstep/replay/detail/probes.hpp"

namespace aimstep {

struct SelfTestResult {
  int checks = 0;              ///< that passed
  const char* mechanic = "";   ///< the first that differs; empty if none does
  const char* precision = "";  ///< in which it does: "float" or "double"

  /// True if every bit agrees.
  operator bool() const { return *mechanic == '\0'; }
};

/// Steps every mechanic in both types (name one twice to skip the other) against known hashes. It
/// takes up to 0.5 MB of stack, and builds a small level on the heap. Call it on a thread that
/// simulates: the floating-point mode is per thread. Only a source file that calls it pays for
/// compiling it.
template <class First = float, class Second = double>
SelfTestResult self_test() {
  SelfTestResult result;
  const auto test = [&](auto scalar) {
    using Probes = detail::Probes<decltype(scalar)>;
    constexpr bool is_float = std::is_same_v<decltype(scalar), float>;
    constexpr auto probes = Probes::all();
    static_assert(probes.size() == detail::probe_hashes.size());
    for (std::size_t i = 0; i < probes.size() && result; ++i) {
      if (Probes::hash_of(probes[i].second) == detail::probe_hashes[i][is_float ? 0 : 1]) {
        ++result.checks;
      } else {
        result = {result.checks, probes[i].first, is_float ? "float" : "double"};
      }
    }
  };
  test(First{});
  if constexpr (!std::is_same_v<First, Second>) test(Second{});
  return result;
}

}  // namespace aimstep
