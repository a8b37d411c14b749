// The game's weapon and combat tables, which are outside data.
#pragma once

#include <optional>

#include "aimstep/io/combat_tables.hpp"
#include "io/sample_tables.hpp"
#include "support/data.hpp"

namespace aimstep::test::sample_tables {

struct GameTables {
  io::WeaponTables weapons;
  io::CombatTables combat;
};

/// Without them, it says that the test is skipped.
inline std::optional<GameTables> game_tables() {
  const auto weapons = data_file("weapons.csv");
  if (!weapons) return std::nullopt;
  return GameTables{
      must(io::WeaponTables::open(*weapons)),
      must(io::CombatTables::open(*data_file("ammunition.csv"), *data_file("damage.csv"),
                                  *data_file("explosions.csv")))};
}

}  // namespace aimstep::test::sample_tables
