// Dive, prone, arms and walking.
#include "aimstep/body/dive.hpp"
#include "aimstep/body/gun.hpp"
#include "aimstep/body/prone.hpp"
#include "aimstep/body/two_bone.hpp"
#include "aimstep/locomotion/speed.hpp"
#include "aimstep/locomotion/stick.hpp"
#include "cli/formulas/definition.hpp"

namespace aimstep::tool {

template <class T>
std::vector<Formula> body_formulas() {
  // clang-format off
  return {
    {"dive.direction", "which dive to play: left 0.25, front 0.5, right 0.75", Evidence::prototype,
     "body/dive.hpp", "dive_blend",
     "blend = (wrap(direction_yaw - actor_yaw) + pi) / (2 * pi)",
     {{"actor_yaw_deg", "deg"}, {"direction_yaw_deg", "deg"}}, {{"blend"}},
     [](In<T> in) -> Outputs {
       return {dive_blend(radians(in("actor_yaw_deg")), radians(in("direction_yaw_deg")))};
     }},

    {"prone.angle_step", "a step of the prone look filter (the method is R)", Evidence::prototype,
     "body/facing.hpp", "approach_angle",
     "angle = wrap(angle + clamp(wrap(goal - angle), -10 * dt, 10 * dt)), in radians",
     {{"angle_deg", "deg"}, {"goal_deg", "deg"}, dt_parameter}, {{"angle_deg", "deg"}},
     [](In<T> in) -> Outputs {
       return {degrees(approach_angle(radians(in("angle_deg")), radians(in("goal_deg")),
                                      ProneConfig<T>{}.angle_rate, in("dt")))};
     }},

    {"prone.sample", "where to sample the direction pose, and its weight", Evidence::prototype,
     "body/prone.hpp", "prone_horizontal, prone_vertical, prone_pose_goal",
     "horizontal  = fmod(1.5 + yaw / (2 * pi), 1)\n"
     "vertical    = 0.5 + pitch / (2 * pi)\n"
     "goal_weight = x * x * (3 - 2 * x), with x = clamp(|yaw_deg| / 45, 0, 1)",
     {{"yaw_deg", "deg"}, {"pitch_deg", "deg"}}, {{"horizontal"}, {"vertical"}, {"goal_weight"}},
     [](In<T> in) -> Outputs {
       const Real<T> yaw = radians(in("yaw_deg"));
       return {prone_horizontal(yaw), prone_vertical(radians(in("pitch_deg"))),
               prone_pose_goal(yaw, ProneConfig<T>{}.full_pose_yaw_deg)};
     }},

    {"ik.two_bone", "an arm that reaches for a target", Evidence::prototype, "body/two_bone.hpp",
     "solve_two_bone",
     "hand = the nearest point to the target that keeps the lengths of both bones\n"
     "the elbow bends toward pole; with no pole, toward elbow - shoulder",
     {vector_parameter("shoulder", "m"), vector_parameter("elbow", "m"),
      vector_parameter("hand", "m"), vector_parameter("target", "m"),
      vector_parameter("pole").or_else("0,0,0")},
     {vector_parameter("elbow", "m"), vector_parameter("hand", "m"), {"error", "m"},
      flag_parameter("reached")},
     [](In<T> in) -> Outputs {
       const TwoBoneChain<T> arm{in.vector("shoulder"), in.vector("elbow"), in.vector("hand")};
       const TwoBoneSolution<T> out =
           length(in.vector("pole")) > 0 ? solve_two_bone(arm, in.vector("target"), in.vector("pole"))
                                         : solve_two_bone(arm, in.vector("target"));
       return {out.elbow, out.hand, out.error, out.reached};
     }},

    {"gun.aim", "the turn about the grip that puts the barrel on a target", Evidence::prototype,
     "body/gun.hpp", "aim_gun",
     "R, with no roll, solves target - grip = R * (muzzle_offset + distance * (0, 1, 0))\n"
     "forward = R * (0, 1, 0), muzzle = grip + R * muzzle_offset",
     {vector_parameter("grip", "m"), vector_parameter("target", "m"),
      vector_parameter("muzzle_offset", "m")},
     {vector_parameter("forward"), vector_parameter("muzzle", "m"), flag_parameter("inexact"),
      flag_parameter("behind_muzzle")},
     [](In<T> in) -> Outputs {
       const Vec3<T> grip = in.vector("grip");
       const Vec3<T> offset = in.vector("muzzle_offset");
       const GunAim<T> aim = aim_gun(in.vector("target") - grip, offset);
       return {aim.rotation * Vec3<T>::forward(), grip + aim.rotation * offset, aim.inexact,
               aim.behind_muzzle};
     }},

    {"stick.response", "how hard a stick counts as pushed", Evidence::prototype,
     "locomotion/stick.hpp", "stick_response",
     "magnitude = magnitude < dead_zone ? 0 : min(magnitude, 1)^exponent",
     {{"magnitude", "", not_negative}, {"dead_zone", "", not_negative}, {"exponent", "", positive}},
     {{"magnitude"}},
     [](In<T> in) -> Outputs {
       return {stick_response(in("magnitude"), in("dead_zone"), in("exponent"))};
     }},

    {"walk.goal_speed", "the speed that walking aims for", Evidence::prototype,
     "locomotion/speed.hpp", "goal_speed",
     "goal = clamp(base_speed * magnitude * slope, 0, max_speed)",
     {{"base_speed", "m/s"}, {"magnitude"}, {"slope"}, {"max_speed", "m/s", not_negative}},
     {{"goal", "m/s"}},
     [](In<T> in) -> Outputs {
       return {goal_speed(in("base_speed"), in("magnitude"), in("slope"), in("max_speed"))};
     }},

    {"walk.slope", "what a slope multiplies speed by (as_published is P)", Evidence::ours,
     "locomotion/speed.hpp", "slope_factor",
     "as_published = 1 + (normal.z - 1) * -0.3\n"
     "corrected    = 1 - 0.3 * the z of the unit direction laid on the ground",
     {vector_parameter("direction"), vector_parameter("normal")},
     {{"as_published"}, {"corrected"}},
     [](In<T> in) -> Outputs {
       const Vec3<T> direction = normalize_or(flat(in.vector("direction")), {});
       const Vec3<T> normal = in.vector("normal");
       require(abs(length(normal) - 1) < 0.01, "normal must have a length of 1");
       return {slope_factor(Formulation::as_published, direction, normal),
               slope_factor(Formulation::corrected, direction, normal)};
     }},
  };
  // clang-format on
}

template std::vector<Formula> body_formulas<float>();
template std::vector<Formula> body_formulas<double>();

}  // namespace aimstep::tool
