// Elementary functions, smoothing, curves and random numbers.
#include "aimstep/core/angles.hpp"
#include "aimstep/core/curves.hpp"
#include "aimstep/core/elementary.hpp"
#include "aimstep/core/random.hpp"
#include "cli/formulas/definition.hpp"

namespace aimstep::tool {

template <class T>
std::vector<Formula> core_formulas() {
  // clang-format off
  return {
    {"math.sin", "sine", Evidence::ours, "core/elementary.hpp", "sin", "value = sin(x)",
     {{"x", "rad", {}}}, {{"value", "", {}}},
     [](In<T> in) -> Outputs { return {sin(in.exactly("x"))}; }},

    {"math.cos", "cosine", Evidence::ours, "core/elementary.hpp", "cos", "value = cos(x)",
     {{"x", "rad", {}}}, {{"value", "", {}}},
     [](In<T> in) -> Outputs { return {cos(in.exactly("x"))}; }},

    {"math.tan", "tangent", Evidence::ours, "core/elementary.hpp", "tan", "value = tan(x)",
     {{"x", "rad", {}}}, {{"value", "", {}}},
     [](In<T> in) -> Outputs { return {tan(in.exactly("x"))}; }},

    {"math.asin", "arc sine", Evidence::ours, "core/elementary.hpp", "asin", "value = asin(x)",
     {{"x", "", between(-1, 1)}}, {{"value", "rad", {}}},
     [](In<T> in) -> Outputs { return {asin(in.exactly("x"))}; }},

    {"math.acos", "arc cosine", Evidence::ours, "core/elementary.hpp", "acos", "value = acos(x)",
     {{"x", "", between(-1, 1)}}, {{"value", "rad", {}}},
     [](In<T> in) -> Outputs { return {acos(in.exactly("x"))}; }},

    {"math.atan2", "the angle of the point (x, y)", Evidence::ours, "core/elementary.hpp", "atan2",
     "value = atan2(y, x)",
     {{"y", "", {}}, {"x", "", {}}}, {{"value", "rad", {}}},
     [](In<T> in) -> Outputs { return {atan2(in.exactly("y"), in.exactly("x"))}; }},

    {"math.pow", "power", Evidence::ours, "core/elementary.hpp", "pow", "value = x^y",
     {{"x", "", {}}, {"y", "", {}}}, {{"value", "", {}}},
     [](In<T> in) -> Outputs { return {pow(in.exactly("x"), in.exactly("y"))}; }},

    {"math.sqrt", "square root", Evidence::ours, "core/real.hpp", "sqrt", "value = sqrt(x)",
     {{"x", "", at_least(0)}}, {{"value", "", {}}},
     [](In<T> in) -> Outputs { return {sqrt(in.exactly("x"))}; }},

    {"math.wrap", "the same angle in (-pi, pi]", Evidence::ours, "core/elementary.hpp", "wrap",
     "value = x - 2 * pi * n, for a whole n",
     {{"x", "rad", {}}}, {{"value", "rad", {}}},
     [](In<T> in) -> Outputs { return {wrap(in.exactly("x"))}; }},

    {"core.lerp", "linear blend", Evidence::recovered, "core/blend.hpp", "lerp",
     "value = (1 - t) * a + t * b",
     {{"a"}, {"b"}, {"t"}}, {{"value"}},
     [](In<T> in) -> Outputs { return {lerp(in("a"), in("b"), in("t"))}; }},

    {"core.smooth", "a step toward a goal, in proportion to the gap", Evidence::recovered,
     "core/blend.hpp", "smooth",
     "value = value + clamp(rate * dt, 0, 1) * (goal - value)",
     {{"value"}, {"goal"}, {"rate", "1/s"}, dt_parameter}, {{"value"}},
     [](In<T> in) -> Outputs { return {smooth(in("value"), in("goal"), in("rate"), in("dt"))}; }},

    {"core.approach", "a step toward a goal, at constant speed", Evidence::prototype,
     "core/blend.hpp", "approach",
     "value = clamp(goal, value - rate * dt, value + rate * dt)",
     {{"value"}, {"goal"}, {"rate", "1/s", not_negative}, dt_parameter}, {{"value"}},
     [](In<T> in) -> Outputs { return {approach(in("value"), in("goal"), in("rate"), in("dt"))}; }},

    {"core.direction", "the unit vector for a yaw and a pitch", Evidence::ours, "core/angles.hpp",
     "direction_of",
     "forward = (sin yaw * cos pitch, cos yaw * cos pitch, sin pitch)",
     {{"yaw_deg", "deg"}, {"pitch_deg", "deg"}}, {vector_parameter("forward")},
     [](In<T> in) -> Outputs {
       return {direction_of(radians(in("yaw_deg")), radians(in("pitch_deg")))};
     }},

    {"curve.quintic", "the camera's easing curve", Evidence::recovered, "core/curves.hpp",
     "quintic", "weight = 6 * t^5 - 15 * t^4 + 10 * t^3",
     {{"t"}}, {{"weight"}},
     [](In<T> in) -> Outputs { return {quintic(in("t"))}; }},

    {"curve.smoothstep", "cubic easing", Evidence::prototype, "core/curves.hpp", "smoothstep",
     "weight = t * t * (3 - 2 * t)",
     {{"t"}}, {{"weight"}},
     [](In<T> in) -> Outputs { return {smoothstep(in("t"))}; }},

    {"curve.bezier", "easing by two control points", Evidence::ours, "core/curves.hpp",
     "cubic_bezier",
     "weight = the height at t of the Bezier curve (0, 0), (x1, y1), (x2, y2), (1, 1)",
     {{"t"}, {"x1", "", unit_interval}, {"y1"}, {"x2", "", unit_interval}, {"y2"}}, {{"weight"}},
     [](In<T> in) -> Outputs {
       return {cubic_bezier<T>({in("x1"), in("y1")}, {in("x2"), in("y2")}, in("t"))};
     }},

    {"random.draw", "the last of some draws from spread's generator", Evidence::recovered,
     "core/random.hpp", "draw",
     "state = state * 0x5851F42D4C957F2D + 0x14057B7EF767814F, starting at seed\n"
     "u = float(state >> 32) * 2^-32",
     {{"seed", "", {}, Kind::whole}, {"draws", "", at_least(1), Kind::whole, "1"}}, {{"u"}},
     [](In<T> in) -> Outputs {
       Random random{in.whole("seed")};
       jump_ahead(random, in.whole("draws") - 1);
       return {draw<T>(random)};
     }},
  };
  // clang-format on
}

template std::vector<Formula> core_formulas<float>();
template std::vector<Formula> core_formulas<double>();

}  // namespace aimstep::tool
