// Climbing and vaulting (O; the heights and reaches are D). It asks for a scripted move, and the
// walk alone moves.
#pragma once

#include <array>
#include <cstdint>

#include "aimstep/core/bounded_array.hpp"
#include "aimstep/core/time.hpp"
#include "aimstep/locomotion/detail/ledge_search.hpp"
#include "aimstep/locomotion/walk.hpp"

namespace aimstep {

enum class ClimbEnd : std::uint8_t { none, arrived, let_go, blocked, ledge_lost, interrupted };
constexpr auto enum_names(ClimbEnd /*tag*/) {
  return std::array{"none", "arrived", "let_go", "blocked", "ledge_lost", "interrupted"};
}

/// Heights are from the feet, and reaches from the capsule's side.
template <class T = float>
struct ClimbConfig {
  bool enabled = false;
  Real<T> max_height_ground = 1.95;
  Real<T> max_height_air = 1.4;
  Real<T> min_height_falling = 1.2;
  Real<T> reach_ground = 0.6;
  Real<T> reach_air = 0.5;
  Real<T> reach_per_speed = 0.05;
  Real<T> auto_step_height = 0.8;  ///< walking into a ledge up to this high climbs it
  Real<T> cooldown = 0.5;          ///< after a climb, only a jump starts another for this long
  Real<T> max_angle_deg = 50;      ///< from square on
  Real<T> vault_height = 1.3;
  Real<T> vault_depth = 0.6;  ///< thicker cover is climbed
  Real<T> vault_drop = 2;     ///< from its top to the ground behind
  Real<T> step_speed = 2.6;   ///< along the route, as are the next two
  Real<T> mantle_speed = 2.2;
  Real<T> vault_speed = 3.2;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = ClimbConfig;
    const FieldInfo mined{"m", Evidence::datamined, between(0, 10)};
    const FieldInfo chosen{"m", Evidence::ours, between(0, 10)};
    const FieldInfo speed{"m/s", Evidence::ours, between(0.1, 20)};
    f("enabled", &S::enabled);
    f("max_height_ground", &S::max_height_ground, mined);
    f("max_height_air", &S::max_height_air, mined);
    f("min_height_falling", &S::min_height_falling, mined);
    f("reach_ground", &S::reach_ground, mined);
    f("reach_air", &S::reach_air, mined);
    f("reach_per_speed", &S::reach_per_speed, {"s", Evidence::datamined, between(0, 1)});
    f("auto_step_height", &S::auto_step_height, mined);
    f("cooldown", &S::cooldown, {"s", Evidence::datamined, between(0, 10)});
    f("max_angle_deg", &S::max_angle_deg, {"deg", Evidence::ours, between(1, 80)});
    f("vault_height", &S::vault_height, chosen);
    f("vault_depth", &S::vault_depth, chosen);
    f("vault_drop", &S::vault_drop, chosen);
    f("step_speed", &S::step_speed, speed);
    f("mantle_speed", &S::mantle_speed, speed);
    f("vault_speed", &S::vault_speed, speed);
  }
};

template <class T = float>
struct ClimbState {
  BoundedArray<ClimbRoute<T>, 1> route{};  ///< empty between climbs, with no position to shift
  Real<T> travelled = 0;
  std::int32_t cooldown = 0;

  template <class F>
  static constexpr void fields(F&& f) {
    f("route", &ClimbState::route);
    f("travelled", &ClimbState::travelled, {"m"});
    f("cooldown", &ClimbState::cooldown, {"ticks"});
  }
};

template <class T = float>
struct ClimbInput {
  bool jump = false;      ///< pressed in this tick
  Vec3<T> wish{};         ///< the stick in the world, of any length
  Real<T> actor_yaw = 0;  ///< where a jump looks for a ledge while there is no wish
  Vec3<T> feet{};         ///< the mover's last report, as are the next two
  Vec3<T> velocity{};
  bool grounded = true;
  bool stopped = false;  ///< something is in the walk's way: a low ledge is then climbed unasked
  bool interrupted = false;  ///< ends a climb, and starts none
  Real<T> radius = 0.42;
  Real<T> half_height = 0.9;
  Real<T> crouch_half_height = 0.6;
  Real<T> step_height = 0.3;  ///< the walk's, as is the next
  Real<T> walkable_cosine = 0.9;
  QueryFilter filter{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = ClimbInput;
    f("jump", &S::jump);
    f("wish", &S::wish, {""});
    f("actor_yaw", &S::actor_yaw, {"rad"});
    f("feet", &S::feet, world_position);
    f("velocity", &S::velocity, {"m/s"});
    f("grounded", &S::grounded);
    f("stopped", &S::stopped);
    f("interrupted", &S::interrupted);
    f("radius", &S::radius, {"m"});
    f("half_height", &S::half_height, {"m"});
    f("crouch_half_height", &S::crouch_half_height, {"m"});
    f("step_height", &S::step_height, {"m"});
    f("walkable_cosine", &S::walkable_cosine, {""});
    f("filter", &S::filter);
  }
};

template <class T = float>
struct ClimbOutput {
  ScriptedMove<T> move{};            ///< for the walk; it is `playing` throughout a climb
  ClimbKind kind = ClimbKind::none;  ///< from the tick that starts it to the one that ends it
  bool ducks = false;                ///< likewise: give the walk the crouched capsule
  bool started = false;              ///< this and the next two hold for one tick
  ClimbEnd end = ClimbEnd::none;
  ClimbRefusal refusal = ClimbRefusal::none;  ///< of a jump at a wall, which stays a jump
  Real<T> phase = 0;                          ///< 0..1 of the route, after this tick's move
  Real<T> height = 0;                         ///< of the edge above where the feet began
  Vec3<T> to_edge{};  ///< from the feet after this tick's move, for the hands
  Real<T> yaw = 0;    ///< into the ledge
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = ClimbOutput;
    f("move", &S::move);
    f("kind", &S::kind);
    f("ducks", &S::ducks);
    f("started", &S::started);
    f("end", &S::end);
    f("refusal", &S::refusal);
    f("phase", &S::phase, {""});
    f("height", &S::height, {"m"});
    f("to_edge", &S::to_edge, {"m"});
    f("yaw", &S::yaw, {"rad"});
    f("faults", &S::faults);
  }
};

namespace detail {

template <class T>
LedgeRequest<T> ledge_request(const ClimbConfig<T>& config, const ClimbInput<T>& input) {
  LedgeRequest<T> request;
  request.feet = input.feet;
  request.direction = normalize_or(flat(input.wish), direction_of(input.actor_yaw, 0));
  request.reach = (input.grounded ? config.reach_ground : config.reach_air) +
                  config.reach_per_speed * maximum(dot(input.velocity, request.direction), 0);
  request.squarest = cos(radians(config.max_angle_deg));
  const bool falling = !input.grounded && input.velocity.z < 0;
  request.lowest = maximum(input.step_height, falling ? config.min_height_falling : Real<T>(0));
  request.highest = input.grounded ? config.max_height_ground : config.max_height_air;
  request.highest_step = config.auto_step_height;
  request.highest_vault = config.vault_height;
  request.vault_depth = config.vault_depth;
  request.vault_drop = config.vault_drop;
  if (input.grounded && !input.jump) {  // unasked: only what it touches, and never a parapet
    request.reach = input.radius / 2;
    request.highest = config.auto_step_height;
    request.takes_cover = false;
  }
  request.radius = input.radius;
  request.half_height = maximum(input.half_height, input.radius);
  request.crouch_half_height = maximum(input.crouch_half_height, input.radius);
  request.step_height = input.step_height;
  request.walkable_cosine = input.walkable_cosine;
  request.filter = input.filter;
  return request;
}

template <class T, class Scene>
void begin_climb(ClimbState<T>& state, const ClimbConfig<T>& config, const ClimbInput<T>& input,
                 Real<T> dt, Scene& scene, ClimbOutput<T>& out) {
  const bool unasked = state.cooldown == 0 && (input.stopped || !input.grounded) &&
                       length(flat(input.wish)) > negligible_length;
  if (state.cooldown > 0) --state.cooldown;
  if (!config.enabled || input.interrupted || !(input.jump || unasked)) return;
  LedgeRequest<T> request = ledge_request(config, input);
  request.dt = dt;
  if (request.highest <= request.lowest) return;
  const LedgeAnswer<T> answer = LedgeSearch<T, Scene>(request, scene, out.faults).find();
  if (input.jump) out.refusal = answer.refusal;
  out.started = answer.route.kind != ClimbKind::none;
  if (!out.started) return;
  state = {{answer.route}};
  ClimbRoute<T>& route = state.route[0];
  if (route.ledge != no_entity) route.center = checked_locate<T>(scene, route.ledge, out.faults);
}

/// Moves the route as the scene says that the ledge moved, or else as its centre did. False if the
/// ledge is no longer there.
template <class T, class Scene>
bool follow_ledge(ClimbRoute<T>& route, const QueryFilter& filter, Real<T> dt, Scene& scene,
                  Faults& faults) {
  Vec3<T> shift;
  if (route.center.found) {
    const Location<T> now = checked_locate<T>(scene, route.ledge, faults);
    if (now.found) shift = now.position - route.center.position;
    route.center = now;
  }
  if (length(shift) > fastest_unreported_motion * dt) return false;
  const Vec3<T> edge = route.edge + shift;
  const Sweep<T> onto_edge{edge + Vec3<T>{0, 0, 0.45}, edge, filter, 0.15};
  const SceneHit<T> ledge = checked_sweep(scene, onto_edge, faults);
  if (!ledge.hit || ledge.started_inside) return false;
  route.edge += reports_motion(ledge) ? ledge.velocity * dt : shift;
  route.yaw = wrap(route.yaw - ledge.spin.z * dt);
  return admit(route);
}

/// It ends just above the landing, so that the feet touch down on the last tick and no sooner.
template <class T>
ClimbPath<T> path_to_follow(const ClimbRoute<T>& route, const ClimbInput<T>& input) {
  return {route, input.radius, Real<T>(0.005)};
}

template <class T, class Scene>
ClimbEnd climb_end(ClimbState<T>& state, const ClimbInput<T>& input, Real<T> dt, Scene& scene,
                   Faults& faults) {
  if (input.interrupted) return ClimbEnd::interrupted;
  ClimbRoute<T>& route = state.route[0];
  const ClimbPath<T> path = path_to_follow(route, input);
  if (distance(input.feet, path.at(state.travelled)) > input.radius / 2) return ClimbEnd::blocked;
  if (state.travelled >= path.whole_length()) return ClimbEnd::arrived;
  const Real<T> onward = dot(normalize_or(flat(input.wish), {}), direction_of(route.yaw, 0));
  if (onward < -0.5 && state.travelled < path.distance_to(ClimbPath<T>::top_begins)) {
    return ClimbEnd::let_go;
  }
  const bool held = follow_ledge(route, input.filter, dt, scene, faults);
  return held ? ClimbEnd::none : ClimbEnd::ledge_lost;
}

template <class T>
void advance_climb(ClimbState<T>& state, const ClimbConfig<T>& config, const ClimbInput<T>& input,
                   Real<T> dt, ClimbOutput<T>& out) {
  const ClimbRoute<T>& route = state.route[0];
  const ClimbPath<T> path = path_to_follow(route, input);
  const Real<T> speed = route.kind == ClimbKind::step     ? config.step_speed
                        : route.kind == ClimbKind::mantle ? config.mantle_speed
                                                          : config.vault_speed;
  // One long tick from the way up to the way down would lead through the ledge.
  const bool rising = state.travelled < path.distance_to(ClimbPath<T>::top_begins);
  const Real<T> limit = rising ? path.distance_to(ClimbPath<T>::top_ends) : path.whole_length();
  state.travelled = minimum(state.travelled + speed * dt, limit);
  const Vec3<T> goal = path.at(state.travelled);
  const Real<T> touch_down =
      state.travelled >= path.whole_length() ? 2 * Real<T>(climb_clearance) : Real<T>(0);
  out.move = {true, (goal - input.feet - Vec3<T>{0, 0, touch_down}) / dt, false};
  out.phase = state.travelled / path.whole_length();
  out.height = -route.start.z;
  out.to_edge = route.edge - goal;
  out.yaw = route.yaw;
}

}  // namespace detail

/// Call it before the walk, with the walk's report from the tick before. Every tick takes it
/// farther along its route, so it ends within the route's length over its speed.
///
/// A radius below 0.05, or a `walkable_cosine` below 0.1, is bad input.
template <class T, class Scene>
ClimbOutput<T> step(ClimbState<T>& state, const ClimbConfig<T>& config, ClimbInput<T> input,
                    Tick tick, Scene& scene) {
  ClimbOutput<T> out;
  out.faults.bad_input = !admit(input) || !is_valid(tick) || input.radius < Real<T>(0.05) ||
                         input.walkable_cosine < Real<T>(0.1);
  if (out.faults.bad_input) return out;

  const Real<T> dt = seconds_of<T>(1, tick.rate);
  if (state.route.empty()) {
    detail::begin_climb(state, config, input, dt, scene, out);
    if (!out.started) return out;
  } else {
    out.end = detail::climb_end(state, input, dt, scene, out.faults);
  }
  out.kind = state.route[0].kind;
  out.ducks = state.route[0].ducks;
  if (out.end == ClimbEnd::none) {
    detail::advance_climb(state, config, input, dt, out);
  } else {
    state = {};
    state.cooldown = static_cast<std::int32_t>(ticks_of(config.cooldown, tick.rate));
  }
  settle(out);
  return out;
}

}  // namespace aimstep
