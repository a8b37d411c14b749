// Ballistics, arcs, homing and spray.
#include "aimstep/projectile/arc_reach.hpp"
#include "aimstep/projectile/ballistics.hpp"
#include "aimstep/projectile/homing_guidance.hpp"
#include "aimstep/projectile/spray_emitter.hpp"
#include "cli/formulas/definition.hpp"

namespace aimstep::tool {

template <class T>
std::vector<Formula> projectile_formulas() {
  const Parameter substeps_parameter{"substeps", "", between(1, max_ballistic_substeps),
                                     Kind::whole, "1"};
  // clang-format off
  return {
    {"ballistics.drag", "the drag constant of a round", Evidence::ours,
     "projectile/ballistics.hpp", "ballistic_drag",
     "drag = 0.5 * 1.2 * drag_cd * pi * (calibre_mm / 2000)^2",
     {{"calibre_mm", "mm", not_negative}, {"drag_cd", "", not_negative}}, {{"drag", "kg/m"}},
     [](In<T> in) -> Outputs { return {ballistic_drag(in("calibre_mm"), in("drag_cd"))}; }},

    {"ballistics.fly", "flight from the origin, launched along +Y", Evidence::recovered,
     "projectile/ballistics.hpp", "ballistic_flight",
     "a = (0, 0, -9.8199997 * gravity_scale) - normalize(v) * (|v|^2 * drag / mass)\n"
     "p = p + (v + 0.5 * a * h) * h, then v = v + a * h, with h = dt / substeps\n"
     "the units of mass and drag are ours (O)",
     {{"speed", "m/s", not_negative}, {"mass", "kg", positive}, {"drag", "kg/m", not_negative},
      {"gravity_scale"}, dt_parameter, substeps_parameter, steps_parameter,
      Parameter{"pitch_deg", "deg"}.or_else("0")},
     {{"y", "m"}, {"z", "m"}, {"speed", "m/s"}, vector_parameter("velocity", "m/s")},
     [](In<T> in) -> Outputs {
       const BallisticsConfig<T> config{in("speed"), in("mass"), in("drag"), in("gravity_scale"),
                                        static_cast<std::uint32_t>(in.whole("substeps"))};
       const Real<T> dt = in("dt");
       require(config.speed * config.drag / config.mass * dt < config.substeps,
               "drag would reverse the velocity: substeps must exceed speed * drag / mass * dt");
       BallisticMotion<T> body{{}, direction_of(Real<T>(0), radians(in("pitch_deg"))) * config.speed};
       for (auto left = in.whole("steps"); left > 0; --left) {
         body = ballistic_flight(body, config, dt);
       }
       return {body.position.y, body.position.z, length(body.velocity), body.velocity};
     }},

    {"ballistics.falloff", "the share of damage left at a distance", Evidence::ours,
     "projectile/ballistics.hpp", "ballistic_falloff",
     "impact speed: with no gravity, after the step of 1/120 s that crosses the distance,\n"
     "              or after 600 s if it is not reached\n"
     "damage_fraction = 0.25 + 0.75 * (impact_speed_mps / speed_mps)^2",
     {{"distance_m", "m", not_negative}, {"speed_mps", "m/s", positive}, {"mass_g", "g", positive},
      {"calibre_mm", "mm", not_negative}, {"drag_cd", "", not_negative}, substeps_parameter},
     {{"damage_fraction"}, {"impact_speed_mps", "m/s"}, flag_parameter("reached")},
     [](In<T> in) -> Outputs {
       const BallisticsConfig<T> config{
           in("speed_mps"), in("mass_g") / 1000, ballistic_drag(in("calibre_mm"), in("drag_cd")), 0,
           static_cast<std::uint32_t>(in.whole("substeps")), longest_ballistic_life};
       require_valid(config.broken_rule());
       const BallisticFalloff<T> out = ballistic_falloff(config, in("distance_m"));
       require(!out.faults, "mass_g is too small, or the drag too large");
       return {out.damage_fraction, out.speed, out.reached};
     }},

    {"arc.reach", "an arc's gates for direction and range", Evidence::recovered,
     "projectile/arc_reach.hpp", "arc_reach",
     "threshold = 1 - spread_angle / 180\n"
     "weight    = (dot - threshold) / (1 - threshold)\n"
     "limit     = ((1 - weight) * spread_distance + weight * distance) * scale * ratio",
     {{"spread_angle", "deg", positive}, {"spread_distance", "m"}, {"distance", "m"}, {"scale"},
      {"ratio"}, {"dot", "", between(-1, 1)}},
     {{"threshold"}, {"weight"}, {"limit", "m"}},
     [](In<T> in) -> Outputs {
       const ArcReach<T> out = arc_reach<T>({in("spread_angle"), in("spread_distance")},
                                            in("distance"), in("dot"), in("scale"), in("ratio"));
       return {out.threshold, out.weight, out.limit};
     }},

    {"homing.turn_gain", "how hard a missile turns", Evidence::recovered,
     "projectile/homing_guidance.hpp", "homing_turn_gain",
     "weight = clamp(acos(clamp(cos(angle_deg), 0, 1)) / radians(threshold_deg), 0, 1)\n"
     "gain   = weight * gain0 + (1 - weight) * gain1",
     {{"angle_deg", "deg"}, {"threshold_deg", "deg", positive}, {"gain0", "1/s"}, {"gain1", "1/s"}},
     {{"weight"}, {"gain", "1/s"}},
     [](In<T> in) -> Outputs {
       HomingConfig<T> config;
       config.threshold_deg = in("threshold_deg");
       config.gain0 = in("gain0");
       config.gain1 = in("gain1");
       const HomingTurn<T> out = homing_turn_gain(config, cos(radians(in("angle_deg"))));
       return {out.weight, out.gain};
     }},

    {"homing.speed_target", "the speed that a missile aims for", Evidence::recovered,
     "projectile/homing_guidance.hpp", "homing_speed_target",
     "candidate = initial + age * growth\n"
     "target    = candidate < initial ? initial : min(limit, candidate)\n"
     "the age is from the missile's birth; that these are m/s and m/s^2 is ours (O)",
     {{"age", "s"}, {"initial", "m/s"}, {"limit", "m/s"}, {"growth", "m/s^2"}}, {{"target", "m/s"}},
     [](In<T> in) -> Outputs {
       HomingConfig<T> config;
       config.initial = in("initial");
       config.limit = in("limit");
       config.growth = in("growth");
       return {homing_speed_target(config, in("age"))};
     }},

    {"homing.pid", "a missile's speed controller", Evidence::recovered,
     "projectile/homing_guidance.hpp", "homing_pid",
     "error    = target - output\n"
     "integral = integral + error * dt\n"
     "output   = kp * error + ki * integral + kd * (error - previous_error) / dt",
     {{"target", "m/s"}, {"output", "m/s"}, {"integral", "m"}, {"previous_error", "m/s"}, {"kp"},
      {"ki", "1/s"}, {"kd", "s"}, {"dt", "s", positive}, steps_parameter},
     {{"output", "m/s"}, {"integral", "m"}, {"previous_error", "m/s"}},
     [](In<T> in) -> Outputs {
       HomingConfig<T> config;
       config.kp = in("kp");
       config.ki = in("ki");
       config.kd = in("kd");
       config.interval = in("dt");
       const Real<T> target = in("target");
       HomingPid<T> pid{in("output"), in("integral"), in("previous_error")};
       for (auto left = in.whole("steps"); left > 0; --left) pid = homing_pid(config, pid, target);
       return {pid.output, pid.integral, pid.previous_error};
     }},

    {"spray.birth_speed", "a particle's speed at birth", Evidence::recovered,
     "projectile/spray_emitter.hpp", "spray_birth_speed",
     "speed = speed * lerp(0.3667, 1, clamp(emitter_age / 0.0278, 0, 1))",
     {{"speed", "m/s"}, {"emitter_age", "s"}}, {{"speed", "m/s"}},
     [](In<T> in) -> Outputs { return {spray_birth_speed<T>({}, in("speed"), in("emitter_age"))}; }},

    {"spray.damping", "the share of its velocity that a particle keeps", Evidence::recovered,
     "projectile/spray.hpp", "spray_damping_weight, spray_damping_factor",
     "q      = the line through (0, 0), (0.4231, 0.3334), (1, 1), at age_fraction\n"
     "factor = clamp((60 - 6.5 * q) / 60, 0, 1)^(60 * dt)",
     {{"age_fraction"}, dt_parameter}, {{"q"}, {"factor"}},
     [](In<T> in) -> Outputs {
       const SprayConfig<T> config;
       const Real<T> q = spray_damping_weight(config, in("age_fraction"));
       return {q, spray_damping_factor(config, q, in("dt"))};
     }},

    {"spray.contact", "a particle's velocity after it meets a surface", Evidence::recovered,
     "projectile/spray.hpp", "spray_contact",
     "inward   = -dot(velocity, normal); nothing changes unless it is positive\n"
     "tangent  = velocity + inward * normal\n"
     "velocity = restitution * inward * normal\n"
     "           + tangent * max(0, 1 - friction * inward / |tangent|)",
     {vector_parameter("velocity", "m/s"), vector_parameter("normal"), {"friction"},
      {"restitution"}},
     {vector_parameter("velocity", "m/s")},
     [](In<T> in) -> Outputs {
       require(abs(length(in.vector("normal")) - 1) < 0.01, "normal must have a length of 1");
       SprayConfig<T> config;
       config.friction = in("friction");
       config.restitution = in("restitution");
       return {spray_contact(config, in.vector("velocity"), in.vector("normal"))};
     }},
  };
  // clang-format on
}

template std::vector<Formula> projectile_formulas<float>();
template std::vector<Formula> projectile_formulas<double>();

}  // namespace aimstep::tool
