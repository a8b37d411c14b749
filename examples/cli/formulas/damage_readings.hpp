// Players' readings of damage (docs/tool.md), beside what the library gives for them. Bad input
// throws BadInput.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "aimstep/io/table.hpp"

namespace aimstep::tool {

struct DamageReading {
  std::size_t line = 0;
  std::string label;
  std::int64_t measured = 0;
  std::int64_t computed = 0;       ///< with no falloff
  std::int64_t after_falloff = 0;  ///< with one point less for each pellet

  bool is_exact() const { return measured == computed; }
  bool is_exact_with_falloff() const { return is_exact() || measured == after_falloff; }
  /// Within 2% of the reading, with or without that point.
  bool is_close() const;
};

struct DamageReadings {
  std::vector<DamageReading> players;  ///< of main health lost
  std::vector<DamageReading> enemies;  ///< of hits to break a zone; 0 is never
  std::size_t calibrations = 0;
  std::size_t uncalibrated = 0;  ///< of the players: those that take the library's rating factor
};

/// Whether a file is such a table. It reads only the header, and says no to a pipe.
bool holds_damage_readings(const std::string& path);

io::Table read_damage_readings(const std::string& path);

/// T is float or double.
template <class T>
DamageReadings compare_damage_readings(const io::Table& table, double equal_armour);

}  // namespace aimstep::tool
