// The configuration, and the ways to change it. It is valid at all times.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "aimstep/character/simulation.hpp"
#include "aimstep/io/weapon_table.hpp"
#include "range/game/json.hpp"

namespace aimstep::range {

class Armoury {
 public:
  /// The presets, with magazines.
  Armoury();

  const SimulationConfig<float>& config() const { return config_; }
  const std::string& name(std::size_t slot) const { return slots_[slot].name; }

  /// Every value that can be tuned; those under `weapon.` belong to the one in `slot`.
  Json fields_view(std::size_t slot) const;

  /// The reason why nothing changed, or nothing.
  std::optional<io::Problem> tune(std::size_t slot, std::string_view path, std::string_view text);

  /// Takes back all tuning. Weapons from tables stay in their slots.
  void reset();

  void equip(std::size_t slot, const io::TableWeapon<float>& weapon);

 private:
  struct Slot {
    std::string name;
    /// By path, for the values that are not defaults. A table's values have no tag.
    std::map<std::string, std::optional<Evidence>> tags;
  };

  SimulationConfig<float> config_;
  SimulationConfig<float> untuned_;
  std::vector<Slot> slots_;
  std::uint32_t equipped_ = 0;
};

}  // namespace aimstep::range
