#include "range/game/armoury.hpp"

#include <array>
#include <type_traits>

#include "aimstep/core/field_path.hpp"
#include "aimstep/io/names.hpp"
#include "aimstep/io/number.hpp"
#include "aimstep/presets/weapons.hpp"

namespace aimstep::range {
namespace {

using io::problem;
using io::Result;

/// In the order of `presets::weapon_names`; a beam and a stream have none.
constexpr std::array<std::int32_t, 10> magazine_sizes{45, 75, 16, 15, 10, 4, 12, 0, 3, 0};
static_assert(magazine_sizes.size() == presets::weapon_names.size());

/// What the panel shows of a configuration: all but the tick rate and the weapons that are not
/// held.
struct Tunable {
  WeaponConfig<float> weapon;
  CharacterConfig<float> character;
  SprayConfig<float> spray;

  Tunable(const SimulationConfig<float>& config, std::size_t slot)
      : weapon(config.character.weapons[slot]), character(config.character), spray(config.spray) {
    character.weapons.clear();
  }

  SimulationConfig<float> merged_into(SimulationConfig<float> config, std::size_t slot) const {
    const auto weapons = config.character.weapons;
    config.character = character;
    config.character.weapons = weapons;
    config.character.weapons[slot] = weapon;
    config.spray = spray;
    return config;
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
  config_.character.slope_fit.enabled = true;  // or a crawl would cut into the ramp
  config_.character.weapons.clear();
  for (const char* preset_name : presets::weapon_names) {
    presets::WeaponPreset<float> preset = *presets::find_weapon(preset_name);
    preset.set(preset.config.fire.magazine_size, magazine_sizes[slots_.size()], Evidence::ours);
    (void)config_.character.weapons.push_back(preset.config);
    Slot& slot = slots_.emplace_back(Slot{preset_name, {}});
    for (const Setting& setting : weapon_settings(preset.config)) {
      if (const auto tag = preset.evidence_of(setting.address)) slot.tags[setting.path] = tag;
    }
  }
  untuned_ = config_;
}

Json Armoury::fields_view(std::size_t slot) const {
  const auto untuned = values_of(settings_of(Tunable(untuned_, slot)));
  Json::array_t views;
  for (const Setting& setting : settings_of(Tunable(config_, slot))) {
    const FieldInfo& info = setting.field.info;
    const bool tuned = differs(setting, untuned);
    const auto own = slots_[slot].tags.find(setting.path);
    const auto tag = own != slots_[slot].tags.end() ? own->second : info.evidence;
    views.push_back({{"path", setting.path},
                     {"kind", setting.kind()},
                     {"value", io::field_text(setting.field)},
                     {"unit", info.unit},
                     {"options", setting.options()},
                     {"evidence", tuned ? "tuned" : (tag ? name_of(*tag) : "table")}});
    if (info.range.has_low && info.range.has_high) {
      views.back().update({{"low", info.range.low}, {"high", info.range.high}});
    }
  }
  return views;
}

std::optional<io::Problem> Armoury::tune(std::size_t slot, std::string_view path,
                                         std::string_view text) {
  Tunable tunable(config_, slot);
  Result<double> value = problem("is not a field");
  for (const Setting& setting : settings_of(tunable)) {
    if (setting.path == path) value = setting.parse(io::trimmed(text));
  }
  if (!value.ok()) return problem(fmt::format("{}: {}", path, value.problem().cause));
  if (const Validation error = set_field(tunable, path, *value)) {
    return problem(fmt::format("{}: {}", path, error->reason.view()));
  }

  const SimulationConfig<float> tuned = tunable.merged_into(config_, slot);
  if (const Validation error = validate(tuned)) {
    std::string field(error->field.view());
    const std::string held = fmt::format("character.weapons[{}]", slot);
    if (field.rfind(held, 0) == 0) field.replace(0, held.size(), "weapon");
    return problem(fmt::format("{} {}", field, error->reason.view()));
  }
  config_ = tuned;
  return std::nullopt;
}

void Armoury::reset() {
  config_ = untuned_;
}

void Armoury::equip(std::size_t slot, const io::TableWeapon<float>& weapon) {
  WeaponConfig<float> config = weapon.config;
  config.key.instance = ++equipped_;  // so that it counts as a swap, and has its own magazine
  config_.character.weapons[slot] = untuned_.character.weapons[slot] = config;

  slots_[slot] = {weapon.name, {}};
  const auto defaults = values_of(weapon_settings({}));
  for (const Setting& setting : weapon_settings(config)) {
    if (differs(setting, defaults)) slots_[slot].tags[setting.path] = std::nullopt;
  }
  for (const io::Assumption& assumed : weapon.assumed) {
    slots_[slot].tags["weapon." + assumed.field] = assumed.evidence;
  }
}

}  // namespace aimstep::range
