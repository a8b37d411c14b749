#include "range/game/armoury.hpp"

#include <algorithm>
#include <type_traits>
#include <utility>

#include "aimstep/core/field_path.hpp"
#include "aimstep/core/hash.hpp"
#include "aimstep/io/config_text.hpp"
#include "aimstep/io/names.hpp"
#include "aimstep/io/number.hpp"
#include "aimstep/presets/characters.hpp"

namespace aimstep::range {
namespace {

using io::problem;
using io::Result;

constexpr std::size_t most_undone = 50;

/// What the panel shows of the tuning: all but the weapons that are not held.
struct Tunable {
  WeaponConfig<float> weapon;
  CharacterConfig<float> character;
  SprayConfig<float> spray;

  Tunable(const Tuning& tuning, const WeaponConfig<float>& held)
      : weapon(held), character(tuning.character), spray(tuning.spray) {
    character.weapons.clear();
  }

  Tuning merged_with(const Tuning& old, std::size_t slot) const {
    Tuning merged{character, spray};
    merged.character.weapons = old.character.weapons;
    merged.character.weapons[slot] = weapon;
    return merged;
  }

  template <class F>
  static constexpr void fields(F&& f) {
    f("weapon", &Tunable::weapon);
    f("character", &Tunable::character);
    f("spray", &Tunable::spray);
  }
};

/// A leaf or the length of a list.
struct Setting {
  std::string path;
  FieldValue field;
  const void* address = nullptr;

  bool is_real() const { return field.kind == FieldKind::float32; }
  const char* kind() const {
    if (field.name_count > 0) return "choice";
    return is_real() ? "real" : "integer";
  }
  std::vector<std::string> options() const { return {field.names, field.names + field.name_count}; }

  /// A choice gives its position.
  Result<double> parse(std::string_view typed) const {
    for (std::size_t i = 0; i < field.name_count; ++i) {
      if (typed == field.names[i]) return static_cast<double>(i);
    }
    if (field.name_count > 0) return problem(io::unknown_name("value", typed, options()));
    if (!is_real()) return io::parse_number(typed);
    const Result<float> number = io::parse_number<float>(typed);
    return number.ok() ? Result<double>(*number) : number.problem();
  }
};

template <class Root>
std::vector<Setting> settings_of(const Root& root, const std::string& prefix = "") {
  std::vector<Setting> settings;
  const auto add = [&](const std::string& path, const void* address, const FieldInfo& info) {
    settings.push_back({prefix + path, *get_field(root, path), address});
    settings.back().field.info = info;
  };
  visit_fields(root, [&](const FieldPath& path, const auto& node, const FieldInfo& info) {
    using Node = std::decay_t<decltype(node)>;
    if constexpr (is_leaf<Node>) {
      add(path.text().c_str(), &node, info);
    } else if constexpr (is_list<Node>) {
      if constexpr (!std::is_same_v<typename Node::Item, WeaponConfig<float>>) {
        add((path.text() << ".count").c_str(), &node, FieldInfo("", info.evidence));
      }
    }
  });
  return settings;
}

std::vector<Setting> weapon_settings(const WeaponConfig<float>& weapon) {
  return settings_of(weapon, "weapon.");
}

std::map<std::string, double> values_of(const std::vector<Setting>& settings) {
  std::map<std::string, double> values;
  for (const Setting& setting : settings) values[setting.path] = setting.field.number.raw();
  return values;
}

bool differs(const Setting& setting, const std::map<std::string, double>& values) {
  const auto found = values.find(setting.path);
  return found == values.end() || found->second != setting.field.number.raw();
}

}  // namespace

Armoury::Armoury() {
  const auto soldier = presets::find_character("soldier");
  const auto tags_of = [&](const std::vector<Setting>& settings) {
    Tags tags;
    for (const Setting& setting : settings) {
      if (const auto tag = soldier->evidence_of(setting.address)) tags[setting.path] = tag;
    }
    return tags;
  };
  preset_.tuning = std::make_shared<const Tuning>(Tuning{soldier->config, {}});
  for (const WeaponConfig<float>& weapon : soldier->config.weapons) {
    preset_.slots.push_back(
        {presets::weapon_names.at(preset_.slots.size()), weapon, tags_of(weapon_settings(weapon))});
  }
  character_tags_ = tags_of(settings_of(soldier->config, "character."));
  now_ = preset_;
}

bool Armoury::is_preset() const {
  return state_hash(*now_.tuning) == state_hash(*preset_.tuning);
}

Json Armoury::fields_view(std::size_t slot) const {
  const Slot& held = now_.slots[slot];
  const auto untuned = values_of(settings_of(Tunable(*preset_.tuning, held.untuned)));
  Json::array_t views;
  for (const Setting& setting :
       settings_of(Tunable(*now_.tuning, now_.tuning->character.weapons[slot]))) {
    const FieldInfo& info = setting.field.info;
    const Tags& tags = setting.path.rfind("weapon.", 0) == 0 ? held.tags : character_tags_;
    const auto own = tags.find(setting.path);
    const auto tag = own != tags.end() ? own->second : info.evidence;
    const char* source = tag ? name_of(*tag) : "table";
    views.push_back({{"path", setting.path},
                     {"kind", setting.kind()},
                     {"value", io::field_text(setting.field)},
                     {"unit", info.unit},
                     {"options", setting.options()},
                     {"evidence", differs(setting, untuned) ? "tuned" : source}});
    if (info.range.has_low && info.range.has_high) {
      views.back().update({{"low", info.range.low}, {"high", info.range.high}});
    }
  }
  return views;
}

std::optional<io::Problem> Armoury::tune(std::size_t slot, std::string_view path,
                                         std::string_view text) {
  Tunable tunable(*now_.tuning, now_.tuning->character.weapons[slot]);
  Result<double> value = problem("is not a field");
  for (const Setting& setting : settings_of(tunable)) {
    if (setting.path == path) value = setting.parse(io::trimmed(text));
  }
  if (!value.ok()) return problem(fmt::format("{}: {}", path, value.problem().cause));
  if (const Validation error = set_field(tunable, path, *value)) {
    return problem(fmt::format("{}: {}", path, error->reason.view()));
  }

  const auto tuned = std::make_shared<const Tuning>(tunable.merged_with(*now_.tuning, slot));
  if (const Validation error = validate(*tuned)) {
    std::string field(error->field.view());
    const std::string held = fmt::format("character.weapons[{}]", slot);
    if (field.rfind(held, 0) == 0) field.replace(0, held.size(), "weapon");
    return problem(fmt::format("{} {}", field, error->reason.view()));
  }
  change_to({tuned, now_.slots, fmt::format("{} {}", slot, path)});
  return std::nullopt;
}

void Armoury::equip(std::size_t slot, const io::TableWeapon<float>& weapon) {
  const auto tuning = std::make_shared<Tuning>(*now_.tuning);
  auto& weapons = tuning->character.weapons;
  // A key that no slot has, so that it counts as a swap and has its own magazine.
  WeaponConfig<float> config = weapon.config;
  const auto has_key = [&](const WeaponConfig<float>& other) { return other.key == config.key; };
  config.key.instance = 1;
  while (std::any_of(weapons.begin(), weapons.end(), has_key)) ++config.key.instance;
  weapons[slot] = config;

  Loadout next{tuning, now_.slots};
  next.slots[slot] = slot_from_table(weapon.name, config);
  for (const io::Assumption& assumed : weapon.assumed) {
    next.slots[slot].tags["weapon." + assumed.field] = assumed.evidence;
  }
  change_to(std::move(next));
}

void Armoury::reset() {
  change_to(preset_);
}

void Armoury::undo() {
  if (earlier_.empty()) return;
  now_ = std::move(earlier_.back());
  now_.last_field.clear();
  earlier_.pop_back();
}

Result<std::string> Armoury::write() const {
  Result<std::string> fields = io::config_to_text(*now_.tuning);
  if (!fields.ok()) return fields;
  std::string text = "names = [\n";
  for (const Slot& slot : now_.slots) {
    // A string of JSON is one of TOML too.
    text += "  " + Json(slot.name).dump(-1, ' ', false, Json::error_handler_t::replace) + ",\n";
  }
  return text + "]\n" + *fields;
}

std::optional<io::Problem> Armoury::read(const io::NamedText& file) {
  Result<io::Setting> root = io::toml_from_text(file);
  if (!root.ok()) return root.problem();
  std::vector<io::Setting>& keys = root->children;
  if (keys.empty()) return root->problem("it sets nothing");
  const std::size_t slots = preset_.slots.size();
  const auto is_names = [](const io::Setting& key) { return key.name == "names"; };
  std::vector<io::Setting> names;
  if (const io::Setting* list = root->find("names")) {
    if (auto bad = list->expect_items(slots, slots)) return bad;
    names = list->children;
    keys.erase(std::find_if(keys.begin(), keys.end(), is_names));
  }

  const auto tuning = std::make_shared<Tuning>(*preset_.tuning);
  const auto& weapons = tuning->character.weapons;
  if (auto bad = io::assign(*tuning, *root)) return bad;
  if (const Validation error = validate(*tuning)) return root->problem(*error);
  if (weapons.size() != slots) return root->problem(fmt::format("it must have {} weapons", slots));

  Loadout next{tuning, preset_.slots};
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (auto bad = names[i].expect(io::Setting::Type::text)) return bad;
    if (names[i].text != next.slots[i].name || weapons[i].key != next.slots[i].untuned.key)
      next.slots[i] = slot_from_table(names[i].text, weapons[i]);
  }
  change_to(std::move(next));
  return std::nullopt;
}

Armoury::Slot Armoury::slot_from_table(const std::string& name, const WeaponConfig<float>& weapon) {
  constexpr std::size_t longest_name = 200;  // bytes: a line of the file has a limit
  Slot slot{name.substr(0, longest_name), weapon, {}};
  const auto defaults = values_of(weapon_settings({}));
  for (const Setting& setting : weapon_settings(weapon)) {
    if (differs(setting, defaults)) slot.tags[setting.path] = std::nullopt;
  }
  return slot;
}

void Armoury::change_to(Loadout next) {
  if (next.last_field.empty() || next.last_field != now_.last_field) earlier_.push_back(now_);
  if (earlier_.size() > most_undone) earlier_.pop_front();
  now_ = std::move(next);
}

}  // namespace aimstep::range
