#include "range/game/armoury.hpp"

#include <array>
#include <cmath>
#include <limits>
#include <type_traits>

#include "aimstep/presets/weapons.hpp"
#include "aimstep/io/names.hpp"
#include "aimstep/io/number.hpp"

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

/// A leaf or the length of a list, with its type erased.
struct Setting {
  std::string path;
  FieldInfo info;
  double value = 0;
  const char* kind = "integer";
  double least = 0;  ///< that an integer's type holds
  double most = 0;
  std::vector<std::string> options{};  ///< of a choice, whose value is an index
  const void* address = nullptr;

  bool is_real() const { return std::string_view(kind) == "real"; }

  std::string text() const {
    if (!options.empty()) return options[static_cast<std::size_t>(value)];
    return is_real() ? fmt::format("{}", static_cast<float>(value)) : fmt::format("{}", value);
  }

  Result<double> parse(std::string_view typed) const {
    for (std::size_t i = 0; i < options.size(); ++i) {
      if (typed == options[i]) return static_cast<double>(i);
    }
    if (!options.empty()) return problem(io::unknown_name("value", typed, options));
    if (is_real()) {
      const Result<float> number = io::parse_number<float>(typed);
      return number.ok() ? Result<double>(*number) : number.problem();
    }
    Result<double> number = io::parse_number(typed);
    if (number.ok() && (*number != std::floor(*number) || *number < least || *number > most)) {
      return problem(fmt::format("must be a whole number from {} to {}", least, most));
    }
    return number;
  }
};

template <class Node>
Setting describe(const Node& node) {
  Setting setting;
  if constexpr (is_list<Node>) {
    setting.value = static_cast<double>(node.size());
    setting.most = static_cast<double>(Node::capacity());
  } else if constexpr (is_real<Node>) {
    setting.value = static_cast<float>(node);
    setting.kind = "real";
  } else if constexpr (std::is_enum_v<Node>) {
    setting.value = static_cast<int>(node);
    for (const char* name : enum_names(node)) setting.options.emplace_back(name);
  } else {
    setting.value = static_cast<double>(node);
    setting.least = static_cast<double>(std::numeric_limits<Node>::lowest());
    setting.most = static_cast<double>(std::numeric_limits<Node>::max());
    if (std::is_same_v<Node, bool>) setting.options = {"false", "true"};
  }
  if (!setting.options.empty()) setting.kind = "choice";
  setting.address = &node;
  return setting;
}

template <class Node>
void assign(Node& node, double value) {
  if constexpr (is_list<Node>) {
    node.resize(static_cast<std::size_t>(value));
  } else if constexpr (is_real<Node>) {
    node = value;
  } else {
    node = static_cast<Node>(static_cast<std::int64_t>(value));
  }
}

/// Calls `visit(path, node, info)` for each leaf and each list.
template <class Root, class Visit>
void visit_settings(Root& root, const Visit& visit, const FieldPath& from = {}) {
  const auto filter = [&](const FieldPath& path, auto& node, const FieldInfo& info) {
    using Node = std::decay_t<decltype(node)>;
    if constexpr (is_leaf<Node>) {
      visit(path.text().view(), node, info);
    } else if constexpr (is_list<Node>) {
      if constexpr (!std::is_same_v<typename Node::Item, WeaponConfig<float>>) {
        visit((path.text() << ".count").view(), node, FieldInfo("", info.evidence));
      }
    }
  };
  visit_fields(root, filter, from);
}

template <class Root>
std::vector<Setting> settings_of(const Root& root, const FieldPath& from = {}) {
  std::vector<Setting> settings;
  const auto collect = [&](std::string_view path, const auto& node, const FieldInfo& info) {
    settings.push_back(describe(node));
    settings.back().path = path;
    settings.back().info = info;
  };
  visit_settings(root, collect, from);
  return settings;
}

std::vector<Setting> weapon_settings(const WeaponConfig<float>& weapon) {
  const FieldPath root;
  return settings_of(weapon, {&root, "weapon"});
}

std::map<std::string, double> values_of(const std::vector<Setting>& settings) {
  std::map<std::string, double> values;
  for (const Setting& setting : settings) values[setting.path] = setting.value;
  return values;
}

bool differs(const Setting& setting, const std::map<std::string, double>& values) {
  const auto found = values.find(setting.path);
  return found == values.end() || found->second != setting.value;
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

void Armoury::write_fields(Json& json, std::size_t slot) const {
  const auto untuned = values_of(settings_of(Tunable(untuned_, slot)));
  for (const Setting& setting : settings_of(Tunable(config_, slot))) {
    const bool tuned = differs(setting, untuned);
    const auto own = slots_[slot].tags.find(setting.path);
    const auto tag = own != slots_[slot].tags.end() ? own->second : setting.info.evidence;
    const Range& range = setting.info.range;
    json.add([&] {
      json("path", setting.path)("kind", setting.kind)("value", setting.text());
      json("unit", setting.info.unit).list_of("options", setting.options);
      json("evidence", tuned ? "tuned" : (tag ? name_of(*tag) : "table"));
      if (range.has_low && range.has_high) json("low", range.low)("high", range.high);
    });
  }
}

std::optional<io::Problem> Armoury::tune(std::size_t slot, std::string_view path,
                                           std::string_view text) {
  Tunable tunable(config_, slot);
  Result<double> value = problem("is not a field");
  for (const Setting& setting : settings_of(tunable)) {
    if (setting.path == path) value = setting.parse(io::trimmed(text));
  }
  if (!value.ok()) return problem(fmt::format("{}: {}", path, value.problem().cause));

  visit_settings(tunable, [&](std::string_view at, auto& node, const FieldInfo&) {
    if (at == path) assign(node, *value);
  });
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
