#include "aimstep/core/field_path.hpp"

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "aimstep/character/simulation.hpp"
#include "support/catch.hpp"

namespace aimstep::test::field_path {

template <class T>
struct Turret {
  Vec3<T> mount{1, 2, 3};
  FireMode mode = FireMode::single;
  bool armed = false;
  std::int8_t trim = -3;
  std::uint64_t seed = 0;
  std::array<Real<T>, 2> limits{};
  BoundedArray<Vec2<T>, 3> stops{{4, 5}};
  std::int64_t size = 7;

  template <class F>
  static constexpr void fields(F&& f) {
    f("mount", &Turret::mount, {"m", Evidence::datamined, between(-9, 9)});
    f("mode", &Turret::mode);
    f("armed", &Turret::armed);
    f("trim", &Turret::trim);
    f("seed", &Turret::seed);
    f("limits", &Turret::limits);
    f("stops", &Turret::stops);
    f("size", &Turret::size);
  }
};

/// The reason for a refusal, which must name the path and change nothing.
template <class Value>
std::string refusal(const std::string& path, const Value& to) {
  Turret<float> turret;
  const Validation error = set_field(turret, path, to);
  if (!error) return "accepted";
  CHECK(error->field.view() == path);
  CHECK(difference(turret, {}).empty());
  return error->reason.c_str();
}

TEST_CASE("a weapon is tuned by its paths", "[field_path]") {
  WeaponConfig<> weapon;
  Validation error = set_field(weapon, "fire.rpm", 450);
  if (!error) error = set_field(weapon, "fire.modes[0]", "burst");
  if (!error) error = validate(weapon);
  const double rpm = get_field(weapon, "fire.rpm")->number;
  CHECK_FALSE(error);
  CHECK(rpm == 450);
  CHECK(weapon.fire.modes[0] == FireMode::burst);
}

TEST_BOTH("each kind of field is set by its path", "[field_path]") {
  Turret<TestType> turret;
  CHECK_FALSE(set_field(turret, "mount.y", 0.1));
  CHECK_FALSE(set_field(turret, "mode", FireMode::burst));
  CHECK_FALSE(set_field(turret, "armed", true));
  CHECK_FALSE(set_field(turret, "trim", -128.0));
  CHECK_FALSE(set_field(turret, "seed", UINT64_MAX));
  CHECK_FALSE(set_field(turret, "limits[1]", Real<float>(-0.0F)));
  CHECK_FALSE(set_field(turret, "stops.0.y", 6));
  CHECK_FALSE(set_field(turret, "size", INT64_MIN));
  const Turret<TestType> wanted{{1, 0.1, 3}, FireMode::burst, true,     -128,
                                UINT64_MAX,  {0, -0.0},       {{4, 6}}, INT64_MIN};
  CHECK(difference(turret, wanted).empty());

  CHECK_FALSE(set_field(turret, "mode", std::string("automatic")));
  CHECK_FALSE(set_field(turret, "armed", "false"));
  CHECK((turret.mode == FireMode::automatic && !turret.armed));
  CHECK(get_field(turret, "seed")->whole == UINT64_MAX);
}

TEST_CASE("a field says what it is and what it can hold", "[field_path]") {
  const Turret<float> turret;
  const auto names = [&](const char* path) {
    const FieldValue field = *get_field(turret, path);
    return std::vector<std::string>(field.names, field.names + field.name_count);
  };
  const FieldValue z = *get_field(turret, "mount.z");
  CHECK((z.kind == FieldKind::float32 && z.number == 3 && z.info.range.high == 9));
  CHECK(std::string(z.info.unit) == "m");
  CHECK(get_field(Turret<double>(), "mount.z")->kind == FieldKind::float64);
  const FieldValue trim = *get_field(turret, "trim");
  CHECK((trim.kind == FieldKind::whole && trim.number == -3));
  CHECK((trim.least == -128 && trim.most == 127));
  CHECK(get_field(turret, "armed")->kind == FieldKind::flag);
  CHECK(get_field(turret, "limits")->kind == FieldKind::array);
  CHECK(get_field(turret, "")->kind == FieldKind::group);
  CHECK(names("mode").at(get_field(turret, "mode")->whole) == "single");
  CHECK(names("mount") == std::vector<std::string>{"x", "y", "z"});
}

TEST_CASE("a list's length has three spellings", "[field_path]") {
  for (const char* path : {"stops", "stops.size", "stops.count"}) {
    CAPTURE(path);
    Turret<float> turret;
    CHECK_FALSE(set_field(turret, path, 3));
    REQUIRE(turret.stops.size() == 3);
    CHECK((turret.stops[0].x == 4 && turret.stops[2].x == 0));
    const FieldValue length = *get_field(turret, path);
    CHECK((length.kind == FieldKind::list && length.number == 3 && length.most == 3));
    CHECK(refusal(path, 4) == "must be a whole number from 0 to 3");
  }
  CHECK(get_field(Turret<float>(), "size")->number == 7);
}

TEST_CASE("a path that leads nowhere is refused", "[field_path]") {
  for (const char* path : {"x",
                           "moun",
                           "mounts",
                           "mount.",
                           ".mount",
                           "mount..x",
                           "mount[0]",
                           "mount.x.y",
                           "Mount.x",
                           "stops[1].x",
                           "stops[-1].x",
                           "stops[0",
                           "stops[]",
                           "stops[",
                           "stops[0]x",
                           "stops.[0].x",
                           "stops.0].x",
                           "stops[18446744073709551616].x",
                           "stops.size.x",
                           "limits[2]",
                           "limits.size"}) {
    CAPTURE(path);
    CHECK_FALSE(get_field(Turret<float>(), path));
    CHECK(refusal(path, 1) == "is not a field");
  }
  for (const char* path : {"", "mount", "limits", "stops[0]"}) {
    CHECK(refusal(path, 1) == "is a group: name one of its fields or elements");
  }
}

TEST_CASE("a value that a field cannot hold is refused", "[field_path]") {
  CHECK(refusal("mount.x", not_a_number) == "must be finite");
  CHECK(refusal("trim", infinity) == "must be finite");
  CHECK(refusal("mount.x", 1e300) == "is too large: the limit is 2^30 either way");
  CHECK(refusal("mount.x", 1e-300) == "is too small: use 0 or at least 2^-40");
  CHECK(refusal("mount.x", "burst") == "takes a number, not a choice");
  CHECK(refusal("mode", "safe") == "must be one of: automatic single burst all_barrels");
  CHECK(refusal("mode", 4) == "must be a whole number from 0 to 3");
  CHECK(refusal("armed", 2) == "must be a whole number from 0 to 1");
  for (const double number : {-129.0, 128.0, 0.5, 1e30}) {
    CHECK(refusal("trim", number) == "must be a whole number from -128 to 127");
  }
  CHECK(refusal("seed", -1) == "must be a whole number from 0 to 18446744073709551615");
  CHECK(refusal("size", UINT64_MAX) != "accepted");
  CHECK(refusal("mount.x", 10) == "accepted");  // its range is for `validate`
}

TEST_CASE("a pool's items are reached, though it stores none whole", "[field_path]") {
  decltype(SharedState<>::spray) pool;
  CHECK_FALSE(set_field(pool, "size", 2));
  CHECK_FALSE(set_field(pool, "[1].position.z", 1.5));
  CHECK(pool.get(1).position.z == 1.5);
  CHECK(get_field(pool, "1.position.z")->number == 1.5);
}

TEST_CASE("every path that the walk gives leads to that field", "[field_path]") {
  const SimulationConfig<> config;
  int leaves = 0;
  visit_fields(config, [&](const FieldPath& path, const auto& node, const FieldInfo& info) {
    if constexpr (is_real<std::decay_t<decltype(node)>>) {
      const std::optional<FieldValue> field = get_field(config, path.text().view());
      REQUIRE(field);
      CHECK((field->number == node.raw() && field->info.evidence == info.evidence));
      ++leaves;
    }
  });
  CHECK(leaves > 300);
}

}  // namespace aimstep::test::field_path
