#include "aimstep/presets/soldier_weapons.hpp"

#include <type_traits>

#include "aimstep/io/combat_tables.hpp"
#include "aimstep/presets/characters.hpp"
#include "aimstep/presets/health.hpp"
#include "io/game_tables.hpp"

namespace aimstep::test::soldier_weapons {

using sample_tables::must;

/// The paths of the leaves that differ from `plain`'s and have no tag.
template <class Config>
std::string untagged(const presets::Preset<Config>& preset, const Config& plain) {
  std::string paths;
  visit_fields(preset.config, [&](const FieldPath& path, const auto& node, const FieldInfo&) {
    if constexpr (is_leaf<std::decay_t<decltype(node)>>) {
      const auto before = get_field(plain, path.text().view());
      const bool is_changed = before->number != get_field(node, "")->number;
      if (is_changed && !preset.evidence_of(&node)) paths += std::string(path.text().view()) + " ";
    }
  });
  return paths;
}

TEST_BOTH("the soldier carries the ten weapons, which are found by any of their names",
          "[presets]") {
  const auto soldier = presets::character<TestType>("soldier");
  CHECK(refused_field(soldier).empty());
  REQUIRE(soldier.weapons.size() == presets::weapon_names.size());
  for (std::size_t i = 0; i < soldier.weapons.size(); ++i) {
    for (const char* name : {presets::weapon_names[i], presets::weapon_display_names[i],
                             presets::weapon_table_names[i]}) {
      CHECK(difference(presets::soldier_weapon<TestType>(name), soldier.weapons[i]).empty());
      CHECK(presets::weapon<TestType>(name).key == soldier.weapons[i].key);
    }
    CHECK(soldier.weapons[i].key.mapping == i + 1);
    CHECK(soldier.weapons[i].payload.round.hit.damage > 0);
  }
  CHECK_FALSE(presets::find_soldier_weapon<TestType>("Liberator"));
}

TEST_CASE("each number of the soldier's weapons and zones has its tag", "[presets]") {
  for (const char* name : presets::weapon_names) {
    CAPTURE(name);
    const auto preset = *presets::find_soldier_weapon(name);
    WeaponConfig<> plain = presets::weapon(name);
    plain.fire.modes = preset.config.fire.modes;  // a list has one tag
    plain.payload.explosions.resize(preset.config.payload.explosions.size());
    const std::string missed = untagged(preset, plain);
    CAPTURE(missed);
    CHECK(missed.empty());
  }
  HealthConfig<> plain;
  plain.zones.resize(presets::soldier_zone_names.size());
  CHECK(untagged(presets::soldier_health_preset(), plain).empty());

  const auto soldier = *presets::find_character("soldier");
  const auto& weapons = soldier.config.weapons;
  CHECK(soldier.evidence_of(&weapons[0].handling) == Evidence::recovered);
  CHECK(soldier.evidence_of(&weapons[0].fire.reload_time) == Evidence::datamined);
  CHECK(soldier.evidence_of(&weapons[0].fire.ammunition.tactical_time) == Evidence::measured);
  CHECK(soldier.evidence_of(&weapons[9].fire.ammunition.tactical_time) == Evidence::ours);
}

TEST_CASE("the soldier's weapons have the numbers of the game's tables", "[presets]") {
  const auto tables = sample_tables::game_tables();
  if (!tables) return;
  for (std::size_t i = 0; i < presets::weapon_names.size(); ++i) {
    const char* name = presets::weapon_display_names[i];
    CAPTURE(name);
    const auto preset = *presets::find_soldier_weapon(name);
    const WeaponConfig<>& carried = preset.config;
    const auto read = must(tables->combat.weapon(tables->weapons, name));
    CHECK(read.name == presets::weapon_table_names[i]);

    // What the tables do not have: looks, default attachments, and our own numbers.
    WeaponConfig<> expected = read.config;
    expected.key = carried.key;
    expected.gun = carried.gun;
    expected.scope = carried.scope;
    expected.draw_time = carried.draw_time;
    expected.handling -= i == 0 ? 6 : i == 3 ? 5 : 0;
    expected.fire.burst = carried.fire.burst;  // only the rifle has bursts
    if (i == 0) {
      CHECK(gap(expected.ballistics.drag, carried.ballistics.drag) < 1e-11);  // R has six digits
      expected.ballistics.drag = carried.ballistics.drag;
    }
    if (carried.path == FiringPath::homing) expected.homing.interval = carried.homing.interval;
    CHECK(difference(carried, expected) == "");  // NOLINT(readability-container-size-empty)

    // What the tables leave to us, or to players, the preset must not call the game's.
    visit_fields(carried, [&](const FieldPath& path, const auto& node, const FieldInfo&) {
      if constexpr (is_real<std::decay_t<decltype(node)>>) {
        const std::string field(path.text().view());
        if (field.find("_time") == std::string::npos || !preset.evidence_of(&node)) return;
        for (const io::Assumption& assumed : read.assumed) {
          if (assumed.field == field) CHECK(preset.evidence_of(&node) == assumed.evidence);
        }
      }
    });
  }
}

}  // namespace aimstep::test::soldier_weapons
