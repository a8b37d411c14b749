// A game that takes its weapon from a table, and the rest of its tuning from a TOML file.
#include <aimstep/character/config.hpp>
#include <aimstep/io/config.hpp>
#include <aimstep/io/weapon_table.hpp>
#include <cstdio>
#include <string>

namespace {

bool report(const aimstep::io::Problem& problem) {
  std::puts(problem.message().c_str());
  return false;
}

bool reload(aimstep::CharacterConfig<>& live, const std::string& weapon_name) {
  const auto tables = aimstep::io::WeaponTables::open("weapons.csv");
  if (!tables.ok()) return report(tables.problem());
  const auto weapon = tables->weapon(weapon_name);
  if (!weapon.ok()) return report(weapon.problem());

  aimstep::CharacterConfig<> base;
  base.weapons = {weapon->config};
  const auto tuned = aimstep::io::read_config("character.toml", base);
  if (!tuned.ok()) return report(tuned.problem());
  live = *tuned;
  return true;
}

}  // namespace

int main() {
  aimstep::CharacterConfig<> config;
  if (!reload(config, "carbine") || reload(config, "carbin")) return 1;
  return config.weapons[0].fire.rpm == 1200 && config.speeds.jog == 4 ? 0 : 1;
}
