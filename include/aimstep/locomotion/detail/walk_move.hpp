// A walk's move: the request to the mover, and what its answer does to the state.
#pragma once

#include "aimstep/locomotion/capsule_mover.hpp"
#include "aimstep/locomotion/detail/steer.hpp"
#include "aimstep/scene/detail/scene_ref.hpp"

namespace aimstep::detail {

/// The part of `displacement` that the position can hold. 10 km out, a float's last bit is 1 mm.
template <class T>
Vec3<T> whole_bits_of(WalkState<T>& state, const Vec3<T>& displacement) {
  const Vec3<T> owed = displacement + state.remainder;
  const Vec3<T> paid = (state.position + owed) - state.position;
  state.remainder = owed - paid;
  return paid;
}

template <class T, class Scene>
MoveResult<T> ask_mover(const MoveRequest<T>& request, Scene& scene) {
  if constexpr (has_own_mover<Scene, T>) {
    return scene.move(request);
  } else {
    return move_capsule(request, scene);
  }
}

template <class T>
MoveResult<T> ask_mover(const MoveRequest<T>& request, const SceneRef<T>& scene) {
  return scene.moves() ? scene.move(request) : move_capsule(request, scene);
}

/// An unusable answer is reported, and the capsule stays as it was. Both movers' answers are
/// treated alike, so a scene whose `move` calls `move_capsule` changes no bit.
template <class T, class Scene>
MoveResult<T> attempt_move(const MoveRequest<T>& request, Scene& scene) {
  Vec3<T> goal = request.position + request.displacement;
  const bool in_range = admit(goal);
  MoveResult<T> result = in_range ? ask_mover(request, scene) : rejected<MoveResult<T>>();
  if (!in_range) return result;

  if (!admit(result)) {
    result = {request.position, request.on_ground};
    result.stuck = true;
    result.faults.bad_scene_answer = true;
  }
  const bool has_normal = result.below && result.ground_normal.z > 0;
  result.ground_normal = normalize_or(has_normal ? result.ground_normal : Vec3<T>{}, Vec3<T>::up());
  return result;
}

/// Takes on the result of a move that was planned at the velocity `planned`.
template <class T>
void accept_move(WalkState<T>& state, const MoveResult<T>& result, const Vec3<T>& planned,
                 bool coasting, Real<T> dt) {
  if (result.below || (result.above && state.vertical_speed > 0)) state.vertical_speed = 0;
  if (result.below || result.stuck) state.remainder.z = 0;
  // Away from walls the planned velocity is the true one, without the position's rounding.
  state.velocity = {planned.x, planned.y, result.below ? planned.z : state.vertical_speed};
  if (result.stuck) {
    set_walk_velocity(state, {});
    state.velocity = {};
  } else if (result.sides || (result.above && result.below)) {
    const Vec3<T> moved = (result.position - state.position) / dt;
    state.velocity = clamp_length(flat(moved), length(planned));
    if (is_pushed(state)) {
      block_push(state, planned - moved, coasting);
    } else if (coasting) {
      set_walk_velocity(state, state.velocity + Vec3<T>{0, 0, state.vertical_speed});
    }
    if (!result.below) state.velocity.z = moved.z;
  }
  state.position = result.position;
  state.grounded = result.below;
  state.ground_normal = result.ground_normal;
}

template <class T>
struct PlannedMove {
  MoveRequest<T> request;
  Vec3<T> velocity;  ///< but for rising and falling
};

/// A scripted move, and not gravity, decides the height.
template <class T>
bool is_held_up(const WalkInput<T>& input) {
  return input.scripted.playing && !input.scripted.falls;
}

/// Applies gravity and friction.
template <class T>
PlannedMove<T> plan_move(WalkState<T>& state, const WalkConfig<T>& config,
                         const WalkInput<T>& input, Real<T> dt) {
  const bool held_up = is_held_up(input);
  if (held_up) state.vertical_speed = input.scripted.velocity.z;
  const bool on_ground = state.grounded && state.vertical_speed <= 0 && !held_up;
  const Vec3<T> planned = plan_walk(state, config, input, on_ground, dt);
  // The mean of the two vertical speeds puts a flight on its parabola at any tick rate.
  const Real<T> before = state.vertical_speed;
  if (!held_up)
    state.vertical_speed = maximum(before - config.gravity * dt, -config.max_fall_speed);
  const Real<T> height = (before + state.vertical_speed) / 2 * dt;

  MoveRequest<T> request;
  request.position = state.position;
  request.displacement = whole_bits_of(state, planned * dt + Vec3<T>{0, 0, height});
  request.radius = input.radius;
  request.half_height = maximum(input.half_height, input.radius);
  request.on_ground = on_ground;
  request.step_height = config.step_height;
  request.walkable_cosine = config.walkable_cosine;
  request.skin = config.skin;
  request.filter = input.filter;
  return {request, planned};
}

}  // namespace aimstep::detail
