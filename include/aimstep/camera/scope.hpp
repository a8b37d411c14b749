// A scope (O): the view moves to the eye, and narrows.
#pragma once

#include "aimstep/camera/collision.hpp"
#include "aimstep/core/curves.hpp"
#include "aimstep/core/quaternion.hpp"

namespace aimstep {

template <class T = float>
struct ScopeConfig {
  bool enabled = false;
  bool on_aim = false;  ///< aiming raises it, with no button of its own
  Real<T> magnification = 2;
  Real<T> time = 0.15;        ///< to raise or lower it
  Vec3<T> eye{0.03, 0.1, 0};  ///< from the head, in the view's frame

  template <class F>
  static constexpr void fields(F&& f) {
    using S = ScopeConfig;
    f("enabled", &S::enabled);
    f("on_aim", &S::on_aim);
    f("magnification", &S::magnification, {"", Evidence::ours, between(1, 40)});
    f("time", &S::time, {"s", Evidence::ours, between(0.001, 10)});
    f("eye", &S::eye, {"m", Evidence::ours, between(-1, 1)});
  }
};

template <class T = float>
struct ScopeState {
  Real<T> progress = 0;
  Real<T> magnification = 1;  ///< of the scope last raised, which a swap may have taken away

  template <class F>
  static constexpr void fields(F&& f) {
    f("progress", &ScopeState::progress, {"", Evidence::ours, between(0, 1)});
    f("magnification", &ScopeState::magnification, {"", Evidence::ours, between(1, 40)});
  }
};

struct ScopeInput {
  bool ready = false;  ///< the weapon is up, and free to be looked along
  bool button = false;

  template <class F>
  static constexpr void fields(F&& f) {
    f("ready", &ScopeInput::ready);
    f("button", &ScopeInput::button);
  }
};

template <class T = float>
struct ScopeOutput {
  Real<T> weight = 0;         ///< how far the view is the scope's: the opacity of its overlay
  Real<T> magnification = 1;  ///< now; divide the mouse's sensitivity by it
  bool scoped = false;        ///< at least half way
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    f("weight", &ScopeOutput::weight, {""});
    f("magnification", &ScopeOutput::magnification, {""});
    f("scoped", &ScopeOutput::scoped);
    f("faults", &ScopeOutput::faults);
  }
};

template <class T>
ScopeOutput<T> step(ScopeState<T>& state, const ScopeConfig<T>& config, ScopeInput input,
                    RealArg<T> dt) {
  ScopeOutput<T> out;
  out.faults.bad_input = !admit(input, dt);
  if (out.faults.bad_input) return out;

  const bool raised = config.enabled && input.ready && (input.button || config.on_aim);
  if (dt > 0) {
    if (raised) state.magnification = config.magnification;
    state.progress = approach(state.progress, raised ? 1 : 0, 1 / config.time, dt);
    if (state.progress < rest_threshold) state = {};
  }
  out.weight = smoothstep(state.progress);
  out.magnification = lerp(Real<T>(1), state.magnification, out.weight);
  out.scoped = state.progress >= 0.5;
  settle(out);
  return out;
}

/// The field of view in which things look `magnification` times as large.
template <class T>
Real<T> magnified_fov_deg(Real<T> fov_deg, RealArg<T> magnification) {
  return degrees(2 * atan2(tan(radians(fov_deg) / 2), Real<T>(magnification)));
}

/// The view that a scope takes over.
template <class T = float>
struct ScopeViewInput {
  Vec3<T> camera{};
  Quat<T> rotation{};
  Real<T> fov_deg = 60;
  Vec3<T> head{};
  Vec3<T> axis{};  ///< a point on the capsule's axis, and so clear of walls
  EntityId self = no_entity;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = ScopeViewInput;
    f("camera", &S::camera, world_position);
    f("rotation", &S::rotation);
    f("fov_deg", &S::fov_deg, {"deg"});
    f("head", &S::head, world_position);
    f("axis", &S::axis, world_position);
    f("self", &S::self);
  }
};

template <class T = float>
struct ScopeView {
  Vec3<T> position{};
  Real<T> fov_deg = 0;
  bool blocked = false;
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    f("position", &ScopeView::position, world_position);
    f("fov_deg", &ScopeView::fov_deg, {"deg"});
    f("blocked", &ScopeView::blocked);
    f("faults", &ScopeView::faults);
  }
};

/// The camera's sphere is swept from the axis to the eye, and from there back toward the camera for
/// as far as the scope is still to come. A lowered scope asks the scene nothing.
template <class T, class Scene>
ScopeView<T> view_through_scope(const ScopeOutput<T>& scope, const ScopeConfig<T>& config,
                                const CameraCollisionConfig<T>& collision, ScopeViewInput<T> input,
                                Scene& scene) {
  if (!admit(input)) return rejected<ScopeView<T>>();
  ScopeView<T> out{input.camera, input.fov_deg};
  if (scope.weight <= 0) return out;

  out.fov_deg = magnified_fov_deg(input.fov_deg, scope.magnification);
  out.position = input.axis;
  const detail::CameraLens<T> lens(collision, out.fov_deg);
  detail::CameraProbe<T, Scene> probe{scene, {collision.layers, input.self}, 0, out.faults};
  const auto move_by = [&](const Vec3<T>& reach, Real<T> radius) {
    const SceneHit<T> hit = probe.sweep(out.position, out.position + reach, radius);
    out.blocked |= hit.hit;
    out.position += hit.started_inside
                        ? hit.normal * (hit.depth + collision.skin)
                        : reach * detail::clear_fraction(hit, length(reach), collision.skin);
  };
  move_by(input.head + input.rotation * config.eye - input.axis, lens.probe_radius);
  if (scope.weight < 1) {
    move_by((input.camera - out.position) * (1 - scope.weight), lens.least_radius);
  }
  settle(out);
  return out;
}

}  // namespace aimstep
