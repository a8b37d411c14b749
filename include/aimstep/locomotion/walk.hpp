// Walking: speed (P); gravity, jumps, launches and impulses (O). It is the only owner of
// displacement, and leaves collision to the scene's `move` if it has one, or else to
// `move_capsule`.
#pragma once

#include "aimstep/core/blend.hpp"
#include "aimstep/locomotion/capsule_mover.hpp"
#include "aimstep/locomotion/speed.hpp"
#include "aimstep/scene/move.hpp"

namespace aimstep {

template <class T = float>
struct WalkConfig {
  Real<T> max_speed = 6.4;
  Real<T> speed_rate = 10;
  Formulation slope_formulation = Formulation::corrected;
  Real<T> slope_effect = 0.3;
  Real<T> gravity = 9.82;
  Real<T> jump_speed = 4.5;
  Real<T> max_fall_speed = 55;
  Real<T> step_height = 0.3;
  Real<T> walkable_cosine = 0.9;  ///< the least `normal.z` of ground: 0.9 is 25.8 degrees
  Real<T> skin = 0.0005;          ///< the gap kept from surfaces
  Real<T> push_friction = 20;     ///< how the ground slows what an impulse gave

  template <class F>
  static constexpr void fields(F&& f) {
    using S = WalkConfig;
    f("max_speed", &S::max_speed, {"m/s", Evidence::ours, between(0, 100)});
    f("speed_rate", &S::speed_rate, {"1/s", Evidence::prototype, between(0.1, 1000)});
    f("slope_formulation", &S::slope_formulation);
    f("slope_effect", &S::slope_effect, {"", Evidence::prototype, between(0, 1)});
    f("gravity", &S::gravity, {"m/s^2", Evidence::ours, between(0, 100)});
    f("jump_speed", &S::jump_speed, {"m/s", Evidence::ours, between(0, 50)});
    f("max_fall_speed", &S::max_fall_speed, {"m/s", Evidence::ours, between(1, 500)});
    f("step_height", &S::step_height, {"m", Evidence::ours, between(0, 1)});
    f("walkable_cosine", &S::walkable_cosine, {"", Evidence::prototype, between(0.1, 1)});
    f("skin", &S::skin, {"m", Evidence::ours, between(0.0001, 0.05)});
    f("push_friction", &S::push_friction,
      AddedIn(2, {"m/s^2", Evidence::ours, between(0.1, 1000)}));
  }
};

template <class T = float>
struct WalkState {
  Vec3<T> position{};                    ///< of the feet
  Vec3<T> velocity{};                    ///< of the last step, after collisions
  Vec3<T> heading = Vec3<T>::forward();  ///< level and unit; kept when the stick is let go
  Real<T> speed = 0;                     ///< along the heading, before collisions
  Real<T> vertical_speed = 0;
  bool grounded = true;  ///< presumed at first, so that starting on the ground is no landing
  Vec3<T> ground_normal = Vec3<T>::up();
  Vec3<T> remainder{};  ///< movement too fine for the position's last bit, owed to the next step
  Vec3<T> push{};       ///< level: what impulses gave, on top of the walk

  template <class F>
  static constexpr void fields(F&& f) {
    using S = WalkState;
    f("position", &S::position, world_position);
    f("velocity", &S::velocity, {"m/s"});
    f("heading", &S::heading, {""});
    f("speed", &S::speed, {"m/s"});
    f("vertical_speed", &S::vertical_speed, {"m/s"});
    f("grounded", &S::grounded);
    f("ground_normal", &S::ground_normal, {""});
    f("remainder", &S::remainder, {"m"});
    f("push", &S::push, AddedIn(2, {"m/s"}));
  }
};

/// A move at a given velocity, such as a dash, a ladder or a zip line. It collides, and none of its
/// velocity is left when it ends.
template <class T = float>
struct ScriptedMove {
  bool playing = false;  ///< in place of the stick, a jump, a launch, root motion and impulses
  Vec3<T> velocity{};    ///< in the world
  bool falls = true;  ///< it follows ground and steps as a walk does; off, it flies at `velocity`

  template <class F>
  static constexpr void fields(F&& f) {
    f("playing", &ScriptedMove::playing);
    f("velocity", &ScriptedMove::velocity, {"m/s"});
    f("falls", &ScriptedMove::falls);
  }
};

/// When several are asked at once, the order is teleport, stop, a launch or else a jump, and then
/// an impulse.
template <class T = float>
struct WalkInput {
  Vec3<T> direction{};       ///< in the world; only its heading counts
  Real<T> magnitude = 0;     ///< of the stick, 0..1
  Real<T> base_speed = 3.2;  ///< at full stick on level ground: the stance's, or a sprint's
  Real<T> radius = 0.42;
  Real<T> half_height = 0.9;
  bool jump = false;           ///< counts only on the ground; held, it jumps again on landing
  bool coast = false;          ///< the velocity is kept; stick, jump and root motion do nothing
  Real<T> slide_friction = 0;  ///< slows a coast along the ground
  bool stop = false;
  bool launch = false;
  Vec3<T> launch_velocity{};  ///< replaces the velocity
  bool teleport = false;      ///< arrives at rest, on the ground if that is within a step
  Vec3<T> teleport_to{};
  Vec3<T> root_motion{};           ///< the clip's displacement for this step, in the world
  Real<T> root_motion_weight = 0;  ///< 0..1; on the ground it replaces that share of the move
  QueryFilter filter{};
  Vec3<T> impulse{};  ///< added to the velocity
  ScriptedMove<T> scripted{};
  bool lifts_limit = false;  ///< `max_speed` rises to `base_speed`, if that is above it

  template <class F>
  static constexpr void fields(F&& f) {
    using S = WalkInput;
    f("direction", &S::direction, {""});
    f("magnitude", &S::magnitude, {""});
    f("base_speed", &S::base_speed, {"m/s", Evidence::datamined});
    f("radius", &S::radius, {"m", Evidence::prototype});
    f("half_height", &S::half_height, {"m"});
    f("jump", &S::jump);
    f("coast", &S::coast);
    f("slide_friction", &S::slide_friction, {"m/s^2"});
    f("stop", &S::stop);
    f("launch", &S::launch);
    f("launch_velocity", &S::launch_velocity, {"m/s"});
    f("teleport", &S::teleport);
    f("teleport_to", &S::teleport_to, world_position);
    f("root_motion", &S::root_motion, {"m"});
    f("root_motion_weight", &S::root_motion_weight, {""});
    f("filter", &S::filter);
    f("impulse", &S::impulse, AddedIn(2, {"m/s"}));
    f("scripted", &S::scripted, AddedIn(2));
    f("lifts_limit", &S::lifts_limit, AddedIn(2));
  }
};

template <class T = float>
struct WalkOutput {
  Vec3<T> position{};  ///< of the feet
  Vec3<T> velocity{};  ///< after collisions
  Real<T> slope = 1;
  Real<T> goal_speed = 0;
  Real<T> speed = 0;  ///< before collisions
  bool grounded = false;
  bool landed = false;  ///< in this step
  bool jumped = false;  ///< likewise
  bool sides = false;
  bool above = false;
  bool stuck = false;
  Vec3<T> ground_normal = Vec3<T>::up();  ///< up while in the air
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = WalkOutput;
    f("position", &S::position, world_position);
    f("velocity", &S::velocity, {"m/s"});
    f("slope", &S::slope, {""});
    f("goal_speed", &S::goal_speed, {"m/s", Evidence::prototype});
    f("speed", &S::speed, {"m/s", Evidence::prototype});
    f("grounded", &S::grounded);
    f("landed", &S::landed);
    f("jumped", &S::jumped);
    f("sides", &S::sides);
    f("above", &S::above);
    f("stuck", &S::stuck);
    f("ground_normal", &S::ground_normal, {""});
    f("faults", &S::faults);
  }
};

namespace detail {

template <class T>
void set_walk_velocity(WalkState<T>& state, const Vec3<T>& velocity) {
  state.heading = normalize_or(flat(velocity), state.heading);
  state.speed = length(flat(velocity));
  state.vertical_speed = velocity.z;
  state.push = {};
}

template <class T>
bool is_pushed(const WalkState<T>& state) {
  return state.push.x != 0 || state.push.y != 0;
}

/// The stick turns the heading at once, and a coast has no friction, so a push is kept apart.
template <class T>
void take_impulse(WalkState<T>& state, const Vec3<T>& impulse) {
  if (impulse.x != 0 || impulse.y != 0) state.push += flat(impulse);
  if (impulse.z != 0) state.vertical_speed += impulse.z;
}

/// The push's mean over the step, along the ground, so that it goes as far at any tick rate.
template <class T>
Vec3<T> brake_push(WalkState<T>& state, const WalkConfig<T>& config, Real<T> dt) {
  const Real<T> before = length(state.push);
  const Vec3<T> direction = normalize_or(state.push, {});
  const Real<T> after = approach(before, 0, config.push_friction, dt);
  state.push = after > 0 ? direction * after : Vec3<T>{};
  const Real<T> sliding = minimum(before / config.push_friction, dt);
  return detail::laid_on_ground(direction, state.ground_normal) *
         ((before + after) / 2 * sliding / dt);
}

/// A wall takes the part of the push that went into it, and of a coast too.
template <class T>
void block_push(WalkState<T>& state, const Vec3<T>& lost_velocity, bool coasting) {
  const Vec3<T> into = normalize_or(flat(lost_velocity), {});
  const auto along_wall = [&](const Vec3<T>& v) { return v - into * maximum(dot(v, into), 0); };
  const Vec3<T> push = along_wall(state.push);
  if (coasting) {
    set_walk_velocity(
        state, along_wall(state.heading * state.speed) + Vec3<T>{0, 0, state.vertical_speed});
  }
  state.push = push;
}

/// Decides the heading and both speeds.
template <class T>
void steer_walk(WalkState<T>& state, const WalkConfig<T>& config, const WalkInput<T>& input,
                Real<T> dt, WalkOutput<T>& out) {
  if (input.teleport) state = {input.teleport_to, {}, state.heading};
  if (input.stop) set_walk_velocity(state, {});
  if (input.launch) {
    set_walk_velocity(state, input.launch_velocity);
  } else if (input.coast) {
    if (state.grounded) state.speed = approach(state.speed, 0, input.slide_friction, dt);
  } else {
    const Vec3<T> direction = normalize_or(flat(input.direction), {});
    const bool pushed = input.magnitude > 0 && dot(direction, direction) > 0;
    if (pushed) state.heading = direction;
    out.slope = slope_factor(config.slope_formulation, state.heading, state.ground_normal,
                             config.slope_effect);
    const Real<T> limit =
        input.lifts_limit ? maximum(config.max_speed, input.base_speed) : config.max_speed;
    out.goal_speed = goal_speed(input.base_speed, pushed ? minimum(input.magnitude, 1) : Real<T>(0),
                                out.slope, limit);
    state.speed = smooth(state.speed, out.goal_speed, config.speed_rate, dt);
    out.jumped = input.jump && state.grounded && !input.teleport && config.jump_speed > 0;
    if (out.jumped) state.vertical_speed = config.jump_speed;
  }
  take_impulse(state, input.impulse);
}

/// The stick goes on setting the walk's own speed, which takes over when the script ends.
template <class T>
void yield_to_script(WalkState<T>& state, WalkInput<T>& input) {
  input.jump = input.launch = input.coast = false;
  input.impulse = state.push = {};
}

/// The part of `displacement` that the position can hold. 10 km out, a float's last bit is 1 mm.
template <class T>
Vec3<T> whole_bits_of(WalkState<T>& state, const Vec3<T>& displacement) {
  const Vec3<T> owed = displacement + state.remainder;
  const Vec3<T> paid = (state.position + owed) - state.position;
  state.remainder = owed - paid;
  return paid;
}

/// An unusable answer is reported, and the capsule stays as it was. Both movers' answers are
/// treated alike, so a scene whose `move` calls `move_capsule` changes no bit.
template <class T, class Scene>
MoveResult<T> attempt_move(const MoveRequest<T>& request, Scene& scene) {
  Vec3<T> goal = request.position + request.displacement;
  if (!admit(goal)) return rejected<MoveResult<T>>();
  MoveResult<T> result;
  if constexpr (has_own_mover<Scene, T>) {
    result = scene.move(request);
  } else {
    result = move_capsule(request, scene);
  }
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

/// The velocity to move at, but for rising and falling.
template <class T>
Vec3<T> plan_walk(WalkState<T>& state, const WalkConfig<T>& config, const WalkInput<T>& input,
                  bool on_ground, Real<T> dt) {
  if (input.scripted.playing) return flat(input.scripted.velocity);
  Vec3<T> planned = state.heading * state.speed;
  if (on_ground) {
    planned = detail::laid_on_ground(state.heading, state.ground_normal) * state.speed;
    if (input.root_motion_weight > 0 && !input.coast && !input.launch) {
      planned = lerp(planned, flat(input.root_motion) / dt, minimum(input.root_motion_weight, 1));
    }
  }
  if (is_pushed(state)) planned += on_ground ? brake_push(state, config, dt) : state.push;
  return planned;
}

template <class T, class Scene>
MoveResult<T> carry_out_walk(WalkState<T>& state, const WalkConfig<T>& config,
                             const WalkInput<T>& input, Real<T> dt, Scene& scene) {
  const bool held_up = input.scripted.playing && !input.scripted.falls;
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
  const MoveResult<T> result = attempt_move(request, scene);
  accept_move(state, result, planned, input.coast, dt);
  if (held_up) state.vertical_speed = 0;
  return result;
}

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
    WalkOutput<T> moved;
    if (input.scripted.playing) detail::yield_to_script(next, input);
    detail::steer_walk(next, config, input, dt, moved);
    const bool was_in_the_air = !next.grounded || next.vertical_speed > 0;
    const MoveResult<T> result = detail::carry_out_walk(next, config, input, dt, scene);
    if (!result.faults.bad_input && admit(next)) {
      state = next;
      out = moved;
      out.landed = was_in_the_air && result.below;
      out.sides = result.sides;
      out.above = result.above;
      out.stuck = result.stuck;
      out.faults = result.faults;
    } else {
      out.faults.bad_input = true;
    }
  }
  out.position = state.position;
  out.velocity = state.velocity;
  out.speed = state.speed;
  out.grounded = state.grounded;
  out.ground_normal = state.ground_normal;
  settle(out);
  return out;
}

}  // namespace aimstep
