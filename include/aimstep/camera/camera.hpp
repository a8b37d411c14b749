// The shoulder camera: choice, transitions, geometry, three histories, then collision.
#pragma once

#include <cstdint>

#include "aimstep/camera/choice.hpp"
#include "aimstep/camera/collision.hpp"
#include "aimstep/camera/head_pivot.hpp"
#include "aimstep/camera/profile.hpp"
#include "aimstep/camera/transition.hpp"
#include "aimstep/core/quaternion.hpp"

namespace aimstep {

template <class T>
using CameraProfiles = BoundedArray<CameraProfile<T>, 32>;

namespace detail {

/// Stand, crouch and prone, Ready and not. Profile 2's distance, FOV multiplier, mix and rates,
/// and the number 43, are R; all else is O.
template <class T>
CameraProfiles<T> default_camera_profiles() {
  const auto relaxed = [](CameraProfile<T> profile, std::int16_t number) {
    profile.number = number;
    profile.distance = {3.6, 3.2, 2.4};
    profile.fov_multiplier = {1.15, 1.15, 1.15};
    profile.mix = 0.5;
    profile.height = 0.2;
    return profile;
  };
  const auto lowered = [](std::int16_t number, Real<T> node_height) {
    CameraProfile<T> profile;
    profile.number = number;
    profile.node_offset.z = node_height;
    return profile;
  };
  const CameraProfile<T> crouch = lowered(100, 1.1);
  const CameraProfile<T> prone = lowered(102, 0.55);
  return {{}, relaxed({}, 43), crouch, relaxed(crouch, 101), prone, relaxed(prone, 103)};
}

}  // namespace detail

template <class T = float>
struct CameraConfig {
  CameraProfiles<T> profiles = detail::default_camera_profiles<T>();
  CameraTable table{{0, Stance::stand, {43}, {2}},
                    {0, Stance::crouch, {101}, {100}},
                    {0, Stance::prone, {103}, {102}}};
  TransitionConfig<T> transitions{};
  Real<T> view_deg = 60;  ///< vertical, before a profile's multiplier
  Vec3<T> root_rates{25, 25, 12};
  Real<T> longest_root_lag = 1;
  Vec3<T> node_rates{12, 12, 12};
  HeadPivotConfig<T> head_pivot{};
  CameraCollisionConfig<T> collision{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = CameraConfig;
    f("profiles", &S::profiles);
    f("table", &S::table);
    f("transitions", &S::transitions);
    f("view_deg", &S::view_deg, {"deg", Evidence::prototype, between(20, 89)});
    f("root_rates", &S::root_rates, {"1/s", Evidence::ours, between(0, 1000)});
    f("longest_root_lag", &S::longest_root_lag, {"m", Evidence::ours, between(0, 20)});
    f("node_rates", &S::node_rates, {"1/s", Evidence::ours, between(0, 1000)});
    f("head_pivot", &S::head_pivot);
    f("collision", &S::collision);
  }

  /// Null if no profile has that number.
  const CameraProfile<T>* find(CameraSelection selection) const {
    for (const CameraProfile<T>& profile : profiles) {
      if (profile.number == selection.profile) return &profile;
    }
    return nullptr;
  }

  Validation broken_rule() const {
    if (profiles.empty()) return ConfigError{"profiles", "must not be empty"};
    for (std::size_t i = 0; i < profiles.size(); ++i) {
      if (find({profiles[i].number}) == &profiles[i]) continue;
      return ConfigError{Text("profiles[") << i << "].number", "repeats an earlier profile's"};
    }
    for (std::size_t i = 0; i < table.size(); ++i) {
      if (find(table[i].relaxed) != nullptr && find(table[i].ready) != nullptr) continue;
      return ConfigError{Text("table[") << i << "]", "names a profile that does not exist"};
    }
    return {};
  }
};

template <class T = float>
struct CameraState {
  bool started = false;  ///< clear it to cut, as after a teleport
  TransitionState<T> transitions{};
  Vec3<T> root{};      ///< as last given
  Vec3<T> root_lag{};  ///< the smoothed root, as an offset, so that it settles far from zero too
  Vec3<T> node{};
  Vec3<T> local{};
  Real<T> head_weight = 0;
  Real<T> head_fov_deg = 0;
  CameraCollisionState<T> collision{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = CameraState;
    f("started", &S::started);
    f("transitions", &S::transitions);
    f("root", &S::root, world_position);
    f("root_lag", &S::root_lag, {"m"});
    f("node", &S::node, {"m"});
    f("local", &S::local, {"m"});
    f("head_weight", &S::head_weight);
    f("head_fov_deg", &S::head_fov_deg, {"deg"});
    f("collision", &S::collision);
  }
};

template <class T = float>
struct CameraInput {
  Vec3<T> root{};              ///< the feet
  Vec3<T> head{0, 0, 1.65};    ///< from the feet, along the world's axes
  Real<T> axis_height = 1.38;  ///< of a point inside the capsule, where collision starts
  Real<T> yaw = 0;
  Real<T> pitch = 0;
  Vec2<T> kick{};  ///< recoil's climb: it turns the view and leaves the position alone
  bool left_shoulder = false;
  bool ready = false;
  Stance stance = Stance::stand;
  bool ordinary_prone = false;  ///< prone with no dive running
  std::uint8_t hold_type = 0;
  CameraRequests requests{};  ///< one that names no known profile is bad input
  EntityId self = no_entity;
  Vec3<T> gun{};          ///< a point of it to keep in view, measured as `head` is; zero for none
  Vec3<T> velocity{};     ///< over the ground, for the feelers
  Real<T> turn_rate = 0;  ///< of the yaw, likewise

  template <class F>
  static constexpr void fields(F&& f) {
    using S = CameraInput;
    f("root", &S::root, world_position);
    f("head", &S::head, {"m"});
    f("axis_height", &S::axis_height, {"m"});
    f("yaw", &S::yaw, {"rad"});
    f("pitch", &S::pitch, {"rad"});
    f("kick", &S::kick, {"rad"});
    f("left_shoulder", &S::left_shoulder);
    f("ready", &S::ready);
    f("stance", &S::stance);
    f("ordinary_prone", &S::ordinary_prone);
    f("hold_type", &S::hold_type);
    f("requests", &S::requests);
    f("self", &S::self);
    f("gun", &S::gun, AddedIn(2, {"m"}));
    f("velocity", &S::velocity, AddedIn(2, {"m/s"}));
    f("turn_rate", &S::turn_rate, AddedIn(2, {"rad/s"}));
  }
};

template <class T = float>
struct CameraOutput {
  Vec3<T> position{};   ///< after collision
  Quat<T> rotation{};   ///< the camera looks along its +Y, with +Z up
  Real<T> fov_deg = 0;  ///< vertical
  Vec3<T> free_position{};
  bool blocked = false;
  CameraChoice choice{};
  CameraPose<T> pose{};  ///< after transitions, before the histories
  Vec3<T> pivot{};
  Real<T> head_weight = 0;  ///< how far the pivot is the head's
  Faults faults{};
  Vec3<T> anchor{};  ///< the shoulder after collision, which the camera keeps in sight
  Real<T> fade = 0;  ///< of the body: 0 is opaque and 1 is gone
  bool cut = false;  ///< `position` does not follow on from the last step's: don't interpolate

  template <class F>
  static constexpr void fields(F&& f) {
    using S = CameraOutput;
    f("position", &S::position, world_position);
    f("rotation", &S::rotation);
    f("fov_deg", &S::fov_deg, {"deg"});
    f("free_position", &S::free_position, world_position);
    f("blocked", &S::blocked);
    f("choice", &S::choice);
    f("pose", &S::pose);
    f("pivot", &S::pivot, world_position);
    f("head_weight", &S::head_weight);
    f("faults", &S::faults);
    f("anchor", &S::anchor, unhashed(AddedIn(2, world_position)));
    f("fade", &S::fade, unhashed(AddedIn(2)));
    f("cut", &S::cut, unhashed(AddedIn(2)));
  }
};

namespace detail {

/// A profile may be removed while it is in use.
template <class T>
const CameraProfile<T>& profile_or_first(const CameraConfig<T>& config, CameraSelection selection) {
  const CameraProfile<T>* found = config.find(selection);
  return found != nullptr ? *found : config.profiles[0];
}

/// The game asked for this profile. One that is only being kept was, if the table lacks it.
inline bool is_requested(const CameraChoice& choice, const CameraTable& table) {
  if (choice.level != CameraLevel::kept) return choice.level != CameraLevel::base_table;
  bool listed = table.empty();
  for (const CameraTableRow& row : table) {
    listed |= row.relaxed == choice.selection || row.ready == choice.selection;
  }
  return !listed;
}

template <class T>
void advance_camera_histories(CameraState<T>& state, const CameraConfig<T>& config,
                              const CameraInput<T>& input, const CameraChoice& choice,
                              const CameraPose<T>& pose, Real<T> dt) {
  const HeadPivotConfig<T>& rig = config.head_pivot;
  const bool on_head = rig.enabled && input.ordinary_prone && !is_requested(choice, config.table);
  const Real<T> head_goal = on_head ? 1 : 0;
  Vec3<T> local = on_head ? detail::head_pivot_offset(rig, pose.local, input.ready) : pose.local;
  if (input.left_shoulder) local.x = -local.x;

  if (!state.started) {
    state = {true, state.transitions, input.root, {}, pose.node, local, head_goal, pose.fov_deg};
    return;
  }
  const Vec3<T> lag = state.root_lag - (input.root - state.root);
  state.root = input.root;
  state.root_lag = clamp_length(smooth(lag, {}, config.root_rates, dt), config.longest_root_lag);
  state.node = smooth(state.node, pose.node, config.node_rates, dt);
  state.local = smooth(state.local, local, pose.rates, dt);
  state.head_weight = approach(state.head_weight, head_goal, rig.blend_rate, dt);
  state.head_fov_deg = smooth(state.head_fov_deg, pose.fov_deg, rig.fov_rate, dt);
}

/// What collision needs to know of the character, for a camera that looks along `view`.
template <class T>
CameraCollisionInput<T> collision_input(const CameraInput<T>& input, const Quat<T>& view,
                                        Real<T> fov_deg) {
  const Vec3<T> axis{0, 0, input.axis_height};
  CameraCollisionInput<T> boom;
  boom.axis = input.root + axis;
  boom.fov_deg = fov_deg;
  boom.self = input.self;
  boom.velocity = input.velocity;
  boom.turn_rate = input.turn_rate;
  boom.subject.present = true;
  boom.subject.view = view;
  boom.subject.head = input.head - axis;
  boom.subject.gun = (dot(input.gun, input.gun) > 0 ? input.gun : input.head) - axis;
  boom.subject.feet = -axis;
  return boom;
}

template <class T>
void publish_collision(const CameraCollisionOutput<T>& collision, CameraOutput<T>& out) {
  out.position = collision.corrected;
  out.free_position = collision.free;
  out.blocked = collision.blocked;
  out.faults = collision.faults;
  out.anchor = collision.anchor;
  out.fade = collision.fade;
  out.cut = collision.cut;
}

template <class T, class Scene>
CameraOutput<T> advance_camera(CameraState<T>& state, const CameraConfig<T>& config,
                               const CameraInput<T>& input, CameraChoice choice, Real<T> dt,
                               Scene& scene) {
  const Quat<T> heading = yaw_rotation(input.yaw);
  const Quat<T> frame = heading * rotation_about(Vec3<T>::right(), input.pitch);
  const auto pose_of = [&](CameraSelection selection) {
    const CameraProfile<T>& profile = profile_or_first(config, selection);
    return detail::camera_pose(
        profile, camera_geometry(profile, degrees(input.pitch), config.view_deg),
        profile.node == CameraNode::head ? inverse(heading) * input.head : Vec3<T>{});
  };

  CameraOutput<T> out;
  out.choice = choice;
  if (!state.started) state.transitions = {};
  out.pose =
      advance_transitions(state.transitions, config.transitions, choice.selection, dt, pose_of);
  advance_camera_histories(state, config, input, choice, out.pose, dt);

  out.head_weight = smoothstep(state.head_weight);
  out.fov_deg = lerp(out.pose.fov_deg, state.head_fov_deg, out.head_weight);
  const Vec3<T> pivot = lerp(state.root_lag + heading * state.node,
                             input.head + Vec3<T>{0, 0, config.head_pivot.height}, out.head_weight);
  out.pivot = input.root + pivot;
  const bool kicked = input.kick.x != 0 || input.kick.y != 0;
  out.rotation =
      kicked ? yaw_pitch_rotation(input.yaw + input.kick.x, input.pitch + input.kick.y) : frame;

  const Vec3<T> axis{0, 0, input.axis_height};
  CameraCollisionInput<T> boom = collision_input(input, frame, out.fov_deg);
  boom.shoulder = pivot - axis + frame * Vec3<T>{state.local.x, 0, state.local.z};
  boom.arm = frame * Vec3<T>{0, state.local.y, 0};
  publish_collision(step(state.collision, config.collision, boom, dt, scene), out);
  settle(out);
  return out;
}

}  // namespace detail

template <class T, class Scene>
CameraOutput<T> step(CameraState<T>& state, const CameraConfig<T>& config, CameraInput<T> input,
                     RealArg<T> dt, Scene& scene) {
  if (!admit(input, dt)) return rejected<CameraOutput<T>>();

  const CameraSelection current = state.transitions.current;
  CameraChoice choice = choose_camera(current, input.requests, config.table, input.hold_type,
                                      input.stance, input.ready);
  if (!choice.selection.is_set()) choice.selection.profile = config.profiles[0].number;
  if (choice.selection != current && config.find(choice.selection) == nullptr) {
    return rejected<CameraOutput<T>>();
  }
  if (dt > 0) return detail::advance_camera(state, config, input, choice, dt, scene);
  CameraState<T> scratch = state;
  return detail::advance_camera(scratch, config, input, choice, dt, scene);
}

/// Where to draw the camera once the pose is final and the head has moved by `head_shift` since the
/// step. It never enters a wall. The view ray keeps `camera.position`.
template <class T, class Scene>
Vec3<T> displayed_position(const CameraOutput<T>& camera, const CameraConfig<T>& config,
                           const Vec3<T>& head_shift, EntityId self, Scene& scene, Faults& faults) {
  const Vec3<T> reach = head_shift * camera.head_weight;
  if (length(reach) <= negligible_length) return camera.position;
  const CameraCollisionConfig<T>& collision = config.collision;
  const detail::CameraLens<T> lens(collision, camera.fov_deg);
  detail::CameraProbe<T, Scene> probe{scene, {collision.layers, self}, 0, faults};
  SceneHit<T> hit = probe.sweep(camera.position, camera.position + reach, lens.probe_radius);
  if (hit.started_inside) {
    if (!collision.calm.enabled || !can_ask(scene, 2)) {
      return camera.position + hit.normal * (hit.depth + collision.skin);
    }
    // The camera is running along a wall.
    hit = probe.sweep(camera.position, camera.position + reach, lens.least_radius);
  }
  return camera.position + reach * detail::clear_fraction(hit, length(reach), collision.skin);
}

}  // namespace aimstep
