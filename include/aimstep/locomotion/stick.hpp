// Stick response (P): from two axes to a level direction in the world and a magnitude.
#pragma once

#include "aimstep/core/angles.hpp"
#include "aimstep/core/faults.hpp"
#include "aimstep/core/quaternion.hpp"

namespace aimstep {

template <class T = float>
struct StickConfig {
  Real<T> dead_zone = 0.1;
  Real<T> exponent = 0.5;

  template <class F>
  static constexpr void fields(F&& f) {
    f("dead_zone", &StickConfig::dead_zone, {"", Evidence::ours, between(0, 1)});
    f("exponent", &StickConfig::exponent, {"", Evidence::prototype, between(0.1, 4)});
  }
};

template <class T = float>
struct StickInput {
  Vec2<T> axes{};  ///< right and forward
  Real<T> camera_yaw = 0;

  template <class F>
  static constexpr void fields(F&& f) {
    f("axes", &StickInput::axes, {""});
    f("camera_yaw", &StickInput::camera_yaw, {"rad"});
  }
};

template <class T = float>
struct StickOutput {
  Vec3<T> direction{};    ///< level and unit; zero within the dead zone
  Real<T> magnitude = 0;  ///< 0..1
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    f("direction", &StickOutput::direction, {""});
    f("magnitude", &StickOutput::magnitude, {"", Evidence::prototype});
    f("faults", &StickOutput::faults);
  }
};

/// It is not rescaled, so it jumps from 0 at the edge of the dead zone.
template <class T>
Real<T> stick_response(Real<T> magnitude, RealArg<T> dead_zone, RealArg<T> exponent) {
  if (magnitude < dead_zone || magnitude <= negligible_length) return 0;
  return pow(minimum(magnitude, 1), exponent);
}

/// The yaw to steer by for a camera with no roll. It comes from the camera's right, which stays
/// level when its forward is vertical.
template <class T>
Real<T> steering_yaw(const Quat<T>& camera) {
  return yaw_of(cross(Vec3<T>::up(), camera * Vec3<T>::right()));
}

/// It keeps no state, so it is not a `step`.
template <class T>
StickOutput<T> read_stick(const StickConfig<T>& config, StickInput<T> input) {
  StickOutput<T> out;
  out.faults.bad_input = !admit(input);
  if (out.faults.bad_input) return out;

  const Real<T> push = length(input.axes);
  const Real<T> magnitude = stick_response(push, config.dead_zone, config.exponent);
  if (magnitude < smallest_size) return out;
  out.magnitude = magnitude;
  out.direction = move_wish(input.axes / push, input.camera_yaw);
  settle(out);
  return out;
}

}  // namespace aimstep
