// The player's tuning, and the ways to change it. It is valid at all times.
#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "aimstep/io/result.hpp"
#include "aimstep/io/table_weapon.hpp"
#include "aimstep/io/text.hpp"
#include "range/game/cast.hpp"
#include "range/game/json.hpp"

namespace aimstep::range {

class Armoury {
 public:
  /// The soldier's preset.
  Armoury();

  const std::shared_ptr<const Tuning>& tuning() const { return now_.tuning; }
  const std::string& name(std::size_t slot) const { return now_.slots[slot].name; }
  bool is_preset() const;
  bool can_undo() const { return !earlier_.empty(); }

  /// Every value that can be tuned; those under `weapon.` belong to the one in `slot`.
  Json fields_view(std::size_t slot) const;

  /// The reason why nothing changed, or nothing; as from `read`.
  std::optional<io::Problem> tune(std::size_t slot, std::string_view path, std::string_view text);

  void equip(std::size_t slot, const io::TableWeapon<float>& weapon);

  /// Back to the preset, with its own weapons.
  void reset();

  /// Takes back the last of these changes. A run of changes to one field counts as one.
  void undo();

  /// TOML: the weapons' names, and every field.
  io::Result<std::string> write() const;

  /// A field that the file leaves out has the preset's value.
  std::optional<io::Problem> read(const io::NamedText& file);

 private:
  /// By path, for the values that are not defaults. A table's values have no tag.
  using Tags = std::map<std::string, std::optional<Evidence>>;

  struct Slot {
    std::string name;
    WeaponConfig<float> untuned;
    Tags tags;
  };

  struct Loadout {
    std::shared_ptr<const Tuning> tuning;
    std::vector<Slot> slots;
    std::string last_field{};
  };

  static Slot slot_from_table(const std::string& name, const WeaponConfig<float>& weapon);
  void change_to(Loadout next);

  Loadout preset_;
  Tags character_tags_;
  Loadout now_;
  std::deque<Loadout> earlier_;
};

}  // namespace aimstep::range
