// The character: every mechanic, wired together in one tick.
#pragma once

#include "aimstep/character/detail/body.hpp"
#include "aimstep/character/detail/dispatch.hpp"
#include "aimstep/character/detail/movement.hpp"
#include "aimstep/character/detail/swap.hpp"
#include "aimstep/character/detail/view.hpp"

namespace aimstep {

/// Everything that a stage could refuse is checked here, so that a tick is whole or not at all.
template <class T>
bool admit_tick(const CharacterConfig<T>& config, CharacterInput<T>& input, Tick tick) {
  const auto known = [&](CameraSelection wanted) {
    return wanted.type >= unspecified_camera &&
           (!wanted.is_set() || config.camera.find(wanted) != nullptr);
  };
  bool usable = admit(input) && is_valid(tick) && input.weapon < config.weapons.size() &&
                input.modifiers.recoil_slot < recoil_slot_count &&
                known(input.camera.global_mode) && known(input.camera.special_state);
  for (const CameraOverride& entry : input.camera.overrides) usable &= known(entry.selection);
  return usable && !config.weapons[input.weapon].fire.modes.empty();
}

namespace detail {

template <class T>
void start_character(CharacterState<T>& state) {
  state.sway.random = make_stream(state.seed, Stream::sway);
  state.recoil.random = make_stream(state.seed, Stream::recoil);
  state.firing.spread.random = make_stream(state.seed, Stream::spread);
  state.firing.spray.random = make_stream(state.seed, Stream::spray);
  state.posture.facing.yaw = wrap(state.yaw);
}

/// After a teleport nothing may trail from the old place.
template <class T>
void cut_histories(CharacterState<T>& state, const Vec3<T>& head) {
  state.started = true;
  state.head = head;
  state.camera.started = false;
  state.orbit.started = false;
  state.follow = {};
  state.turn_ahead = {};
  state.upper_body.landing = {};
}

template <class T, class Objects, class Scene>
void interact(Turn<T>& turn, Objects& interactables, Scene& scene) {
  CharacterOutput<T>& out = turn.out;
  const Modifiers<T>& modifiers = turn.input.modifiers;
  const Quat<T> facing = turn.config.interaction_facing == Formulation::as_published
                             ? yaw_rotation(out.posture.facing.yaw)
                             : out.camera.rotation;
  out.interaction = turn.noted(step(turn.state.interaction, turn.config.interaction,
                                    {turn.state.id,
                                     {out.shoulder, facing * Vec3<T>::forward()},
                                     turn.input.interact,
                                     out.walk.grounded,
                                     modifiers.conditions,
                                     modifiers.interrupted},
                                    turn.tick, interactables, scene));
  for (const InteractionEvent& event : out.interaction.events) {
    auto sink = turn.events;
    sink.owner = event.player;
    sink.add(EventKind::interaction, out.walk.position, event.change, event.step_index,
             event.object);
    if (event.reason == InteractionReason::none) continue;
    sink.add(EventKind::interaction_reason, out.walk.position, event.reason, event.step_index,
             event.object);
  }
}

template <class T, class Shared, class Scene, class Pose>
void run_turn(Turn<T> turn, Shared& shared, Scene& scene, Pose& posing) {
  CharacterState<T>& state = turn.state;
  CharacterOutput<T>& out = turn.out;
  if (!state.started) start_character(state);

  read_controls(turn);
  change_posture(turn, scene);
  move_character(turn, scene);
  report_movement(turn);
  check_last_target(turn);
  take_weapon(turn);
  const BodyPoints<T> points = body_points(turn);
  out.shoulder = out.walk.position + points.shoulder;
  if (!state.started || turn.input.teleport) cut_histories(state, points.head);

  raise_weapon(turn);
  out.recoil = turn.noted(step(state.recoil, turn.config.recoil, turn.tick));
  if (turn.config.camera_kind == CameraKind::shoulder) {
    place_shoulder_camera(turn, scene);
  } else {
    place_orbit_camera(turn, scene);
  }
  out.yaw = state.yaw;
  out.pitch = state.pitch;
  publish_target(turn, scene);

  animate(turn);
  solve_pose(turn, scene, posing);
  place_head_and_muzzle(turn, points, scene);

  Dispatcher<T, Shared, Scene>(turn, shared, scene).run();
  interact(turn, shared.interactables, scene);
  show_reticle(turn);
}

}  // namespace detail

/// One tick. `shared` is a SharedState; step it once after all the characters that use it.
/// Characters that share nothing may be stepped on different threads.
template <class T, class Shared, class Scene, class Pose = NoPose>
CharacterOutput<T> step(CharacterState<T>& state, const CharacterConfig<T>& config,
                        CharacterInput<T> input, Tick tick, Shared& shared, Scene& scene,
                        Pose posing = {}) {
  CharacterOutput<T> out;
  if (admit_tick(config, input, tick)) {
    detail::run_turn<T>({state, config, input, tick, out}, shared, scene, posing);
  } else {
    out.faults.bad_input = true;
  }
  settle(out);
  return out;
}

}  // namespace aimstep
