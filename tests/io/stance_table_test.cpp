#include "aimstep/io/stance_table.hpp"

#include "aimstep/presets/characters.hpp"
#include "io/sample_tables.hpp"
#include "support/data.hpp"

namespace aimstep::test::sample_tables {

using io::StanceTable;

TEST_CASE("a stance's cells change those fields of a character, and no other", "[io]") {
  const CharacterConfig<> base;
  const auto read =
      must(must(StanceTable::from_text(resaved(text_of("stances.csv")))).character(base));
  CHECK(read.steadiness.enabled);
  CHECK(read.steadiness.open.stand.recoil.moving == 1.6);
  CHECK(read.steadiness.scoped.crouch.sway.moving == 1.5);
  CHECK(read.speeds.jog == 3.4);
  CHECK(read.speeds.crouch == 2.2);
  CHECK(read.speeds.prone == 1.3);
  CHECK(read.posture.facing.prone_rate_deg == base.posture.facing.move_rate_deg / 2);
  CHECK(read.speeds.sprint == base.speeds.sprint);

  const auto refused = [&](const char* from, const char* to) {
    const auto table = must(StanceTable::from_text(edited(text_of("stances.csv"), from, to)));
    return refusal(table.character(base));
  };
  CHECK(refused("3.4", "34") == "stances.csv:2: column 'jog_mps': speeds.jog must be at most 20");
  CHECK(refused("crouch", "cruoch") ==
        "stances.csv:3: column 'stance': unknown stance 'cruoch'; did you mean 'crouch'?");
  CHECK(refused("prone", "Stand") ==
        "stances.csv:4: column 'stance': 'stand' is on line 2 too; remove one");
}

TEST_CASE("the game's stances leave the soldier as it is", "[io]") {
  const auto path = data_file("stances.csv");
  if (!path) return;
  const StanceTable table = must(StanceTable::open(*path));
  CHECK(table.unused_columns() == std::vector<std::string>{"enemy_sight_scale"});
  const auto soldier = presets::character<double>("soldier");
  CHECK(difference(must(table.character(soldier)), soldier).empty());
}

}  // namespace aimstep::test::sample_tables
