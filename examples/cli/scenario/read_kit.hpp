// The keys of a character, its weapons and its health. Use it through scenario.hpp.
#pragma once

#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include "aimstep/presets/match.hpp"
#include "cli/scenario/scenario.hpp"
#include "cli/scenario/tables.hpp"

namespace aimstep::tool {

/// The weapon's fields under a prefix, so that `rpm` gets `weapon.fire.rpm` as a suggestion.
inline std::vector<std::string> weapon_key_hints(const std::string& prefix) {
  std::vector<std::string> hints;
  const WeaponConfig<float> weapon;
  visit_fields(weapon, [&](const FieldPath& path, const auto& node, const FieldInfo&) {
    if (is_leaf<std::decay_t<decltype(node)>>) hints.push_back(prefix + path.text().c_str());
  });
  return hints;
}

/// `body` is what it has if no key says otherwise.
template <class T>
io::TableEntity<T> read_health(const KeyLayers& layers, const ScenarioTables& tables,
                               io::TableEntity<T> body = {"", "", {}, {"main"}}) {
  if (const Setting* entity = last_of(layers, "entity")) body = tables.entity<T>(*entity);
  for (const Setting* layer : layers) {
    if (const Setting* rating = layer->find("armour_rating")) {
      body.health.rating_factor =
          armour_rating_factor(Real<T>(or_throw(rating->as_number(between(50, 200)))));
    }
    const Setting* health = layer->find("health");
    if (health != nullptr && health->type == Setting::Type::table) {
      assign_checked(body.health, *health);
    } else if (health != nullptr) {
      body.health.zones[main_zone].health =
          static_cast<std::int32_t>(or_throw(health->as_whole(1, most_hit_points)));
    }
  }
  std::vector<std::string>& names = body.zone_names;
  while (names.size() < body.health.zones.size()) names.push_back(std::to_string(names.size()));
  names.resize(body.health.zones.size());
  return body;
}

template <class T>
struct ScenarioKit {
  MatchKit<T> kit;
  KitNames names;
  decltype(FiringState<T>::carried) fire_modes;  ///< up to the last slot for which one is chosen
};

template <class T>
class KitReader {
 public:
  /// `scenario` takes the warnings, and lends its `config.character` to be checked in.
  KitReader(KeyLayers layers, const ScenarioTables& tables, Scenario<T>& scenario)
      : layers_(std::move(layers)), tables_(tables), scenario_(scenario) {}

  ScenarioKit<T> read() {
    read_preset();
    read_weapons();
    read_character();
    choose_fire_modes();
    const io::TableEntity<T> body = read_health<T>(
        layers_, tables_,
        is_soldier_ && !kit_.mounted ? soldier_entity<T>()
                                     : io::TableEntity<T>{"", "", kit_.health, {"main"}});
    kit_.health = body.health;
    read_.names.zones = body.zone_names;
    for (const Setting* layer : layers_) {
      if (const Setting* figure = layer->find("figure")) assign_checked(kit_.figure, *figure);
    }
    return read_;
  }

 private:
  /// Before the weapons and the other keys, which change it.
  void read_preset() {
    if (const Setting* turret = last_of(layers_, "turret")) return read_turret(*turret);
    const auto& known = presets::character_names;
    for (const Setting* layer : layers_) {
      const Setting* character = layer->find("character");
      const Setting* name = character != nullptr ? character->find("preset") : nullptr;
      if (name == nullptr) continue;
      const std::size_t index = or_throw(name->as_choice("preset", {known.begin(), known.end()}));
      kit_.character = presets::character<T>(known.at(index));
      is_soldier_ = true;
    }
    tables_.apply_stances(kit_.character);
  }

  void read_turret(const Setting& turret) {
    kit_ = presets::kit<T>("sentry");
    is_soldier_ = true;
    if (const Setting* name = name_in(turret))
      kit_.turret = tables_.turret<T>(*name, weapons_[0].fire);
    if (turret.type != Setting::Type::table) return;
    allow(turret, field_names<TurretConfig<T>>({"name"}));
    assign_fields(kit_.turret, turret);
    refuse_if(turret, validate(kit_.turret));
  }

  /// The last layer that names weapons chooses them. One that names none tunes the first.
  void read_weapons() {
    const Setting* named = nullptr;
    for (const Setting* layer : layers_) {
      const Setting* weapon = layer->find("weapon");
      if (weapon != nullptr && name_in(*weapon) != nullptr) named = weapon;
    }
    const bool is_list = named != nullptr && named->type == Setting::Type::list;
    const Setting* first = is_list ? items_of(*named, 1, max_weapons).data() : named;
    const Setting* place = first != nullptr ? first : last_of(layers_, "weapon");
    if (first == nullptr && kit_.mounted) {
      read_.names.weapons = {"sentry_gun"};
    } else {
      weapons_.clear();
      carry(place != nullptr ? *place : *layers_.back(),
            first != nullptr ? name_in(*first) : nullptr);
    }
    for (const Setting* layer : layers_) {
      const Setting* weapon = layer->find("weapon");
      if (weapon != nullptr && weapon == named) tune(*first);
      if (weapon != nullptr && name_in(*weapon) == nullptr) tune(*weapon);
    }
    for (std::size_t slot = 1; is_list && slot < named->children.size(); ++slot) {
      carry(named->children[slot], name_in(named->children[slot]));
      tune(named->children[slot]);
    }
  }

  void carry(const Setting& place, const Setting* name) {
    check_weapon_keys(place);
    if (name == nullptr && tables_.has_weapons()) {
      refuse(place, "a weapon of the weapon_table must be named, as in weapon = \"name\"");
    }
    const Setting asked = name != nullptr
                              ? *name
                              : Setting{Setting::Type::text, place.file, place.line,
                                        place.key,           "",         presets::weapon_names[0]};
    io::TableWeapon<T> found = tables_.weapon<T>(asked, is_soldier_);
    if (!found.cannot_fire.empty())
      found.warnings.push_back("it cannot fire: " + found.cannot_fire);
    for (const std::string& warning : found.warnings) scenario_.warn(asked, warning);
    scenario_.assumed_values += found.assumed.size();
    found.config.key.instance = static_cast<std::uint32_t>(weapons_.size());
    (void)weapons_.push_back(found.config);
    read_.names.weapons.push_back(found.name);
  }

  void check_weapon_keys(const Setting& weapon) const {
    const bool is_layer = std::count(layers_.begin(), layers_.end(), &weapon) > 0;
    if (weapon.type != Setting::Type::table || is_layer) return;
    allow(weapon, field_names<WeaponConfig<T>>({"name", "fire_mode", "attachments"}),
          weapon_key_hints(""));
  }

  /// Changes the last weapon that was added.
  void tune(const Setting& setting) {
    if (setting.type != Setting::Type::table) return;
    check_weapon_keys(setting);
    if (const Setting* names = setting.find("attachments")) attach(*names);
    if (const Setting* mode = setting.find("fire_mode")) fire_modes_.at(weapons_.size() - 1) = mode;
    assign_fields(weapons_.back(), setting);
    refuse_if(setting, validate(weapons_.back()));
  }

  void attach(const Setting& names) {
    AttachmentCatalogue<T> parts;
    for_one_or_each(&names, parts.capacity(), [&](const Setting& name) {
      const WeaponAttachment<T> part = tables_.attachment<T>(name);
      const auto shares_slot = [&](const auto& other) { return other.slot == part.slot; };
      if (std::any_of(parts.begin(), parts.end(), shares_slot)) {
        refuse(name, fmt::format("the weapon has another in its {} slot", name_of(part.slot)));
      }
      (void)parts.push_back(part);
    });
    weapons_.back() = with_attachments(weapons_.back(), parts);
  }

  void read_character() {
    for (const Setting* layer : layers_) {
      if (const Setting* character = layer->find("character")) {
        allow(*character, field_names<CharacterConfig<T>>({"preset"}));
        if (const Setting* weapons = character->find("weapons")) {
          refuse(*weapons, "a weapon's fields go under 'weapon'");
        }
        assign_fields(kit_.character, *character);
      }
      scenario_.config.character = kit_.character;
      refuse_if(*layer, validate(scenario_.config));
    }
  }

  void choose_fire_modes() {
    auto& carried = read_.fire_modes;
    for (std::size_t slot = 0; slot < weapons_.size(); ++slot) {
      if (fire_modes_.at(slot) == nullptr) continue;
      std::vector<std::string> modes;
      for (const FireMode mode : weapons_[slot].fire.modes) modes.emplace_back(name_of(mode));
      while (carried.size() <= slot) (void)carried.push_back({weapons_[carried.size()].key});
      carried[slot].selector = position_among(*fire_modes_[slot], "mode for this weapon", modes);
    }
  }

  KeyLayers layers_;
  const ScenarioTables& tables_;
  Scenario<T>& scenario_;
  ScenarioKit<T> read_;
  MatchKit<T>& kit_ = read_.kit;
  BoundedArray<WeaponConfig<T>, max_weapons>& weapons_ = kit_.character.weapons;
  bool is_soldier_ = false;  ///< a preset weapon is then the soldier's own
  std::array<const Setting*, max_weapons> fire_modes_{};  ///< null for the first mode
};

/// The character as the `start` keys place it.
template <class T>
CharacterState<T> read_start(const KeyLayers& layers, const ScenarioKit<T>& kit) {
  const double limit = kit.kit.character.aim.pitch_limit_deg.raw();
  CharacterState<T> state;
  state.firing.carried = kit.fire_modes;
  double yaw_deg = 0;
  double pitch_deg = 0;
  for (const Setting* layer : layers) {
    const Setting* start = layer->find("start");
    if (start == nullptr) continue;
    allow(*start, {"position", "yaw_deg", "pitch_deg", "left_shoulder"});
    state.walk.position = value_or(*start, "position", state.walk.position);
    yaw_deg = number_or(*start, "yaw_deg", yaw_deg, between(-360, 360));
    pitch_deg = number_or(*start, "pitch_deg", pitch_deg, between(-limit, limit));
    state.left_shoulder = value_or(*start, "left_shoulder", state.left_shoulder);
  }
  state.yaw = wrap(radians(Real<T>(yaw_deg)));
  state.pitch = radians(Real<T>(pitch_deg));
  return state;
}

}  // namespace aimstep::tool
