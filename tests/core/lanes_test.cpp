#include "aimstep/core/lanes.hpp"

#include <array>
#include <cstdint>
#include <type_traits>
#include <vector>

#include "core/numbers.hpp"
#include "support/catch.hpp"

#define TEST_LANES(name) \
  TEMPLATE_TEST_CASE(name, "[core]", TwoFloats, FourFloats, EightFloats, FourDoubles)

namespace aimstep::test::lanes {

using TwoFloats = Lanes<float, 2>;  // fills no register, so it takes the portable way
using FourFloats = Lanes<float, 4>;
using EightFloats = Lanes<float, 8>;
using FourDoubles = Lanes<double, 4>;
using EightDoubles = Lanes<double, 8>;

static_assert(lane_count<float> == 1 && lane_count<EightFloats> == 8);
static_assert(std::is_same_v<LaneScalar<NativeLanes<double>>, double>);
static_assert(std::is_trivial_v<Real<EightFloats>> && sizeof(Real<EightFloats>) == 32);

template <class L, class Function>
void check_against_scalar(const char* name, Function function) {
  using T = LaneScalar<L>;
  const ArgumentPairs<T> pairs = argument_pairs<T>();
  const std::string mismatch =
      first_mismatch(pairs, results_in<L>(pairs, function), results_in<T>(pairs, function));
  CAPTURE(name, mismatch);
  CHECK(mismatch.empty());
}

/// 0, 1, 2 and so on.
template <class L>
Real<L> lane_numbers() {
  const std::array<Real<LaneScalar<L>>, 8> numbers{0, 1, 2, 3, 4, 5, 6, 7};
  return load_lanes<L>(numbers.data());
}

TEST_LANES("arithmetic on lanes gives the scalar's bits") {
  check_against_scalar<TestType>("+", [](auto x, auto y) { return x + y; });
  check_against_scalar<TestType>("-", [](auto x, auto y) { return x - y; });
  check_against_scalar<TestType>("*", [](auto x, auto y) { return x * y; });
  check_against_scalar<TestType>("/", [](auto x, auto y) { return x / y; });
  check_against_scalar<TestType>("literals", [](auto x, auto) { return 0.1 - x / 3; });
  check_against_scalar<TestType>("negation", [](auto x, auto) { return -x; });
  check_against_scalar<TestType>("abs", [](auto x, auto) { return abs(x); });
  check_against_scalar<TestType>("sqrt", [](auto x, auto) { return sqrt(x); });
  check_against_scalar<TestType>("copy_sign", [](auto x, auto y) { return copy_sign(x, y); });
  check_against_scalar<TestType>("minimum", [](auto x, auto y) { return minimum(x, y); });
  check_against_scalar<TestType>("maximum", [](auto x, auto y) { return maximum(x, y); });
}

TEST_LANES("comparisons on lanes select what the scalar's do") {
  check_against_scalar<TestType>("<", [](auto x, auto y) { return select(x < y, x, -x); });
  check_against_scalar<TestType>("<=", [](auto x, auto y) { return select(x <= y, x, -x); });
  check_against_scalar<TestType>(">", [](auto x, auto y) { return select(x > y, x, -x); });
  check_against_scalar<TestType>(">=", [](auto x, auto y) { return select(x >= y, x, -x); });
  check_against_scalar<TestType>("==", [](auto x, auto y) { return select(x == y, x, -x); });
  check_against_scalar<TestType>("!=", [](auto x, auto y) { return select(x != y, x, -x); });
  check_against_scalar<TestType>("is_finite",
                                 [](auto x, auto) { return select(is_finite(x), x, -x); });
}

TEST_LANES("elementary functions on lanes give the scalar's bits") {
  for_each_elementary_function(
      [](const char* name, auto function) { check_against_scalar<TestType>(name, function); });
}

TEST_LANES("a mask has one bit for each lane, from the first up") {
  const Real<TestType> x = lane_numbers<TestType>();
  constexpr int last = lane_count<TestType> - 1;
  constexpr std::uint32_t every = (2U << last) - 1;
  CHECK(lane_bits(x == 1) == 2);
  CHECK(lane_bits(!(x == 1)) == every - 2);
  CHECK(lane_bits(x == 0 || x == last) == 1 + (1U << last));
  CHECK(lane_bits(x > 0 && x < 2) == 2);
  CHECK(lane_bits(Mask<TestType>(true)) == every);
  CHECK(any_lane(x == last));
  CHECK_FALSE(any_lane(x > last));
  CHECK(all_lanes(x <= last));
  CHECK_FALSE(all_lanes(x < last));
  CHECK_FALSE(all_lanes(x > 0));
}

TEST_LANES("lanes load and store at any alignment, and touch nothing else") {
  using T = LaneScalar<TestType>;
  alignas(64) std::array<Real<T>, 10> cells{};
  store_lanes(&cells[1], lane_numbers<TestType>() + 1);
  store_lanes(&cells[1], load_lanes<TestType>(&cells[1]) * Real<T>(2));
  for (int i = 0; i < 10; ++i) {
    CHECK(cells[static_cast<std::size_t>(i)] == (i <= lane_count<TestType> ? 2 * i : 0));
  }
}

TEST_LANES("vectors of lanes give the scalar's bits") {
  check_against_scalar<TestType>("vector", [](auto x, auto y) {
    using Vector = Vec3<decltype(x.raw())>;
    const Vector v{clamp(x, -9, 9), clamp(y, -9, 9), 2};
    return length(select(x < y, cross(v, Vector::forward()), v / 3));
  });
}

template <class L>
void halve_fast_speeds(Real<float>* speeds) {
  const Real<L> speed = load_lanes<L>(speeds);
  store_lanes(speeds, select(speed > 10, speed / 2, speed));
}

TEST_CASE("one formula serves whole lanes and the remainder", "[core]") {
  std::vector<Real<float>> speeds{2, 12, 4, 14, 6, 16, 8, 18, 10, 20, 30};
  using Native = NativeLanes<float>;
  std::size_t i = 0;
  for (; i + lane_count<Native> <= speeds.size(); i += lane_count<Native>) {
    halve_fast_speeds<Native>(&speeds[i]);
  }
  for (; i < speeds.size(); ++i) halve_fast_speeds<float>(&speeds[i]);
  CHECK(speeds == std::vector<Real<float>>{2, 6, 4, 7, 6, 8, 8, 9, 10, 10, 15});
}

TEST_CASE("lanes change precision as the scalar does", "[core]") {
  const auto through_float = [](auto x, auto) {
    using L = decltype(x.raw());
    return real_cast<L>(real_cast<typename detail::Strict<L>::template With<float>>(x));
  };
  check_against_scalar<FourDoubles>("four", through_float);
  check_against_scalar<EightDoubles>("eight", through_float);
}

}  // namespace aimstep::test::lanes

#undef TEST_LANES
