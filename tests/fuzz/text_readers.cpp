#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "aimstep/core/hash.hpp"
#include "aimstep/io/attachment_table.hpp"
#include "aimstep/io/combat_tables.hpp"
#include "aimstep/io/config.hpp"
#include "aimstep/io/csv_line.hpp"
#include "aimstep/io/names.hpp"
#include "aimstep/io/skeleton_table.hpp"
#include "aimstep/io/stance_table.hpp"
#include "aimstep/io/turret_table.hpp"
#include "aimstep/io/weapon_export.hpp"
#include "aimstep/io/weapon_table.hpp"
#include "aimstep/io/zone_table.hpp"
#include "aimstep/presets/humanoid.hpp"
#include "aimstep/presets/weapons.hpp"
#include "cli/bad_input.hpp"
#include "cli/traces/trace_comparer.hpp"
#include "fuzz/readers.hpp"
#include "support/scratch_folder.hpp"

namespace aimstep::fuzz {
namespace {

/// An input that stands for several files has this between them.
constexpr char file_separator = '\x1C';

template <std::size_t Count>
std::array<std::string, Count> split_files(std::string_view input) {
  std::array<std::string, Count> files;
  for (std::string& file : files) {
    file = input.substr(0, input.find(file_separator));
    input.remove_prefix(std::min(file.size() + 1, input.size()));
  }
  return files;
}

std::string sample(const std::string& name) {
  return test::read_file(AIMSTEP_SOURCE_DIR "/tests/tool/tables/" + name);
}

std::string combat_sample(const std::string& name) {
  return test::read_file(AIMSTEP_SOURCE_DIR "/tests/io/tables/" + name + ".csv");
}

void require_printable(std::string text) {
  text.erase(std::remove(text.begin(), text.end(), '\n'), text.end());
  require(!text.empty() && io::printable(text) == text, "a message is plain UTF-8 text");
}

template <class V>
bool accepted(const io::Result<V>& result) {
  if (result.ok()) return true;
  require(!result.problem().cause.empty(), "a refusal has a cause");
  require_printable(result.problem().message());
  return false;
}

io::Result<io::Table> table_of(std::string_view text) {
  const io::TableOptions options{{"name", "rpm", "distance_m"}};
  return io::read_table(io::TableReader::from_text({"table.csv", std::string(text)}, options));
}

void require_round_trip(const io::TableWeapon<float>& weapon) {
  const auto text = io::weapon_as_table(weapon.name, weapon.config);
  require(text.ok(), "a weapon that loads can be written");
  const auto tables = io::WeaponTables::from_text({"copy.csv", *text});
  require(tables.ok(), "a written weapon is a table");
  const auto copy = tables->weapon_at(0);
  require(copy.ok() && state_hash(copy->config) == state_hash(weapon.config),
          "a written weapon reads back the same");
}

/// Calls `use(table, name)` for each of its names, if the input is a table of this kind.
template <class Table, class Use>
void read_each(std::string_view input, const Use& use) {
  const auto table = Table::from_text({"things.csv", std::string(input)});
  if (!accepted(table)) return;
  for (const std::string& warning : table->warnings()) require_printable(warning);
  for (const std::string& name : table->names()) use(*table, name);
}

/// As `aimstep diff` does. True if the traces agree.
bool traces_agree(const std::string& first, const std::string& second,
                  std::optional<double> tolerance) {
  io::TableReader reader = tool::open_trace(second);
  tool::TraceComparer comparer(first, "second", reader.header().columns, tolerance);
  const auto difference = comparer.compare_all(reader);
  require_printable(difference ? difference->report : comparer.summary());
  return !difference;
}

}  // namespace

Seeds table_seeds() {
  return {sample("falloff.csv"), sample("intervals.csv"),
          "\xEF\xBB\xBFTitle;;\r\nName;RPM;Distance (m);\r\n\"a \"\"b\"\";\nc\";1,5;1.250;\r\n",
          "name\trpm\r'=x\t\xE2\x88\x92 1e3\r\xC2\xA0y\t0x1p60\r"};
}

void read_table(std::string_view input) {
  const auto table = table_of(input);
  if (!accepted(table)) return;
  std::size_t line = table->header.line;
  for (const io::Row& row : table->rows) {
    require(row.line() > line && !row.defect(), "rows are whole, and in order");
    line = row.line();
    for (const std::string& column : table->header.columns) {
      const auto number = row.number<float>(column);
      require(!accepted(number) || std::isfinite(*number), "a number is finite");
      require(!accepted(row.integer(column)) || number.ok(), "an integer is a number");
    }
  }
}

Seeds weapons_seeds() {
  const std::string others =
      file_separator + sample("missiles.csv") + file_separator + sample("arcs.csv");
  Seeds seeds{sample("weapons.csv") + others, "name,rpm\nseeker,60\nzapper,\n" + others,
              "name,rpm,fire.modes.size,fire.modes[1],reticle.ticks.size\nlists,60,2,burst,1\n"};
  for (const char* name : presets::weapon_names) {
    seeds.push_back(tool::or_throw(io::weapon_as_table(name, presets::weapon<float>(name))));
  }
  return seeds;
}

void read_weapons(std::string_view input) {
  const auto [weapons, missiles, arcs] = split_files<3>(input);
  const auto tables = io::WeaponTables::from_text({"weapons.csv", weapons},
                                                  {"missiles.csv", missiles}, {"arcs.csv", arcs});
  if (!accepted(tables)) return;
  for (const std::string& warning : tables->warnings()) require_printable(warning);
  for (const std::string& name : tables->unmatched_names()) {
    require(!accepted(tables->weapon(name)), "an unmatched name is no weapon's");
  }
  // One row an input, since a weapon is slow to read under the sanitizers.
  const auto weapon = tables->weapon_at(input.size() % tables->names().size());
  if (!accepted(weapon)) return;
  require(!validate(weapon->config), "a weapon that loads is valid");
  require_round_trip(*weapon);
}

Seeds combat_seeds() {
  const std::string blasts =
      file_separator + combat_sample("explosions") + file_separator + combat_sample("charges");
  const std::string damage = file_separator + combat_sample("damage");
  return {combat_sample("ammunition") + damage + blasts, damage + blasts, damage,
          combat_sample("ammunition")};
}

void read_combat(std::string_view input) {
  static const auto weapons =
      tool::or_throw(io::WeaponTables::open(AIMSTEP_SOURCE_DIR "/tests/tool/tables/weapons.csv"));
  const auto [ammunition, damage, explosions, charges] = split_files<4>(input);
  const auto tables = io::CombatTables::from_text({"a.csv", ammunition}, {"d.csv", damage},
                                                  {"e.csv", explosions}, {"c.csv", charges});
  if (!accepted(tables)) return;
  for (const std::string& warning : tables->warnings()) require_printable(warning);
  const std::vector<std::string> names = weapons.names();
  const std::string& name = names[input.size() % names.size()];
  for (const auto& weapon :
       {tables->weapon(weapons, name), tables->weapon(name, WeaponConfig<>{})}) {
    if (!accepted(weapon)) continue;
    require(!validate(weapon->config), "an armed weapon that loads is valid");
    for (const std::string& warning : weapon->warnings) require_printable(warning);
  }
  const auto explosion = tables->explosion(1);
  require(!accepted(explosion) || !validate(*explosion), "an explosion that loads is valid");
}

Seeds things_seeds() {
  return {combat_sample("zones"), combat_sample("turrets"), combat_sample("attachments"),
          combat_sample("stances")};
}

void read_things(std::string_view input) {
  read_each<io::ZoneTable>(input, [](const io::ZoneTable& table, const std::string& name) {
    const auto entity = table.entity(name);
    if (!accepted(entity)) return;
    require(!validate(entity->health), "an entity that loads is valid");
    require(entity->zone_names.size() == entity->health.zones.size(), "each zone has a name");
  });
  read_each<io::TurretTable>(input, [](const io::TurretTable& table, const std::string& name) {
    const auto turret = table.turret(name);
    require(!accepted(turret) || !validate(turret->config), "a turret that loads is valid");
  });
  read_each<io::AttachmentTable>(
      input, [](const io::AttachmentTable& table, const std::string& name) {
        const auto part = table.attachment(name);
        require(!accepted(part) || !validate(part->config), "an attachment that loads is valid");
      });
  const auto stances = io::StanceTable::from_text({"things.csv", std::string(input)});
  if (accepted(stances)) accepted(stances->character(CharacterConfig<>{}));
}

Seeds skeleton_seeds() {
  std::string text = "joint,parent,x_m,y_m,z_m,qx,qy,qz,qw\n";
  const auto rest = humanoid_rest_pose();
  for (std::size_t i = 0; i < rest.size(); ++i) {
    const Vec3<>& at = rest[i].position;
    text += fmt::format("{},{},{},{},{},0,0,0,1\n", humanoid_joint_names[i], humanoid_parents[i],
                        at.x.raw(), at.y.raw(), at.z.raw());
  }
  return {text};
}

void read_skeleton(std::string_view input) {
  const auto file = io::skeleton_from_text({"rig.csv", std::string(input)}, humanoid_roles());
  if (!accepted(file)) return;
  require(file->names.size() == file->skeleton.size(), "each joint has a name");
  require(!validate(file->skeleton), "a skeleton that loads is valid");
  require_solvable(file->skeleton);
}

Seeds config_seeds() {
  return {"fire.rpm = 450\nfire.modes = ['burst', 'single']\ngun.muzzle = [0, 0.7, 1e-2]\n",
          "path = 'laser'\n[laser]\nheat_limit = 0x10\n[fire.modes]\nsize = 2\n1 = 'burst'\n",
          "charged = true\n[[reticle.ticks]]\nsprite_rotation_deg = -0.0\n"};
}

void read_config(std::string_view input) {
  const auto weapon = io::config_from_text<WeaponConfig<>>({"weapon.toml", std::string(input)});
  if (!accepted(weapon)) return;
  const auto text = io::config_to_text(*weapon);
  require(text.ok(), "a configuration that loads can be written");
  const auto copy = io::config_from_text<WeaponConfig<>>({"copy.toml", *text});
  require(copy.ok() && state_hash(*copy) == state_hash(*weapon),
          "a written configuration reads back the same");
}

Seeds trace_seeds() {
  const std::string trace = sample("trace.csv");
  return {trace + file_separator + trace,
          std::string("tick,hash\n0,a\n1,c\n") + file_separator +
              "tick,hash,_\n0,b,simulation version 2 (as 1: a)\n1,d,simulation version 3\n",
          std::string("tick;yaw_deg;stance\n0;179,9;Prone\n1;1e300;\n") + file_separator +
              "tick,yaw_deg,stance,hash\n0,-179.9,prone,1\n1,0.1,,2\n2,0,,3\n"};
}

void read_trace(std::string_view input) {
  const auto texts = split_files<2>(input);
  const std::string first = scratch_file("first.csv", texts[0]);
  const std::string second = scratch_file("second.csv", texts[1]);
  try {
    const bool close = traces_agree(first, second, 0.5);
    const bool same = traces_agree(first, second, {});
    require(close || !same, "traces that are the same agree within a tolerance");
    require(traces_agree(first, first, {}), "a trace is the same as itself");
  } catch (const tool::BadInput& refusal) {
    require_printable(refusal.what());
  }
}

}  // namespace aimstep::fuzz
