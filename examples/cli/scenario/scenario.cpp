#include "cli/scenario/scenario.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <optional>

#include "aimstep/io/names.hpp"
#include "aimstep/io/weapon_table.hpp"
#include "aimstep/presets/characters.hpp"
#include "aimstep/presets/humanoid.hpp"
#include "aimstep/presets/weapons.hpp"
#include "cli/bad_input.hpp"
#include "cli/scenario/command_line.hpp"
#include "cli/scenario/read_input.hpp"
#include "cli/scenario/read_rig.hpp"
#include "cli/scenario/read_scene.hpp"

namespace aimstep::tool {
namespace {

/// The weapon's fields under a prefix, so that `rpm` gets `weapon.fire.rpm` as a suggestion.
std::vector<std::string> weapon_key_hints(const std::string& prefix) {
  std::vector<std::string> hints;
  const WeaponConfig<float> weapon;
  visit_fields(weapon, [&](const FieldPath& path, const auto& node, const FieldInfo&) {
    if (is_leaf<std::decay_t<decltype(node)>>) hints.push_back(prefix + path.text().c_str());
  });
  return hints;
}

/// Text where a table belongs is that table's `name`.
const Setting* name_in(const Setting& setting) {
  return setting.type == Setting::Type::table ? setting.find("name") : &setting;
}

template <class T>
class ScenarioReader {
 public:
  ScenarioReader(const Setting& root, const std::string& path, Scenario<T>& scenario)
      : root_(root), folder_(std::filesystem::path(path).parent_path()), scenario_(scenario) {
    scenario.name = std::filesystem::path(path).filename().string();
    scenario.files.push_back(path);
  }

  void read() {
    allow(root_,
          field_names<SimulationConfig<T>>({"duration_s", "seed", "frame_rate", "weapon",
                                            "weapon_table", "missile_table", "arc_table", "start",
                                            "skeleton", "pose_at_s", "ground", "plane", "box",
                                            "ramp", "target", "interactable", "mesh", "input"}),
          weapon_key_hints("weapon."));
    open_tables();
    read_preset();
    read_weapons();
    read_config();
    choose_fire_modes();
    read_time();
    read_start();
    read_skeleton_keys();
    read_pose_ticks();
    SceneReader<T>(scenario_).read(root_, [&](const Setting& file) { return path_from(&file); });
    read_inputs(root_, scenario_);
  }

 private:
  /// Beside the scenario. One from the command line that is not there is in the working folder.
  std::string path_from(const Setting* setting) const {
    if (setting == nullptr) return "";
    if (text_of(*setting).empty()) refuse(*setting, "must name a file");
    const std::filesystem::path beside = folder_ / text_of(*setting);
    std::error_code ignored;
    if (std::filesystem::exists(beside, ignored)) return beside.string();
    if (is_from_command_line(*setting) && std::filesystem::exists(text_of(*setting), ignored)) {
      return text_of(*setting);
    }
    refuse(*setting, "there is no file " + io::printable(beside.string()));
  }

  void open_tables() {
    const Setting* weapons = root_.find("weapon_table");
    const Setting* missiles = root_.find("missile_table");
    const Setting* arcs = root_.find("arc_table");
    if (weapons == nullptr) {
      for (const Setting* table : {missiles, arcs}) {
        if (table != nullptr) refuse(*table, "needs a weapon_table too");
      }
      return;
    }
    const std::string path = path_from(weapons);
    tables_ =
        or_refuse(io::WeaponTables::open(path, path_from(missiles), path_from(arcs)), *weapons);
    for (const std::string& file : tables_->files()) scenario_.files.push_back(file);
    for (const std::string& warning : tables_->warnings()) scenario_.warnings.push_back(warning);
  }

  void take_weapon(const Setting& name) {
    if (tables_) {
      const io::TableWeapon<T> found = or_refuse(tables_->weapon<T>(text_of(name)), name);
      if (!found.cannot_fire.empty()) {
        scenario_.warnings.push_back(
            name.problem("it cannot fire: " + found.cannot_fire).message());
      }
      scenario_.assumed_values += found.assumed.size();
      return carry(found.name, found.config);
    }
    const auto& known = presets::weapon_names;
    const char* preset = known.at(or_throw(name.as_choice("weapon", {known.begin(), known.end()})));
    carry(preset, presets::weapon<T>(preset));
  }

  void carry(const std::string& name, WeaponConfig<T> config) {
    config.key.instance = static_cast<std::uint32_t>(weapons_.size());
    (void)weapons_.push_back(config);
    scenario_.weapon_names.push_back(name);
  }

  void take_default_weapon(const Setting& place) {
    if (tables_)
      refuse(place, "a weapon of the weapon_table must be named, as in weapon = \"name\"");
    carry(presets::weapon_names[0], presets::weapon<T>(presets::weapon_names[0]));
  }

  void read_weapon(const Setting& setting) {
    const bool tuned = setting.type == Setting::Type::table;
    if (tuned)
      allow(setting, field_names<WeaponConfig<T>>({"name", "fire_mode"}), weapon_key_hints(""));
    if (const Setting* name = name_in(setting)) {
      take_weapon(*name);
    } else {
      take_default_weapon(setting);
    }
    fire_modes_.push_back(tuned ? setting.find("fire_mode") : nullptr);
    if (tuned) assign_fields(weapons_.back(), setting);
    refuse_if(setting, validate(weapons_.back()));
  }

  void read_weapons() {
    weapons_.clear();
    const Setting* setting = root_.find("weapon");
    if (setting == nullptr) return take_default_weapon(root_);
    if (setting->type != Setting::Type::list) return read_weapon(*setting);
    for (const Setting& item : items_of(*setting, 1, max_weapons)) read_weapon(item);
  }

  /// Before the weapons and the other keys, which change it.
  void read_preset() {
    const Setting* character = root_.find("character");
    const Setting* name = character != nullptr ? character->find("preset") : nullptr;
    if (name == nullptr) return;
    const auto& known = presets::character_names;
    const std::size_t index = or_throw(name->as_choice("preset", {known.begin(), known.end()}));
    scenario_.config.character = presets::character<T>(known.at(index));
  }

  void read_config() {
    if (const Setting* character = root_.find("character")) {
      allow(*character, field_names<CharacterConfig<T>>({"preset"}));
      if (const Setting* weapons = character->find("weapons")) {
        refuse(*weapons, "a weapon's fields go under 'weapon'");
      }
      assign_fields(scenario_.config.character, *character);
    }
    assign_fields(scenario_.config, root_, "character");
    refuse_if(root_, validate(scenario_.config));
  }

  void choose_fire_modes() {
    auto& carried = scenario_.start.character.firing.carried;
    for (std::size_t slot = 0; slot < fire_modes_.size(); ++slot) {
      if (fire_modes_[slot] == nullptr) continue;
      std::vector<std::string> modes;
      for (const FireMode mode : weapons_[slot].fire.modes) modes.emplace_back(name_of(mode));
      while (carried.size() <= slot) (void)carried.push_back({weapons_[carried.size()].key});
      carried[slot].selector = position_among(*fire_modes_[slot], "mode for this weapon", modes);
    }
  }

  void read_time() {
    const Setting& duration = need(root_, "duration_s");
    scenario_.ticks =
        scenario_.tick_at(or_throw(duration.as_number(between(0.001, longest_duration_s))));
    scenario_.frame_rate = number_or(root_, "frame_rate", 60, between(1, 10000));
  }

  void read_start() {
    CharacterState<T>& state = scenario_.start.character;
    state.seed = value_or(root_, "seed", state.seed);
    const Setting* start = root_.find("start");
    if (start == nullptr) return;
    allow(*start, {"position", "yaw_deg", "pitch_deg", "left_shoulder"});
    const double limit = scenario_.config.character.aim.pitch_limit_deg.raw();
    state.walk.position = value_or(*start, "position", state.walk.position);
    state.yaw = wrap(radians(Real<T>(number_or(*start, "yaw_deg", 0, between(-360, 360)))));
    state.pitch = radians(Real<T>(number_or(*start, "pitch_deg", 0, between(-limit, limit))));
    state.left_shoulder = value_or(*start, "left_shoulder", false);
  }

  void read_skeleton_keys() {
    const Setting* setting = root_.find("skeleton");
    if (setting == nullptr) return;
    const Setting* name = name_in(*setting);
    const std::vector<std::string> roles{"spine", "neck", "head", "left_arm", "right_arm", "feet"};
    const bool all_typed = std::all_of(roles.begin(), roles.end(), [&](const std::string& role) {
      return setting->find(role) != nullptr;
    });
    if (name != setting) {
      std::vector<std::string> keys = field_names<io::RigImport>({"name", "file", "animate"});
      keys.insert(keys.end(), roles.begin(), roles.end());
      allow(*setting, keys);
    }
    const bool names_file = name != nullptr && std::filesystem::path(name->text).has_extension();
    if (!names_file && (name == setting || (name != nullptr && setting->children.size() == 1))) {
      scenario_.animated = or_throw(name->as_choice("skeleton", {"none", "humanoid"})) == 1;
      if (scenario_.animated) scenario_.skeleton = humanoid_skeleton<T>();
      return;
    }
    const std::string path =
        path_from(names_file && !setting->find("file") ? name : &need(*setting, "file"));
    const io::TableSkeleton<T> rig = read_rig<T>(*setting, path);
    for (const std::string& note : rig.notes)
      scenario_.warnings.push_back(io::printable(path) + ": " + note);
    scenario_.skeleton = rig.skeleton;
    scenario_.files.push_back(path);
    scenario_.retargeted = true;
    // Scenarios from the first release, which all have a table and every role, keep their results.
    scenario_.animated = value_or(*setting, "animate", !(rig.nodes.empty() && all_typed));
  }

  /// A pose at a time is that after the tick that ends there.
  void read_pose_ticks() {
    std::vector<std::int64_t>& ticks = scenario_.pose_ticks;
    const Setting* times = root_.find("pose_at_s");
    if (times == nullptr) {
      constexpr std::int64_t count = 5;
      for (std::int64_t i = 1; i <= count; ++i) ticks.push_back((scenario_.ticks * i - 1) / count);
      return;
    }
    if (scenario_.skeleton.empty() && is_from_command_line(*times)) {
      refuse(*times, "needs a skeleton, such as skeleton = \"humanoid\"");
    }
    const auto add = [&](const Setting& time) {
      const std::int64_t tick = scenario_.tick_at(or_throw(time.as_number(at_least(0))));
      if (tick > scenario_.ticks)
        scenario_.warnings.push_back(time.problem("it is after the end").message());
      ticks.push_back(std::max<std::int64_t>(tick - 1, 0));
    };
    if (times->type != Setting::Type::list) return add(*times);
    for (const Setting& time : items_of(*times, 0, most_drawn_poses)) add(time);
  }

  const Setting& root_;
  std::filesystem::path folder_;
  Scenario<T>& scenario_;
  BoundedArray<WeaponConfig<T>, max_weapons>& weapons_ = scenario_.config.character.weapons;
  std::optional<io::WeaponTables> tables_;
  std::vector<const Setting*> fire_modes_;  ///< by slot; null for the first mode
};

}  // namespace

template <class T>
Scenario<T> read_scenario(const Setting& root, const std::string& path) {
  Scenario<T> scenario;
  ScenarioReader<T>(root, path, scenario).read();
  return scenario;
}

template Scenario<float> read_scenario(const Setting&, const std::string&);
template Scenario<double> read_scenario(const Setting&, const std::string&);

}  // namespace aimstep::tool
