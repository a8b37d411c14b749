#pragma once

#include "aimstep/core/faults.hpp"

namespace aimstep {

template <class T = float>
struct BodyFitConfig {
  Real<T> turn = 0;

  template <class F>
  static constexpr void fields(F&& f) {
    f("turn", &BodyFitConfig::turn, {"rad"});
  }
};

template <class T = float>
struct BodyFitState {
  Real<T> turn = 0;

  template <class F>
  static constexpr void fields(F&& f) {
    f("turn", &BodyFitState::turn, {"rad"});
  }
};

template <class T = float>
struct BodyFitOutput {
  Real<T> turn = 0;

  template <class F>
  static constexpr void fields(F&& f) {
    f("turn", &BodyFitOutput::turn, {"rad"});
  }
};

}  // namespace aimstep
