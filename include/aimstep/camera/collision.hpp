// Camera collision. That it runs last and writes no history is R; the method is O.
//
// A sphere is swept twice: from the capsule's axis out to the shoulder, then back along the arm.
// A wall beside the character therefore slides the camera inward instead of collapsing the arm.
// That gives the place where the camera should be; detail/chase.hpp takes it there.
#pragma once

#include <cstdint>

#include "aimstep/camera/calm.hpp"
#include "aimstep/camera/detail/chase.hpp"
#include "aimstep/camera/detail/feelers.hpp"
#include "aimstep/camera/framing.hpp"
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
  CameraCalmConfig<T> calm{};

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
    f("calm", &S::calm, AddedIn(2));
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
  CameraCalmState<T> calm{};

  template <class F>
  static constexpr void fields(F&& f) {
    f("shoulder", &CameraCollisionState::shoulder);
    f("arm", &CameraCollisionState::arm);
    f("calm", &CameraCollisionState::calm, unhashed(AddedIn(2)));
  }
};

template <class T = float>
struct CameraCollisionInput {
  Vec3<T> axis{};      ///< a point on the capsule's axis, and so clear of walls
  Vec3<T> shoulder{};  ///< from there to the anchor
  Vec3<T> arm{};       ///< from the anchor to the free position
  Real<T> fov_deg = 60;
  EntityId self = no_entity;
  Vec3<T> velocity{};     ///< over the ground, for the feelers
  Real<T> turn_rate = 0;  ///< of the yaw, likewise
  CameraSubject<T> subject{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = CameraCollisionInput;
    f("axis", &S::axis, world_position);
    f("shoulder", &S::shoulder, {"m"});
    f("arm", &S::arm, {"m"});
    f("fov_deg", &S::fov_deg, {"deg"});
    f("self", &S::self);
    f("velocity", &S::velocity, AddedIn(2, {"m/s"}));
    f("turn_rate", &S::turn_rate, AddedIn(2, {"rad/s"}));
    f("subject", &S::subject, AddedIn(2));
  }
};

template <class T = float>
struct CameraCollisionOutput {
  Vec3<T> free{};  ///< where the camera would be in an empty world
  Vec3<T> corrected{};
  Real<T> radius = 0;  ///< of the swept sphere
  bool blocked = false;
  Faults faults{};
  Vec3<T> anchor{};  ///< the shoulder, after collision
  Real<T> fade = 0;  ///< of the subject: 0 is opaque and 1 is gone
  bool cut = false;  ///< `corrected` does not follow on from the last step's

  template <class F>
  static constexpr void fields(F&& f) {
    using S = CameraCollisionOutput;
    f("free", &S::free, world_position);
    f("corrected", &S::corrected, world_position);
    f("radius", &S::radius, {"m"});
    f("blocked", &S::blocked);
    f("faults", &S::faults);
    f("anchor", &S::anchor, unhashed(AddedIn(2, world_position)));
    f("fade", &S::fade, unhashed(AddedIn(2)));
    f("cut", &S::cut, unhashed(AddedIn(2)));
  }
};

namespace detail {

template <class T>
struct CameraLens {
  CameraLens(const CameraCollisionConfig<T>& config, Real<T> fov_deg) {
    constexpr double play = 0.0008;  // metres
    half_picture.y = tan(radians(clamp(fov_deg, 1, 170)) / 2);
    half_picture.x = half_picture.y * config.aspect;
    corner = config.near_plane * length(Vec3<T>{half_picture.x, 1, half_picture.y});
    probe_radius = maximum(config.probe_radius, corner);
    least_radius = maximum(probe_radius - play, corner);
  }

  Vec2<T> half_picture;  ///< at a depth of 1
  Real<T> corner;        ///< from the camera to that of the near plane
  Real<T> probe_radius;  ///< kept clear where the camera rests
  Real<T> least_radius;  ///< on its way there; less, so that it can run along a wall
};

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

/// Moves `out.corrected` along `reach` as far as its sweep's `hit` and the boom allow.
template <class T>
void extend_boom(CameraBoom<T>& boom, const CameraCollisionConfig<T>& config, const Vec3<T>& reach,
                 const SceneHit<T>& hit, Real<T> dt, CameraCollisionOutput<T>& out) {
  move_boom(boom, config, clear_fraction(hit, length(reach), config.skin), dt);
  out.blocked |= hit.hit;
  out.corrected +=
      hit.started_inside ? hit.normal * (hit.depth + config.skin) : reach * boom.extension;
}

/// Starts the booms easing in before something cuts across the arm. True if something will.
template <class T, class Scene>
bool heed_feelers(CameraCollisionState<T>& state, const CameraCollisionConfig<T>& config,
                  const CameraCollisionInput<T>& input, Real<T> radius,
                  const CameraProbe<T, Scene>& probe) {
  constexpr double widest_turn = 0.4;  // radians: a fast turn seldom lasts
  const Real<T> time = config.calm.look_ahead;
  const Vec3<T> travel = flat(input.velocity) * time;
  const Real<T> turn = clamp(input.turn_rate * time, -widest_turn, widest_turn);
  const bool changing = length(travel) > 0.01 || abs(turn) > 0.01 || state.shoulder.limit < 1;
  if (!state.calm.started || time <= 0 || !changing) return false;

  const Quat<T> turned = yaw_rotation(turn);
  BoomAhead<T> ahead{input.axis, travel, turned * input.shoulder, turned * input.arm};
  ahead.camera = state.calm.position;
  ahead.radius = radius;
  ahead.skin = config.skin;
  const Foresight<T> seen = feel_ahead(ahead, probe);
  const auto heed = [&](CameraBoom<T>& boom, Real<T> limit) {
    if (limit >= 1) return;
    boom.limit = minimum(boom.limit, limit);
    boom.hold_left = time + config.hold;
  };
  heed(state.shoulder, seen.shoulder);
  heed(state.arm, seen.arm);
  return seen.shoulder < 1 || seen.arm < 1;
}

/// If a wall has pushed the body out of the picture, moves the goal along that wall.
template <class T, class Scene>
void reframe(ChaseGoal<T>& to, CameraCalmState<T>& state, const CameraCollisionConfig<T>& config,
             const CameraCollisionInput<T>& input, const CameraLens<T>& lens,
             const SceneHit<T>& wall, Real<T> dt, CameraProbe<T, Scene>& probe) {
  if (!wall.hit && same_bits(state.reframing, {})) return;
  const Framing<T> framing(input.subject, lens.half_picture);
  const Vec3<T> place = to.goal - to.axis;
  Vec3<T> wanted;
  if (wall.hit && !to.doubtful && config.calm.reframe > 0 && framing.fade(to.free - to.axis) < 1) {
    const Vec3<T> slide = project_on_plane(to.anchor + input.arm - to.goal, wall.normal);
    wanted = framing.reframing(place, clamp_length(slide, config.calm.reframe), wall.normal);
  }
  const Real<T> rate = config.ease_rate;
  state.reframing = smooth(state.reframing, wanted, {rate, rate, rate}, dt);
  if (length(state.reframing) < 1e-4) {
    state.reframing = {};
    return;
  }
  // A smaller sphere than the arm's, which would graze the wall that it runs along.
  const Vec3<T> reach = to.goal + state.reframing - to.anchor;
  const SceneHit<T> hit =
      probe.sweep(to.anchor, to.anchor + reach, (lens.probe_radius + lens.least_radius) / 2);
  const Vec3<T> moved = to.anchor + reach * clear_fraction(hit, length(reach), config.skin);
  if (!hit.hit || framing.fade(moved - to.axis) < framing.fade(place)) to.goal = moved;
  to.eases = true;
}

/// Fills in `out.fade`, for a camera at `out.corrected`.
template <class T>
void fade_subject(CameraCalmState<T>& state, const CameraCalmConfig<T>& config,
                  const CameraCollisionInput<T>& input, const CameraLens<T>& lens, Real<T> dt,
                  CameraCollisionOutput<T>& out) {
  const Real<T> fade =
      Framing<T>(input.subject, lens.half_picture).fade(out.corrected - input.axis);
  state.fade = out.cut ? fade : approach(state.fade, fade, config.fade_rate, dt);
  out.fade = state.fade;
}

/// Where calm is off. The memory then holds only the fade.
template <class T>
void forget_way(CameraCalmState<T>& state) {
  const Real<T> fade = state.fade;
  state = {};
  state.fade = fade;
}

template <class T, class Scene>
void collide_camera(CameraCollisionState<T>& state, const CameraCollisionConfig<T>& config,
                    const CameraCollisionInput<T>& input, Real<T> dt, Scene& scene,
                    CameraCollisionOutput<T>& out) {
  const bool calm = config.calm.enabled && can_ask(scene, 2);
  const CameraLens<T> lens(config, input.fov_deg);
  CameraProbe<T, Scene> probe{
      scene, {config.layers, input.self}, calm ? config.calm.thin : Real<T>(0), out.faults};
  out.free = input.axis + input.shoulder + input.arm;
  out.corrected = input.axis;
  out.radius = lens.probe_radius;
  const bool foreseen = calm && heed_feelers(state, config, input, out.radius, probe);

  const Real<T> width = length(input.shoulder) * state.shoulder.extension;
  const SceneHit<T> beside =
      probe.sweep_past_thin(out.corrected, input.shoulder, out.radius, width, 0);
  extend_boom(state.shoulder, config, input.shoulder, beside, dt, out);
  out.anchor = out.corrected;

  // A pole is passed only while the camera is beyond it, and will still be after this step.
  const CameraBoom<T>& arm = state.arm;
  const Real<T> eased = smooth(arm.extension, arm.limit, config.ease_rate, dt);
  Real<T> held = length(input.arm) * minimum(arm.extension, eased);
  if (state.calm.adrift) held = minimum(held, state.calm.arm);
  const SceneHit<T> behind = probe.sweep_past_thin(out.anchor, input.arm, out.radius, held, held);
  extend_boom(state.arm, config, input.arm, behind, dt, out);

  if (calm) {
    ChaseGoal<T> to{input.axis, out.anchor, out.corrected, out.free, lens.least_radius};
    to.doubtful = beside.started_inside || behind.started_inside;
    to.eases = foreseen || probe.met_thin;
    reframe(to, state.calm, config, input, lens, behind, dt, probe);
    out.cut = Chase<T, Scene>(state.calm, config.calm, to, probe).run(dt);
    out.corrected = state.calm.position;
    out.blocked |= state.calm.adrift;
  } else {
    forget_way(state.calm);
  }
  fade_subject(state.calm, config.calm, input, lens, dt, out);
}

}  // namespace detail

template <class T, class Scene>
CameraCollisionOutput<T> step(CameraCollisionState<T>& state,
                              const CameraCollisionConfig<T>& config, CameraCollisionInput<T> input,
                              RealArg<T> dt, Scene& scene) {
  CameraCollisionOutput<T> out;
  out.faults.bad_input = !admit(input, dt);
  if (out.faults.bad_input) return out;

  if (dt > 0) {
    detail::collide_camera(state, config, input, dt, scene, out);
  } else {
    CameraCollisionState<T> scratch = state;
    detail::collide_camera(scratch, config, input, dt, scene, out);
  }
  settle(out);
  return out;
}

}  // namespace aimstep
