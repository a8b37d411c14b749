// The reticle, which shows where the weapon aims.
#pragma once

#include <cstdint>

#include "aimstep/character/turn.hpp"

namespace aimstep::detail {

/// The view turns every tick and follow steps at 60 Hz. Unless each tick has the same number of
/// steps, the lag between them is a sawtooth; the mark is seen from the view less that part.
template <class T>
Quat<T> steady_view(CharacterTurn<T>& turn) {
  CharacterState<T>& state = turn.state;
  const CharacterOutput<T>& out = turn.out;
  if (60 % turn.tick.rate == 0 || !turn.config.aim.follow || !state.follow.started) {
    state.turn_ahead = {};
    return out.camera.rotation;
  }
  const Vec2<T> turned{wrap(state.yaw - turn.last_angles.x), state.pitch - turn.last_angles.y};
  const Vec2<T> in_a_step = turned * (Real<T>(turn.tick.rate) / 60);
  Vec2<T> ahead = state.turn_ahead + turned;
  for (std::int32_t i = steps_in(turn.tick, 60); i > 0; --i) {
    ahead = {smooth(ahead.x - in_a_step.x, 0, out.follow.rate, seconds_of<T>(1, 60)),
             smooth(ahead.y - in_a_step.y, 0, out.follow.rate, seconds_of<T>(1, 60))};
  }
  state.turn_ahead = ahead;
  const Vec2<T> view = Vec2<T>{state.yaw, state.pitch} + out.recoil.climb - ahead;
  return yaw_pitch_rotation(view.x, view.y);
}

template <class T>
void reticle_stage(CharacterTurn<T>& turn) {
  CharacterOutput<T>& out = turn.out;
  ReticleInput<T> asked;
  asked.target =
      project(out.target.seen_from(out.displayed_camera), steady_view(turn), out.camera.fov_deg);
  asked.ready = out.aim.ready;
  asked.multiplier_goal = turn.input.modifiers.reticle_multiplier * out.firing.bloom.scale;
  at_60_hz<T>(turn.tick, [&](Real<T> dt) {
    turn.run(out.reticle, turn.state.reticle, turn.weapon().reticle, asked, dt);
  });
}

}  // namespace aimstep::detail
