// Walking: speed (P); gravity, jumps, momentum and platforms (O). It is the only owner of
// displacement, and leaves collision to the scene's `move` if it has one, or else to
// `move_capsule`.
#pragma once

#include <optional>

#include "aimstep/locomotion/capsule_mover.hpp"
#include "aimstep/locomotion/detail/carry.hpp"
#include "aimstep/locomotion/detail/squeeze.hpp"
#include "aimstep/locomotion/speed.hpp"
#include "aimstep/locomotion/walk_parts.hpp"
#include "aimstep/scene/move.hpp"

namespace aimstep {
namespace detail {

/// One step: ride, steer, move, and note what the move ended on.
template <class T, class Scene>
class WalkStep {
 public:
  WalkStep(WalkState<T>& state, const WalkConfig<T>& config, WalkInput<T>& input, Real<T> dt,
           Scene& scene, WalkOutput<T>& out)
      : state_(state),
        config_(config),
        input_(input),
        dt_(dt),
        out_(out),
        around_{scene,
                out.faults,
                input.filter,
                input.radius,
                maximum(input.half_height, input.radius),
                config.skin} {}

  void run() {
    const bool asks = can_ask(around_.scene, 2);
    if (input_.scripted.playing) yield_to_script(state_, input_);
    if (input_.teleport) state_ = {input_.teleport_to, {}, state_.heading};
    forget_if_placed();
    const bool was_grounded = state_.grounded;
    const bool was_crushed = state_.squeeze.crushed;
    if (asks && !input_.teleport && !state_.squeeze.active) ride();

    const Steering<T> steering = steer_walk(state_, config_, input_, dt_, out_);
    const bool was_in_the_air = !state_.grounded || state_.vertical_speed > 0;
    const PlannedMove<T> plan = plan_move(state_, config_, input_, dt_);
    const MoveResult<T> result = move(plan.request);
    // A stick that is held at a wall keeps its speed, to get over the top.
    const bool coasting =
        input_.coast || (steering.drifting && dot(steering.direction, state_.heading) <= 0);
    accept_move(state_, result, plan.velocity, coasting, dt_);
    if (is_held_up(input_)) state_.vertical_speed = 0;
    if (steering.drifting && result.below)
      land_drifting(state_, steering.direction, input_.base_speed);
    if (was_grounded && !result.below && !is_held_up(input_)) state_.lent = out_.carried / dt_;
    if (asks) note_ending(result);

    out_.landed = was_in_the_air && result.below;
    out_.sides = result.sides;
    out_.above = result.above;
    out_.stuck = result.stuck;
    out_.crush_began = state_.squeeze.crushed && !was_crushed;
    out_.faults |= result.faults;
  }

 private:
  Real<T> ground_reach() const { return maximum(config_.step_height, 0.1); }

  /// A game that writes the position has teleported the body, unless it was only a nudge.
  void forget_if_placed() {
    const Vec3<T> moved = state_.position - state_.clear.position;
    if (dot(moved, moved) * 4 <= state_.clear.radius * state_.clear.radius) return;
    state_.ground = {};
    state_.clear = {};
    state_.squeeze = {};
  }

  void ride() {
    if (!config_.rides || is_held_up(input_) ||
        (!state_.grounded && (input_.stop || input_.launch))) {
      state_.lent = {};
      state_.ground = {};
      return;
    }
    const GroundMotion<T> motion = state_.grounded
                                       ? ride_ground(state_, ground_reach(), dt_, around_)
                                       : ride_lent_velocity(state_, dt_, around_);
    out_.carried = motion.shift;
    out_.turned = motion.turn;
  }

  /// The move is tried first, so that looking for a pusher costs nothing where there is none.
  MoveResult<T> move(MoveRequest<T> request) {
    if (state_.squeeze.active) {
      give_way(around_);
    } else {
      const MoveResult<T> result = attempt_move(request, around_.scene);
      if (result.started_clear || result.faults.bad_input || state_.clear.radius <= 0)
        return result;
      // A capsule that has grown into something was not pushed.
      Surroundings<T, Scene> as_before = around_;
      as_before.radius = minimum(around_.radius, state_.clear.radius);
      as_before.half_height = minimum(around_.half_height, state_.clear.half_height);
      if (!give_way(as_before)) return result;
    }
    request.position = state_.position;
    return state_.squeeze.active ? move_squeezed(request) : attempt_move(request, around_.scene);
  }

  bool give_way(const Surroundings<T, Scene>& around) {
    const std::optional<Vec3<T>> place =
        Yielding<T, Scene>(state_.squeeze, around, config_.walkable_cosine, dt_)
            .give_way(state_.position);
    if (place) state_.position = *place;
    return place.has_value();
  }

  MoveResult<T> move_squeezed(const MoveRequest<T>& request) {
    const std::optional<MoveRequest<T>> part = clear_part(request, state_.squeeze);
    const bool at_rest = request.on_ground && length(flat(request.displacement)) == 0;
    if (part && !at_rest && !is_inside(*part)) {
      MoveResult<T> result = attempt_move(*part, around_.scene);
      const Vec3<T> way = result.position - part->position;
      result.position = carried_to(request.position, way, around_);  // the rest must pass walls too
      result.sides = true;
      return result;
    }
    set_walk_velocity(state_, {});
    state_.lent = state_.remainder = {};
    out_.jumped = false;
    MoveResult<T> pinned{request.position, state_.grounded, true};
    pinned.ground_normal = state_.ground_normal;
    return pinned;
  }

  bool is_inside(const MoveRequest<T>& part) const {
    const Vec3<T> center = part.position + Vec3<T>{0, 0, part.half_height};
    return around_.sweep({center, center, part.filter, part.radius, part.half_height})
        .started_inside;
  }

  void note_ending(const MoveResult<T>& result) {
    state_.clear = {state_.position, result.stuck ? Real<T>(0) : around_.radius,
                    around_.half_height};
    if (state_.squeeze.active || result.stuck) {
      state_.ground = {};
    } else if (result.below) {
      note_ground(result.ground.hit ? result.ground
                                    : around_.ground_under(state_.position, ground_reach()));
    } else {
      state_.ground = {};
      if (result.sides && state_.vertical_speed < 0) note_steep_ground(result);
    }
  }

  /// The edge of a stair must not count as a slope that slows a walk or starts a slide.
  void note_ground(const SceneHit<T>& ground) {
    remember_ground(state_.ground, config_.rides ? ground : SceneHit<T>{}, around_);
    const bool minds_slopes =
        config_.slope_slide.enabled || config_.uphill.is_used() || config_.downhill.is_used();
    if (!minds_slopes || !ground.hit || state_.ground_normal.z >= 1) return;
    const Vec3<T> face = around_.face_at(ground);
    if (face.z > state_.ground_normal.z + 0.001) state_.ground_normal = face;
  }

  /// Slipping off an edge is a fall, and only a face is slid down.
  void note_steep_ground(const MoveResult<T>& result) {
    const bool is_told = result.ground.hit || result.started_clear;
    const SceneHit<T> ground = is_told ? result.ground : around_.ground_under(state_.position, 0.1);
    if (ground.normal.z <= 0.05 || ground.normal.z >= config_.walkable_cosine) return;
    if (dot(around_.face_at(ground), ground.normal) > 0.98) slide_down(state_, ground.normal);
  }

  WalkState<T>& state_;
  const WalkConfig<T>& config_;
  WalkInput<T>& input_;
  Real<T> dt_;
  WalkOutput<T>& out_;
  Surroundings<T, Scene> around_;
};

}  // namespace detail

/// A radius that is not above 0, a negative friction, or a move that would leave the range of
/// `largest_size` is bad input.
template <class T, class Scene>
WalkOutput<T> step(WalkState<T>& state, const WalkConfig<T>& config, WalkInput<T> input,
                   RealArg<T> dt, Scene& scene) {
  WalkOutput<T> out;
  out.faults.bad_input = !admit(input, dt) || input.radius <= 0 || input.slide_friction < 0;
  if (!out.faults && dt > 0) {
    WalkState<T> next = state;
    detail::WalkStep<T, Scene>(next, config, input, dt, scene, out).run();
    if (!out.faults.bad_input && admit(next)) {
      state = next;
    } else {
      out = rejected<WalkOutput<T>>();
    }
  }
  out.position = state.position;
  out.velocity = state.velocity;
  out.speed = state.speed;
  out.grounded = state.grounded;
  out.ground_normal = state.ground_normal;
  out.crushed = state.squeeze.crushed;
  if (out.crushed) out.crushed_by = state.squeeze.pusher;
  out.sliding = state.slope_slide.sliding;
  settle(out);
  return out;
}

}  // namespace aimstep
