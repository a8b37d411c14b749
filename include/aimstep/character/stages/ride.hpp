// What goes along when the ground carries and turns the character, and the report of a crush.
#pragma once

#include "aimstep/character/turn.hpp"

namespace aimstep::detail {

/// Every yaw and direction that is kept in the world's frame.
template <class T>
void turn_body_with_ground(CharacterTurn<T>& turn, const Quat<T>& rotation) {
  CharacterState<T>& state = turn.state;
  PostureOutput<T>& posture = turn.out.posture;
  for (Real<T>* yaw :
       {&state.posture.facing.yaw, &state.posture.dive.yaw, &state.prone.reference_yaw,
        &posture.facing.yaw, &posture.facing.goal, &posture.dive.yaw}) {
    *yaw = wrap(*yaw + turn.out.walk.turned);
  }
  if (state.slide.sliding) {
    state.slide.yaw = wrap(state.slide.yaw + turn.out.walk.turned);
    turn.out.slide.yaw = state.slide.yaw;
  }
  for (Vec3<T>* direction : {&state.posture.intent.direction, &posture.intent.direction,
                             &posture.intent.wish, &state.head}) {
    *direction = rotation * *direction;
  }
  const Vec3<T> gradient =
      rotation * Vec3<T>{state.slope_fit.gradient.x, state.slope_fit.gradient.y, 0};
  state.slope_fit.gradient = {gradient.x, gradient.y};
  settle(posture.intent);
}

template <class T>
void turn_view_with_ground(CharacterTurn<T>& turn, const Quat<T>& rotation) {
  CharacterState<T>& state = turn.state;
  state.yaw = wrap(state.yaw + turn.out.walk.turned);
  state.follow.offset = rotation * state.follow.offset;
  state.camera.root_lag = rotation * state.camera.root_lag;
  state.orbit.standoff = rotation * state.orbit.standoff;
  // The reticle takes any change of yaw for a look that follow has yet to catch up with.
  turn.last_angles.x = wrap(turn.last_angles.x + turn.out.walk.turned);
}

/// Comes right after the walk step. What lags behind the character lags in the ground's frame, so
/// neither the aim nor the camera trails a deck.
template <class T>
void ride(CharacterTurn<T>& turn) {
  CharacterState<T>& state = turn.state;
  const WalkOutput<T>& walk = turn.out.walk;
  if (walk.crush_began) turn.events.add(EventKind::crushed, walk.position, 0, 0, walk.crushed_by);
  if (dot(walk.carried, walk.carried) == 0 && walk.turned == 0) return;

  const Quat<T> rotation = yaw_rotation(walk.turned);
  const auto take_along = [&](Vec3<T>& point) {
    point += walk.carried;
    if (walk.turned != 0) point += swing_of(point - walk.position, {0, 0, -walk.turned});
  };
  if (state.camera.started) state.camera.root += walk.carried;
  if (state.follow.started) take_along(state.follow.origin);
  if (LandingState<T>& landing = state.upper_body.landing; landing.solved) {
    take_along(landing.component.position);
    landing.component.rotation = normalize(rotation * landing.component.rotation);
  }
  if (walk.turned == 0) return;
  turn_body_with_ground(turn, rotation);
  // A game that supplies the view turns it itself.
  if (!turn.input.view.supplied) turn_view_with_ground(turn, rotation);
}

}  // namespace aimstep::detail
