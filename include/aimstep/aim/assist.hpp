// Aim assist for a gamepad (O).
#pragma once

#include "aimstep/core/faults.hpp"
#include "aimstep/core/values.hpp"

namespace aimstep {

template <class T = float>
struct AimAssistConfig {
  Real<T> range = 60;

  template <class F>
  static constexpr void fields(F&& f) {
    f("range", &AimAssistConfig::range, {"m", Evidence::ours, between(0, 1000)});
  }
};

template <class T = float>
struct AimAssistState {
  EntityId target = no_entity;

  template <class F>
  static constexpr void fields(F&& f) {
    f("target", &AimAssistState::target);
  }
};

template <class T = float>
struct AimAssistOutput {
  EntityId target = no_entity;
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    f("target", &AimAssistOutput::target);
    f("faults", &AimAssistOutput::faults);
  }
};

}  // namespace aimstep
