#pragma once

#include "aimstep/core/faults.hpp"

namespace aimstep {

template <class T = float>
struct LyingConfig {
  Real<T> turn = 0;

  template <class F>
  static constexpr void fields(F&& f) {
    f("turn", &LyingConfig::turn, {"rad"});
  }
};

template <class T = float>
struct LyingState {
  Real<T> turn = 0;

  template <class F>
  static constexpr void fields(F&& f) {
    f("turn", &LyingState::turn, {"rad"});
  }
};

template <class T = float>
struct LyingOutput {
  Real<T> turn = 0;

  template <class F>
  static constexpr void fields(F&& f) {
    f("turn", &LyingOutput::turn, {"rad"});
  }
};

}  // namespace aimstep
