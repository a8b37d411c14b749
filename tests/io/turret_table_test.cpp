#include "aimstep/io/turret_table.hpp"

#include "aimstep/presets/turrets.hpp"
#include "io/sample_tables.hpp"
#include "support/data.hpp"

namespace aimstep::test::sample_tables {

using io::TurretTable;

TEST_BOTH("a turret's row gives its mount and its gun", "[io]") {
  const TurretTable table = must(TurretTable::from_text(resaved(text_of("turrets.csv"))));
  const auto gun = must(table.turret<TestType>("Gate Gun"));
  CHECK(difference(gun.config, TurretConfig<TestType>{65, 42.5, -20, 55, -70, 110, 60}).empty());
  CHECK(gun.fire.rpm == 480);
  CHECK(gun.fire.magazine_size == 120);
  CHECK(gun.assumed.empty());

  const auto lobber = must(table.turret<TestType>("lobber"));
  CHECK(lobber.config.arc == LeadArc::high);
  CHECK(assumption(lobber.assumed, "arc") == "arc=high [O] (it cannot point level)");
  CHECK(assumption(lobber.assumed, "fire.magazine_size") == "fire.magazine_size=0 [O]");
}

TEST_CASE("a bad turret is refused by its cell", "[io]") {
  const auto refused = [](const char* from, const char* to) {
    const auto table = must(TurretTable::from_text(edited(text_of("turrets.csv"), from, to)));
    return refusal(table.turret("gate_gun"));
  };
  CHECK(refused("-20,55", "60,55") ==
        "turrets.csv:2: column 'pitch_max_deg': pitch_max_deg must not be below pitch_min_deg");
  CHECK(refused(",120", ",-1") ==
        "turrets.csv:2: column 'capacity_rounds': magazine_size must be at least 0");
  CHECK(refused("lobber", "gate_gun") ==
        "turrets.csv:3: column 'turret': 'gate_gun' is on line 2 too; rename one");
  CHECK(refused("gate_gun", "gate_guns") ==
        "turrets.csv: unknown turret 'gate_gun'; did you mean 'gate_guns'?");
  CHECK(refusal(TurretTable::from_text({"t.csv", "turret,rpm\n,60\n"})) ==
        "t.csv:2: column 'turret': all its cells are empty");
}

TEST_CASE("the game's turrets load, and the preset is one of them", "[io]") {
  const auto path = data_file("turrets.csv");
  if (!path) return;
  const TurretTable table = must(TurretTable::open(*path));
  CHECK(table.unused_columns().empty());
  REQUIRE(table.names().size() == 7);
  for (const std::string& name : table.names()) {
    CHECK((must(table.turret(name)).config.arc == LeadArc::high) == (name == "mortar_turret"));
  }
  CHECK(difference(must(table.turret("turret_machinegun_gpmg")).config,
                   presets::turret("machine_gun"))
            .empty());
}

}  // namespace aimstep::test::sample_tables
