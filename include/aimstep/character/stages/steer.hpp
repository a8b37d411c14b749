// A look that is made for the character, by `aim_at`, or helped, by aim assist.
#pragma once

#include "aimstep/character/stages/look.hpp"
#include "aimstep/projectile/lead.hpp"

namespace aimstep::detail {

template <class T>
bool is_steered(const CharacterInput<T>& input) {
  return (input.aim_at.active || input.assisted) && !input.view.supplied;
}

/// `shoulder` is from the feet.
template <class T>
LastView<T> last_view_of(const CharacterOutput<T>& out, const Vec3<T>& shoulder, Real<T> dt) {
  LastView<T> last;
  last.known = true;
  last.camera = out.camera.position - out.walk.position;
  last.pivot = out.camera.pivot - out.walk.position;
  last.shoulder = shoulder;
  last.velocity = out.walk.velocity + out.walk.carried / dt;
  last.turned = out.walk.turned;
  return admit(last) ? last : LastView<T>{};
}

/// For the next tick's `steer`, once the view is placed.
template <class T>
void remember_view(CharacterTurn<T>& turn) {
  if (!is_steered(turn.input)) return;
  turn.state.aim_at.last_view = last_view_of(turn.out, turn.body.shoulder, turn.dt);
}

/// The turn for each unit of `look`.
template <class T>
Real<T> look_gain(const CharacterConfig<T>& config) {
  return config.camera_kind == CameraKind::orbit ? config.orbit.sensitivity : Real<T>(1);
}

/// The look that turns the control angles by `angles` in this tick. The orbit camera damps its yaw,
/// so that is asked for more, less what it still owes.
template <class T>
Vec2<T> look_that_turns(const CharacterTurn<T>& turn, Vec2<T> angles) {
  if (turn.config.camera_kind == CameraKind::orbit) {
    const Real<T> share = minimum(turn.config.orbit.yaw_rate * turn.dt, 1);
    angles.x = clamp(angles.x / share, -3, 3) - turn.state.orbit.yaw_owed;
  }
  return angles / look_gain(turn.config);
}

/// How long the weapon trails a view that turns steadily.
template <class T>
Real<T> follow_delay(const CharacterTurn<T>& turn) {
  if (!turn.config.aim.follow) return 0;
  const Real<T> rate = follow_rate(turn.weapon().handling, aim_gates(turn).ready());
  return maximum(1 / rate - seconds_of<T>(1, 60), 0);
}

/// A weapon shoots at whatever the view ray rests on. So to send a shot along its lead, the view
/// goes to where that line ends.
template <class T, class Scene>
void lead_with_view(const CharacterTurn<T>& turn, const Vec3<T>& shoulder, const Vec3<T>& velocity,
                    Scene& scene, AimAtOutput<T>& out) {
  const WeaponConfig<T>& weapon = turn.weapon();
  if (!turn.input.aim_at.lead || weapon.path != FiringPath::projectile) return;
  const Vec3<T> offset = (out.point - shoulder) + velocity * follow_delay(turn);
  const LeadSolution<T> lead = ballistic_lead(weapon.ballistics, offset, velocity,
                                              turn.input.aim_at.lob ? LeadArc::high : LeadArc::low);
  out.out_of_reach = !lead.found;
  if (!lead.found) return;
  const Vec3<T> reach = lead.direction * turn.config.aim.range;
  const Sweep<T> line{shoulder, shoulder + reach, {weapon.layers.shootable(), turn.state.id}};
  const SceneHit<T> end = checked_sweep(scene, line, out.faults);
  out.point = shoulder + (end.started_inside ? reach : reach * end.fraction);
}

template <class T, class Scene>
void steer_to_target(CharacterTurn<T>& turn, Scene& scene) {
  CharacterState<T>& state = turn.state;
  LastView<T> last = state.aim_at.last_view;
  if (!last.known) {
    last.camera = last.pivot = last.shoulder =
        turn.first ? turn.config.body.stand.head : state.head;
  }
  const Vec3<T> feet = turn.input.teleport ? turn.input.teleport_to : state.walk.position;
  const RecoilOutput<T> recoil = read_recoil(state.recoil);

  AimAtInput<T> asked;
  asked.yaw = state.yaw;
  asked.pitch = state.pitch;
  asked.camera = feet + last.camera;
  asked.pivot = feet + last.pivot;
  asked.velocity = last.velocity;
  asked.recoil = recoil.climb + recoil.drift;
  const auto allow = [&](const Vec3<T>& velocity, AimAtOutput<T>& aimed) {
    lead_with_view(turn, feet + last.shoulder + last.velocity * turn.dt, velocity, scene, aimed);
  };
  AimAtOutput<T>& out = turn.out.aim_at;
  out = turn.noted(steer_view(state.aim_at, turn.input.aim_at, asked, turn.dt, scene, allow));
  if (out.found) out.look.x -= last.turned;
  out.look = look_that_turns(turn, out.look);
  admit(out.look);
  turn.input.look = out.look;
}

template <class T, class Scene>
void assist_look(CharacterTurn<T>& turn, Scene& scene) {
  CharacterState<T>& state = turn.state;
  const LastView<T>& last = state.aim_at.last_view;
  AimAssistOutput<T>& out = turn.out.aim_assist;
  if (last.known && !turn.input.teleport) {
    const Real<T> gain = look_gain(turn.config);
    const Vec2<T> climb = read_recoil(state.recoil).climb;
    AimAssistInput<T> asked;
    asked.view = {state.walk.position + last.camera,
                  direction_of(state.yaw + climb.x, state.pitch + climb.y)};
    asked.look = turn.input.look * gain;
    asked.moving = length(turn.input.move) > turn.config.stick.dead_zone;
    asked.velocity = last.velocity;
    asked.behind = dot(last.shoulder - last.camera, asked.view.direction);
    asked.owner = state.id;
    asked.layers = turn.weapon().layers;
    turn.run(out, state.aim_assist, turn.config.aim_assist, asked, turn.dt, scene);
    if (out.target != no_entity) turn.input.look = out.look / gain;
    admit(turn.input.look);
  }
  out.look = turn.input.look;
}

template <class T, class Scene>
void steer_stage(CharacterTurn<T>& turn, Scene& scene) {
  CharacterState<T>& state = turn.state;
  if (!is_steered(turn.input) || look_gain(turn.config) < 1e-6) {
    state.aim_at = {};
    state.aim_assist = {};
  } else if (turn.input.aim_at.active) {
    state.aim_assist = {};
    steer_to_target(turn, scene);
  } else {
    state.aim_at = {{}, {}, {}, state.aim_at.last_view};
    assist_look(turn, scene);
  }
}

}  // namespace aimstep::detail
