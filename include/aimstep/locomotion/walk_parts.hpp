// Walking's configuration, state, input and output. The step is in walk.hpp.
#pragma once

#include "aimstep/locomotion/slope.hpp"
#include "aimstep/locomotion/walk_memory.hpp"
#include "aimstep/scene/query.hpp"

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
  Real<T> air_acceleration = 3;   ///< the most that the stick does in the air
  SlopeCurve<T> uphill{};
  SlopeCurve<T> downhill{};
  SlopeSlideConfig<T> slope_slide{};
  bool rides = true;  ///< moving ground carries it; turn it off if the engine's mover does that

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
    f("air_acceleration", &S::air_acceleration,
      AddedIn(2, {"m/s^2", Evidence::ours, between(0, 10000)}));
    f("uphill", &S::uphill, AddedIn(2));
    f("downhill", &S::downhill, AddedIn(2));
    f("slope_slide", &S::slope_slide, AddedIn(2));
    f("rides", &S::rides, AddedIn(2));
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
  Vec3<T> push{};       ///< level: what impulses and steep ground gave, on top of the walk
  Vec3<T> lent{};       ///< the velocity of the ground that it left, until it has landed
  SlopeSlideState<T> slope_slide{};
  GroundMemory<T> ground{};
  ClearPlace<T> clear{};
  Squeeze<T> squeeze{};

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
    f("lent", &S::lent, AddedIn(2, {"m/s"}));
    f("slope_slide", &S::slope_slide, AddedIn(2));
    f("ground", &S::ground, unhashed(AddedIn(2)));
    f("clear", &S::clear, unhashed(AddedIn(2)));
    f("squeeze", &S::squeeze, unhashed(AddedIn(2)));
  }
};

/// A move at a given velocity, such as a dash, a ladder or a zip line. It collides, and none of its
/// velocity is left when it ends.
template <class T = float>
struct ScriptedMove {
  bool playing = false;  ///< in place of the stick, a jump, a launch, root motion and impulses
  Vec3<T> velocity{};    ///< in the world; if it `falls`, moving ground adds its own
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
  Vec3<T> launch_velocity{};  ///< replaces the velocity, relative to the ground if on it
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
  Vec3<T> velocity{};  ///< after collisions, and without `carried`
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
  Vec3<T> carried{};         ///< in this step, by the ground or by the velocity that it lent
  Real<T> turned = 0;        ///< likewise: the ground's yaw
  bool crushed = false;      ///< something has moved into the body, which cannot give way
  bool crush_began = false;  ///< in this step
  EntityId crushed_by = no_entity;
  bool sliding = false;  ///< down a slope, by `WalkConfig::slope_slide`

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
    f("carried", &S::carried, AddedIn(2, {"m"}));
    f("turned", &S::turned, AddedIn(2, {"rad"}));
    f("crushed", &S::crushed, AddedIn(2));
    f("crush_began", &S::crush_began, AddedIn(2));
    f("crushed_by", &S::crushed_by, AddedIn(2));
    f("sliding", &S::sliding, AddedIn(2));
  }
};

}  // namespace aimstep
