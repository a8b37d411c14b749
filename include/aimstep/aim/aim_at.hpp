// Aiming at a point or an entity, for a character that no player steers.
#pragma once

#include "aimstep/core/faults.hpp"
#include "aimstep/core/values.hpp"

namespace aimstep {

template <class T = float>
struct AimAt {
  bool active = false;
  EntityId entity = no_entity;  ///< as the scene locates it
  Vec3<T> point{};              ///< without an entity

  template <class F>
  static constexpr void fields(F&& f) {
    f("active", &AimAt::active);
    f("entity", &AimAt::entity);
    f("point", &AimAt::point, world_position);
  }
};

template <class T = float>
struct AimAtState {
  bool tracking = false;

  template <class F>
  static constexpr void fields(F&& f) {
    f("tracking", &AimAtState::tracking);
  }
};

template <class T = float>
struct AimAtOutput {
  bool found = false;
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    f("found", &AimAtOutput::found);
    f("faults", &AimAtOutput::faults);
  }
};

}  // namespace aimstep
