#include "aimstep/presets/weapons.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdio>
#include <map>

#include "aimstep/io/combat_tables.hpp"
#include "aimstep/io/names.hpp"
#include "aimstep/io/weapon_export.hpp"
#include "aimstep/presets/soldier_weapons.hpp"
#include "cli/bad_input.hpp"
#include "cli/commands.hpp"
#include "cli/leaf_text.hpp"
#include "cli/warnings.hpp"
#include "cli/wrapped_list.hpp"

namespace aimstep::tool {
namespace {

presets::WeaponPreset<float> preset_named(const std::string& name, bool of_soldier) {
  const auto preset = of_soldier ? presets::find_soldier_weapon(name) : presets::find_weapon(name);
  if (preset) return *preset;
  throw BadInput(io::unknown_name("weapon", name,
                                  {presets::weapon_names.begin(), presets::weapon_names.end()}));
}

void print_weapon_heading(const std::string& name, const std::string& path) {
  fmt::print("{:<36} {}\n", io::printable(name), path);
}

/// The defaults of a path's own part were taken from its preset's weapon, so they keep their tags.
/// Using any other default for this weapon is our decision.
std::optional<Evidence> evidence_of_default(const WeaponConfig<float>& config,
                                            const std::string& field, const FieldInfo& info) {
  if (!io::weapon_uses(config, field)) return std::nullopt;
  for (const char* idle : {"charge.pairs", "fire.ammunition", "fire.rpm_"}) {
    if (field.rfind(idle, 0) == 0) return std::nullopt;
  }
  const std::string part = field.substr(0, field.find('.'));
  return part == name_of(config.path) || part == "lock" ? info.evidence : Evidence::ours;
}

void print_preset(const std::string& name, bool of_soldier) {
  const presets::WeaponPreset<float> preset = preset_named(name, of_soldier);
  std::map<Evidence, std::vector<std::string>, std::greater<>> tagged;
  visit_fields(preset.config, [&](const FieldPath& path, const auto& node, const FieldInfo& info) {
    using Node = std::decay_t<decltype(node)>;
    std::vector<std::string> values;
    if constexpr (is_leaf<Node>) {
      values.push_back(leaf_text(node));
    } else if constexpr (std::is_same_v<Node, decltype(preset.config.fire.modes)>) {
      for (const FireMode mode : node) values.push_back(leaf_text(mode));
    }
    const std::string field(path.text().view());
    if (values.empty() || field.rfind("fire.modes[", 0) == 0) return;
    std::optional<Evidence> evidence = preset.evidence_of(&node);
    if (!evidence) evidence = evidence_of_default(preset.config, field, info);
    if (evidence) tagged[*evidence].push_back(fmt::format("{}={}", field, fmt::join(values, "/")));
  });
  print_weapon_heading(name, io::path_label(preset.config));
  for (const auto& [evidence, items] : tagged) {
    fmt::print("  [{}]  {}\n", name_of(evidence), wrapped_list(items, 7));
  }
  fmt::print("\n");
}

void print_table_weapon(const io::TableWeapon<float>& weapon) {
  const std::string refusal =
      weapon.cannot_fire.empty() ? "" : ", cannot fire: " + weapon.cannot_fire;
  print_weapon_heading(weapon.name, io::path_label(weapon.config) + refusal);
  std::vector<std::string> items;
  items.reserve(weapon.assumed.size());
  for (const io::Assumption& assumption : weapon.assumed) items.push_back(assumption.text());
  if (!items.empty()) fmt::print("  assumed  {}\n", wrapped_list(items, 11));
}

void print_names(const char* heading, std::vector<std::string> names) {
  for (std::string& name : names) name = io::printable(name);
  if (!names.empty()) fmt::print("{}\n  {}\n", heading, wrapped_list(names, 2));
}

/// A row that is not valid does not hide the others, but it does set the exit status.
ExitStatus print_table(const io::WeaponTables& tables, const io::CombatTables& combat) {
  std::vector<std::string> names = combat.names();
  if (names.empty()) names = tables.names();
  std::map<std::string, std::size_t> firing_by_path;
  std::size_t firing = 0;
  std::vector<std::string> problems;
  for (std::size_t row = 0; row < names.size(); ++row) {
    const io::Result<io::TableWeapon<float>> weapon =
        combat.empty() ? tables.weapon_at(row) : combat.weapon(tables, names[row]);
    if (!weapon.ok()) {
      problems.push_back(weapon.problem().message());
      print_weapon_heading(names[row], "cannot fire: " + problems.back());
      continue;
    }
    print_warnings(weapon->warnings);
    print_table_weapon(*weapon);
    if (!weapon->cannot_fire.empty()) continue;
    ++firing;
    ++firing_by_path[io::path_label(weapon->config)];
  }
  std::vector<std::string> counts;
  counts.reserve(firing_by_path.size());
  for (const auto& [path, count] : firing_by_path)
    counts.push_back(fmt::format("{} {}", count, path));
  fmt::print("\n{} of {} weapons can fire\n  {}\n", firing, names.size(), wrapped_list(counts, 2));
  print_names("missiles and arcs of no weapon", tables.unmatched_names());
  print_names("columns not used", combat.unused_columns(tables));
  for (const std::string& message : problems) fmt::print(stderr, "aimstep: {}\n", message);
  return problems.empty() ? ExitStatus::done : ExitStatus::bad_input;
}

}  // namespace

ExitStatus weapons_command(const WeaponsOptions& options) {
  if (options.table) {
    const io::WeaponTables tables =
        or_throw(io::WeaponTables::open(*options.table, options.missiles, options.arcs));
    print_warnings(tables.warnings());
    const io::CombatTables combat = or_throw(io::CombatTables::open(
        options.ammunition, options.damage, options.explosions, options.charges));
    print_warnings(combat.warnings());
    if (!options.exported) return print_table(tables, combat);
    const io::TableWeapon<float> weapon = or_throw(combat.weapon(tables, *options.exported));
    fmt::print("{}", or_throw(io::weapon_as_table(weapon.name, weapon.config)));
  } else if (options.exported) {
    fmt::print("{}",
               or_throw(io::weapon_as_table(
                   *options.exported, preset_named(*options.exported, options.soldier).config)));
  } else {
    for (const char* name : presets::weapon_names) print_preset(name, options.soldier);
    fmt::print("{}\n", evidence_legend);
  }
  return ExitStatus::done;
}

}  // namespace aimstep::tool
