// Recoil, spread, rate of fire and charge.
#include "aimstep/weapon/charge.hpp"
#include "aimstep/weapon/deadline.hpp"
#include "aimstep/weapon/recoil.hpp"
#include "aimstep/weapon/spread.hpp"
#include "cli/formulas/definition.hpp"

namespace aimstep::tool {

template <class T>
std::vector<Formula> weapon_formulas() {
  // clang-format off
  return {
    {"recoil.impulse", "the velocity that a shot offers a spring", Evidence::recovered,
     "weapon/recoil_spring.hpp", "recoil_impulse",
     "x_deg = (scale * c0) * (1 + (1 - c3) + u0 * c3) * (c2 >= u2 - 0.5 ? 1 : -1)\n"
     "y_deg = (scale * c1) * (1 + (1 - c4) + u1 * c4)\n"
     "x = x_deg * pi / 180, y = y_deg * pi / 180",
     {{"c0", "deg/s"}, {"c1", "deg/s"}, {"c2"}, {"c3"}, {"c4"}, {"scale"},
      {"u0", "", unit_interval}, {"u1", "", unit_interval}, {"u2", "", unit_interval}},
     {{"x_deg", "deg/s"}, {"y_deg", "deg/s"}, {"x", "rad/s"}, {"y", "rad/s"}},
     [](In<T> in) -> Outputs {
       const Vec2<T> kick = recoil_impulse<T>({in("c0"), in("c1"), in("c2"), in("c3"), in("c4")},
                                              in("scale"), in("u0"), in("u1"), in("u2"));
       return {degrees(kick.x), degrees(kick.y), kick.x, kick.y};
     }},

    {"recoil.spring", "one axis of a spring, at a fixed stiffness", Evidence::recovered,
     "weapon/recoil_spring.hpp", "recoil_integrate",
     "v = v - (35 * v + k * p) / 60, then p = p + v / 60, in each step",
     {{"p", "rad"}, {"v", "rad/s"}, {"k", "1/s^2", not_negative}, steps_parameter},
     {{"p", "rad"}, {"v", "rad/s"}},
     [](In<T> in) -> Outputs {
       RecoilSpring<T> spring{{0, in("p")}, {0, in("v")}, in("k")};
       for (auto left = in.whole("steps"); left > 0; --left) spring = recoil_integrate(spring);
       return {spring.displacement.y, spring.velocity.y};
     }},

    {"recoil.step", "the same, with the stiffness moving as it does in play", Evidence::ours,
     "weapon/recoil_spring.hpp", "recoil_spring_step",
     "|p| > 0.001745329: k moves toward 150 / scale by at most 0.833333\n"
     "otherwise:         k moves toward 75 by at most 1.666667\n"
     "then one step of recoil.spring; the rules and numbers are R, and this order is O",
     {{"p", "rad"}, {"v", "rad/s"}, Parameter{"k", "1/s^2", not_negative}.or_else("75"),
      Parameter{"scale"}.or_else("1"), steps_parameter},
     {{"p", "rad"}, {"v", "rad/s"}, {"k", "1/s^2"}},
     [](In<T> in) -> Outputs {
       RecoilConfig<T> config;
       config.scale = in("scale");
       require_valid(config.broken_rule());
       RecoilSpring<T> spring{{0, in("p")}, {0, in("v")}, in("k")};
       for (auto left = in.whole("steps"); left > 0; --left) {
         spring = recoil_spring_step(spring, config.scale);
       }
       return {spring.displacement.y, spring.velocity.y, spring.stiffness};
     }},

    {"spread.angles", "how far a pellet turns, from two draws", Evidence::recovered,
     "weapon/spread.hpp", "spread_angles",
     "x = 0.001 * width_x_mrad * ((0.5 + 0.5 * u^2 * cos(2 * pi * v)) - 0.5)\n"
     "y = 0.001 * width_y_mrad * ((0.5 + 0.5 * u^2 * sin(2 * pi * v)) - 0.5)",
     {{"width_x_mrad", "mrad"}, {"width_y_mrad", "mrad"}, {"u", "", unit_interval},
      {"v", "", unit_interval}},
     {{"x", "rad"}, {"y", "rad"}},
     [](In<T> in) -> Outputs {
       const Vec2<T> out = spread_angles(in("width_x_mrad"), in("width_y_mrad"), in("u"), in("v"));
       return {out.x, out.y};
     }},

    {"fire.interval", "the time between shots", Evidence::recovered, "weapon/deadline.hpp",
     "fire_interval", "interval = 60 / rpm",
     {{"rpm", "1/min", positive}}, {{"interval", "s"}},
     [](In<T> in) -> Outputs { return {fire_interval(in("rpm"))}; }},

    {"charge.factor", "what a charge multiplies a quantity by", Evidence::recovered,
     "weapon/charge.hpp", "charge_weight, charge_factor",
     "latched <= ordinary: w = clamp((latched - minimum) / (ordinary - minimum), 0, 1)\n"
     "                     factor = (1 - w) * left + w\n"
     "otherwise:           w = clamp((latched - ordinary) / (upper - ordinary), 0, 1)\n"
     "                     factor = (1 - w) + w * right\n"
     "between equal thresholds, w = 1 (O)",
     {{"minimum", "s"}, {"ordinary", "s"}, {"upper", "s"}, {"left"}, {"right"}, {"latched", "s"}},
     {{"w"}, {"factor"}},
     [](In<T> in) -> Outputs {
       const ChargeConfig<T> config{in("minimum"), in("ordinary"), in("upper")};
       require_valid(config.broken_rule());
       return {charge_weight(config, in("latched")),
               charge_factor(config, {in("left"), in("right")}, in("latched"))};
     }},

    {"charge.recoil_factor", "what a charge multiplies recoil by", Evidence::recovered,
     "weapon/charge.hpp", "charge_recoil_factor",
     "recoil_factor = 1 + clamp(current / ordinary, 0, 1)",
     {{"current", "s"}, {"ordinary", "s", positive}}, {{"recoil_factor"}},
     [](In<T> in) -> Outputs { return {charge_recoil_factor(in("current"), in("ordinary"))}; }},
  };
  // clang-format on
}

template std::vector<Formula> weapon_formulas<float>();
template std::vector<Formula> weapon_formulas<double>();

}  // namespace aimstep::tool
