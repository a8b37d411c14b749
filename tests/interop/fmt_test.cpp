#include "aimstep/interop/fmt.hpp"

#include "aimstep/body/build_skeleton.hpp"
#include "aimstep/body/posture.hpp"
#include "aimstep/character/character.hpp"
#include "aimstep/interaction/interaction.hpp"
#include "aimstep/projectile/projectiles.hpp"
#include "aimstep/scene/reference_scene.hpp"
#include "support/catch.hpp"

namespace aimstep::test::fmt_bridge {

TEST_BOTH("fmt prints numbers in their shortest form, or by the spec", "[interop]") {
  using T = TestType;
  CHECK(fmt::format("{}", Real<T>(0.1)) == "0.1");
  CHECK(fmt::format("{:>6.2f}", Real<T>(0.1)) == "  0.10");
  CHECK(fmt::format("{}", Vec2<T>{0.1, -2}) == "(0.1, -2)");
  CHECK(fmt::format("{:4}", Vec2<T>{0.1, -2}) == "( 0.1,   -2)");
  CHECK(fmt::format("{:+.1f}", Vec3<T>{1, 2, -3}) == "(+1.0, +2.0, -3.0)");
  CHECK(fmt::format("{:.{}f} {}", Quat<T>{}, 1, "end") == "(0.0, 0.0, 0.0, 1.0) end");
  CHECK(fmt::format("{}", Real<double>(1) / 3) == "0.3333333333333333");
}

TEST_CASE("fmt prints a struct by its field list", "[interop]") {
  CHECK(fmt::format("{:.1f}", Ray<>{}) == "{origin: (0.0, 0.0, 0.0), direction: (0.0, 1.0, 0.0)}");
  CHECK(fmt::format("{:.1f}", StanceState<>{Stance::crouch, Stance::prone, true, -3}) ==
        "{stance: crouch, toward: prone, cancelled: true, elapsed: -3}");
  CHECK(fmt::format("{}", Random{~std::uint64_t{0}}) == "{state: 18446744073709551615}");
  CHECK(fmt::format("{}", SkeletonJoint{3, 65}) == "{parent: 3, part: 65}");
}

TEST_CASE("fmt prints only a list's live items, also beside its own range support", "[interop]") {
  CHECK(fmt::format("{}", BoundedArray<Real<>, 4>{}) == "[]");
  CHECK(fmt::format("{:.1f}", BoundedArray<Vec2<>, 4>{{1, 2}, {3, 4}}) ==
        "[(1.0, 2.0), (3.0, 4.0)]");
  CHECK(fmt::format("{}", std::array<Vec2<>, 1>{{{1, 2}}}) == "[(1, 2)]");
  CHECK(fmt::format("{}", Pool<Projectile, float, 4>{}) == "[]");
}

TEST_CASE("fmt prints enums by name and errors as sentences", "[interop]") {
  CHECK(fmt::format("{:>7}|{}", Stance::prone, Evidence::recovered) == "  prone|R");
  CHECK(fmt::format("{}", static_cast<Stance>(9)) == "unknown");
  CHECK(fmt::format("{:<5}|", Text("{a}")) == "{a}  |");
  CHECK(fmt::format("{}", SkeletonError{"no head"}) == "no head");

  PostureConfig<> config;
  config.dive.up_speed = -1;
  CHECK(fmt::format("{}", validate(config).value_or(ConfigError{})) ==
        "dive.up_speed must be at least 0");
  CHECK(fmt::format("{}", first_difference(Tick{3}, Tick{5}).value_or(Difference{})) ==
        "index: 3 against 5 (2 apart)");
}

TEST_BOTH("fmt reaches every level of the larger types", "[interop]") {
  using T = TestType;
  const auto mentions = [](const auto& value, const char* text) {
    return fmt::format("{}", value).find(text) != std::string::npos;
  };
  ReferenceScene<T, 2> scene;
  scene.add_sphere({1, 2, 3}, 0.5);
  Interactables<T> objects;
  REQUIRE_FALSE(objects.add({7, {{1, 2, 1.5}}}));
  CHECK(mentions(scene, "kind: sphere"));
  CHECK(mentions(objects, "steps: [{description: 1, icon: 2, duration: 1.5,"));
}

TEST_CASE("fmt prints the whole character", "[interop]") {
  const std::string text = fmt::format("{} {} {} {}", CharacterConfig<>{}, CharacterState<>{},
                                       CharacterInput<>{}, CharacterOutput<>{});
  for (const char* part : {"horizontal_speed: 5.8,", "toward: stand,", "bad_input: false,"}) {
    CHECK(text.find(part) != std::string::npos);
  }
}

TEST_CASE("fmt refuses a spec that suits no number", "[interop]") {
  CHECK_THROWS_AS(fmt::format(fmt::runtime("{:s}"), Vec3<>{}), fmt::format_error);
}

}  // namespace aimstep::test::fmt_bridge
