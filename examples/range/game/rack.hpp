// The tables that have been dropped on the page. Each drop adds to those before it.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "aimstep/io/combat_tables.hpp"
#include "range/game/json.hpp"

namespace aimstep::range {

class Rack {
 public:
  /// Weapons, missiles, arcs, ammunition, damage, explosions and charges. One with no text is
  /// absent.
  using Files = std::array<io::NamedText, 7>;

  /// Each takes the place of the last of its kind. After a problem, nothing has changed.
  std::optional<io::Problem> add(const Files& given);

  /// The files, the weapons' names, and all that a designer should hear of at once.
  Json view() const;

  io::Result<io::TableWeapon<float>> weapon(std::size_t row) const;

 private:
  io::Result<io::TableWeapon<float>> as_written(std::size_t row) const;

  Files files_;
  std::vector<std::string> names_;
  std::vector<std::string> combat_names_;
  io::WeaponTables weapons_;
  io::CombatTables combat_;
};

}  // namespace aimstep::range
