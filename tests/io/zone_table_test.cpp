#include "aimstep/io/zone_table.hpp"

#include "aimstep/presets/health.hpp"
#include "io/sample_tables.hpp"
#include "support/data.hpp"

namespace aimstep::test::sample_tables {

using io::ZoneTable;

TEST_BOTH("an entity's rows become its zones, in the order of their index", "[io]") {
  const auto crab = must(must(ZoneTable::open(path_of("zones.csv"))).entity<TestType>("crab"));
  CHECK(crab.display_name == "Shore Crab");
  CHECK(crab.zone_names == std::vector<std::string>{"main", "head", "claw", "claw"});
  const auto& zones = crab.health.zones;
  using Zone = ZoneConfig<TestType>;
  CHECK(difference(zones[0], Zone{400, 50, 12.5, 1, true, 0.2, 1, false, true}).empty());
  CHECK(difference(zones[1], Zone{120, 60, 20, 2, true, 0.1, 1.5, false, true, false, false, false,
                                  1, BlastSight::none, true})
            .empty());
  CHECK(difference(zones[2], Zone{90, 0, 0, 3, false, 0.75, 0.4, true, false, true, false, true,
                                  0.25, BlastSight::all})
            .empty());
  CHECK(zones[3].immortal);
  REQUIRE(crab.assumed.size() == 1);
  CHECK(crab.assumed[0].text() == "zones[0].explosion_scale=1 [O] (it is unset)");

  const auto copy = must(ZoneTable::from_text(resaved(text_of("zones.csv"))));
  CHECK(difference(must(copy.entity<TestType>("shore crab")).health, crab.health).empty());
}

TEST_CASE("a zone is found by its name, or by its index where names repeat", "[io]") {
  const ZoneTable table = must(ZoneTable::from_text(text_of("zones.csv")));
  CHECK(table.names() == std::vector<std::string>{"crab", "dummy"});
  const auto crab = must(table.entity("crab"));
  CHECK(must(crab.zone("Head")) == 1);
  CHECK(must(crab.zone("3")) == 3);
  CHECK(refusal(crab.zone("claw")) ==
        "'crab' has 2 zones named 'claw'; give one's index instead: 2 or 3");
  CHECK(refusal(crab.zone("haed")) == "'crab': unknown zone 'haed'; did you mean 'head'?");
  CHECK(refusal(table.entity("Shore Crabb")) ==
        "zones.csv: unknown entity 'Shore Crabb'; did you mean 'Shore Crab'?");
}

TEST_CASE("a zone table needs three columns, and says what it assumes of the rest", "[io]") {
  const ZoneTable table =
      must(ZoneTable::from_text({"z.csv", "entity,zone,health_hp,armor\nA,leg,5,2\na,main,9,2"}));
  const auto entity = must(table.entity("a"));
  CHECK(entity.zone_names == std::vector<std::string>{"main", "leg"});
  CHECK(assumption(entity.assumed, "zones[].armour") ==
        "zones[].armour=0 [O] (there is no column 'armour')");
  CHECK(table.warnings() ==
        std::vector<std::string>{"z.csv:1: column 'armor' is not read; did you mean 'armour'?"});
  CHECK(refusal(ZoneTable::from_text({"z.csv", "entity,zone,health\na,main,9"})) ==
        "z.csv:1: the header has no column 'health_hp' (is 'health' meant for it?)");
  CHECK(refusal(ZoneTable::from_text({"z.csv", "entity,zone,health_hp\n"})) ==
        "z.csv:1: there is no entity below the header");
}

TEST_CASE("a bad zone is refused by its cell, and spoils no other entity", "[io]") {
  const auto refused = [](const char* from, const char* to) {
    const ZoneTable table = must(ZoneTable::from_text(edited(text_of("zones.csv"), from, to)));
    CHECK(table.entity("dummy").ok());
    return refusal(table.entity("crab"));
  };
  CHECK(refused("main,400", "main,0") ==
        "zones.csv:2: column 'health_hp': zones[0].health must be above 0");
  CHECK(refused("0,0.75,0.4", "0,75,0.4") ==
        "zones.csv:3: column 'durable_share': zones[2].durable_share must be at most 1");
  CHECK(refused(",all", ",always") ==
        "zones.csv:3: column 'explosion_sight_check': 'always' is not one of none, outer, all, or "
        "0 to 2");
  CHECK(refused("3,claw", "2,claw") ==
        "zones.csv:5: column 'index': 2 is on line 3 too; renumber one");
  CHECK(refused("3,claw", "7,claw") ==
        "zones.csv:5: column 'index': 7 leaves a gap: the entity has 4 rows, numbered from 0");
  CHECK(refused("1,head", "1,main") ==
        "zones.csv:4: column 'index': the main zone must have the index 0");

  const auto blank = edited(text_of("zones.csv"), "crab,Shore Crab,3", ",,3");
  CHECK(refusal(must(ZoneTable::from_text(blank)).entity("crab")) ==
        "zones.csv:5: column 'entity': the cell is empty; name the entity in each of its rows");
  std::string many = "entity,zone,health_hp\n";
  for (std::size_t i = 0; i <= max_zones; ++i) many += "a,leg,1\n";
  CHECK(refusal(must(ZoneTable::from_text({"z.csv", many})).entity("a")) ==
        "z.csv:34: column 'zone': an entity has at most 32");
}

TEST_CASE("the game's zones load, and the soldier's are the player's", "[io]") {
  const auto path = data_file("zones.csv");
  if (!path) return;
  const ZoneTable table = must(ZoneTable::open(*path));
  CHECK(table.unused_columns().empty());
  std::size_t zones = 0;
  for (const std::string& name : table.names()) zones += must(table.entity(name)).zone_names.size();
  CHECK(zones == 110);

  const auto player = must(table.entity<double>("Helldiver"));
  CHECK(difference(player.health, presets::soldier_health<double>()).empty());
  const auto& names = presets::soldier_zone_names;
  CHECK(player.zone_names == std::vector<std::string>(names.begin(), names.end()));
}

}  // namespace aimstep::test::sample_tables
