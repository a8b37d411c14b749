// Camera collision. That it runs last and writes no history is R; the method is O.
//
// A sphere is swept twice: from the capsule's axis out to the shoulder, then back along the arm.
// A wall beside the character therefore slides the camera inward instead of collapsing the arm.
#pragma once

#include <cstdint>

#include "aimstep/core/angles.hpp"
#include "aimstep/core/blend.hpp"
#include "aimstep/scene/query.hpp"

namespace aimstep {

template <class T = float>
struct CameraCollisionConfig {
  Real<T> probe_radius = 0.15;  ///< grown if need be to cover the near plane
  Real<T> near_plane = 0.05;
  Real<T> aspect = 1.7777778;  ///< width over height
  Real<T> skin = 0.01;         ///< kept short of a contact
  Real<T> hold = 0.2;          ///< before easing out, so a flickering obstacle holds it in
  Real<T> ease_rate = 6;
  std::uint32_t layers = layer::environment;  ///< that stop the camera

  template <class F>
  static constexpr void fields(F&& f) {
    using S = CameraCollisionConfig;
    f("probe_radius", &S::probe_radius, {"m", Evidence::ours, between(0, 1)});
    f("near_plane", &S::near_plane, {"m", Evidence::ours, between(0, 0.5)});
    f("aspect", &S::aspect, {"", Evidence::ours, between(0.25, 6)});
    f("skin", &S::skin, {"m", Evidence::ours, between(0.001, 0.1)});
    f("hold", &S::hold, {"s", Evidence::ours, between(0, 5)});
    f("ease_rate", &S::ease_rate, {"1/s", Evidence::ours, between(0.1, 100)});
    f("layers", &S::layers, AddedIn(2));
  }
};

/// One swept segment, in fractions of its length.
template <class T = float>
struct CameraBoom {
  Real<T> extension = 1;
  Real<T> limit = 1;  ///< the nearest recent obstacle
  Real<T> hold_left = 0;

  template <class F>
  static constexpr void fields(F&& f) {
    f("extension", &CameraBoom::extension);
    f("limit", &CameraBoom::limit);
    f("hold_left", &CameraBoom::hold_left, {"s"});
  }
};

template <class T = float>
struct CameraCollisionState {
  CameraBoom<T> shoulder{};
  CameraBoom<T> arm{};

  template <class F>
  static constexpr void fields(F&& f) {
    f("shoulder", &CameraCollisionState::shoulder);
    f("arm", &CameraCollisionState::arm);
  }
};

template <class T = float>
struct CameraCollisionInput {
  Vec3<T> axis{};      ///< a point on the capsule's axis, and so clear of walls
  Vec3<T> shoulder{};  ///< from there to the anchor
  Vec3<T> arm{};       ///< from the anchor to the free position
  Real<T> fov_deg = 60;
  EntityId self = no_entity;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = CameraCollisionInput;
    f("axis", &S::axis, world_position);
    f("shoulder", &S::shoulder, {"m"});
    f("arm", &S::arm, {"m"});
    f("fov_deg", &S::fov_deg, {"deg"});
    f("self", &S::self);
  }
};

template <class T = float>
struct CameraCollisionOutput {
  Vec3<T> free{};  ///< where the camera would be in an empty world
  Vec3<T> corrected{};
  Real<T> radius = 0;  ///< of the swept sphere
  bool blocked = false;
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = CameraCollisionOutput;
    f("free", &S::free, world_position);
    f("corrected", &S::corrected, world_position);
    f("radius", &S::radius, {"m"});
    f("blocked", &S::blocked);
    f("faults", &S::faults);
  }
};

namespace detail {

template <class T>
Real<T> probe_radius(const CameraCollisionConfig<T>& config, Real<T> fov_deg) {
  const Real<T> half_height = tan(radians(clamp(fov_deg, 1, 170)) / 2);
  const Real<T> corner = length(Vec3<T>{half_height * config.aspect, 1, half_height});
  return maximum(config.probe_radius, config.near_plane * corner);
}

/// Pulls in at once; eases out after the hold.
template <class T>
void move_boom(CameraBoom<T>& boom, const CameraCollisionConfig<T>& config, Real<T> allowed,
               Real<T> dt) {
  const Real<T> same_obstacle = 0.02;  // one that recedes this little in a step is followed
  boom.hold_left = maximum(boom.hold_left - dt, 0);
  if (allowed < minimum(boom.limit + same_obstacle, 1) || boom.hold_left <= 0) {
    boom.limit = allowed;
    boom.hold_left = allowed < 1 ? config.hold : Real<T>(0);
  }
  boom.extension = minimum(smooth(boom.extension, boom.limit, config.ease_rate, dt), allowed);
}

/// Moves `out.corrected` along `reach` as far as the scene and the boom allow.
template <class T, class Scene>
void extend_boom(CameraBoom<T>& boom, const CameraCollisionConfig<T>& config, const Vec3<T>& reach,
                 EntityId self, Real<T> dt, Scene& scene, CameraCollisionOutput<T>& out) {
  const SceneHit<T> hit = checked_sweep(
      scene, Sweep<T>{out.corrected, out.corrected + reach, {config.layers, self}, out.radius},
      out.faults);
  const Real<T> margin = config.skin / maximum(length(reach), config.skin);
  move_boom(boom, config, hit.hit ? maximum(hit.fraction - margin, 0) : Real<T>(1), dt);
  out.blocked |= hit.hit;
  out.corrected +=
      hit.started_inside ? hit.normal * (hit.depth + config.skin) : reach * boom.extension;
}

}  // namespace detail

template <class T, class Scene>
CameraCollisionOutput<T> step(CameraCollisionState<T>& state,
                              const CameraCollisionConfig<T>& config, CameraCollisionInput<T> input,
                              RealArg<T> dt, Scene& scene) {
  CameraCollisionOutput<T> out;
  out.faults.bad_input = !admit(input, dt);
  if (out.faults.bad_input) return out;

  out.free = input.axis + input.shoulder + input.arm;
  out.corrected = input.axis;
  out.radius = detail::probe_radius(config, input.fov_deg);
  CameraCollisionState<T> next = state;
  detail::extend_boom(next.shoulder, config, input.shoulder, input.self, dt, scene, out);
  detail::extend_boom(next.arm, config, input.arm, input.self, dt, scene, out);
  if (dt > 0) state = next;
  settle(out);
  return out;
}

}  // namespace aimstep
