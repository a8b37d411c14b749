// The last cell of a trace's row: `simulation version 2`, or `simulation version 2 (as 1: HASH)`
// where an older version would have hashed the same state differently.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "aimstep/core/hash.hpp"
#include "aimstep/io/names.hpp"
#include "aimstep/version.hpp"

namespace aimstep::tool {

/// With no letter, it counts as unnamed. Version 1 refuses any other column that it does not know.
inline constexpr const char* version_column = "_";

/// For a state that no older version has, as a match's is.
inline std::string version_cell() {
  return fmt::format("simulation version {}", simulation_version);
}

/// `hash` is the state's.
template <class State>
std::string version_cell(const State& state, std::uint64_t hash) {
  std::string cell = version_cell();
  for (int version = 1; version < simulation_version; ++version) {
    const std::uint64_t older = state_hash_as_of(version, state);
    if (older != hash) cell += fmt::format(" (as {}: {:016x})", version, older);
  }
  return cell;
}

struct TraceVersion {
  int number = 1;
  bool is_stated = false;
  std::map<int, std::string> older_hashes{};

  /// Nothing for any other cell.
  static std::optional<TraceVersion> from_cell(std::string_view cell) {
    const std::string key = io::name_key(cell);
    std::string_view rest = key;
    const auto word = [&] {
      const std::string_view first = rest.substr(0, rest.find('_'));
      rest.remove_prefix(std::min(first.size() + 1, rest.size()));
      return first;
    };
    const auto whole = [&] {
      const std::string_view digits = word();
      int value = 0;
      std::from_chars(digits.data(), digits.data() + digits.size(), value);
      return value;
    };
    if (word() != "simulation" || word() != "version") return std::nullopt;
    TraceVersion found{whole(), true};
    if (found.number < 1) return std::nullopt;
    while (word() == "as") {
      const int older = whole();
      found.older_hashes[older] = word();
    }
    return found;
  }

  /// `hash` is the row's own.
  std::string hash_as_of(int version, const std::string& hash) const {
    const auto found = older_hashes.find(version);
    return found == older_hashes.end() ? hash : found->second;
  }

  /// Whether any version would give this row the hash `other`.
  bool could_hash_to(const std::string& other, const std::string& hash) const {
    const std::string key = io::name_key(other);
    return key == io::name_key(hash) ||
           std::any_of(older_hashes.begin(), older_hashes.end(),
                       [&](const auto& older) { return older.second == key; });
  }
};

}  // namespace aimstep::tool
