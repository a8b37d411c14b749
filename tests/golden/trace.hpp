// A golden trace is a CSV with a row per tick: some readable values, then a short digest of each
// part of the state and of the events, which tells where a difference lies, then the whole hash.
#pragma once

#include <array>
#include <cstdint>
#include <cstdio>
#include <string>
#include <type_traits>

#include "aimstep/core/difference.hpp"
#include "golden/scenarios.hpp"

namespace aimstep::test {

inline std::string hex(std::uint64_t value, int digits = 16) {
  std::array<char, 17> text{};
  std::snprintf(text.data(), text.size(), "%016llx", static_cast<unsigned long long>(value));
  return text.data() + 16 - digits;
}

struct TraceRow {
  std::string names;
  std::string cells;

  void add(const std::string& name, const std::string& cell) {
    names += (names.empty() ? "" : ",") + name;
    cells += (cells.empty() ? "" : ",") + cell;
  }

  /// In millionths, as an integer: C libraries differ in how they print a float.
  template <class T>
  void add(const std::string& name, Real<T> value) {
    add(name + "_e6", std::to_string(to_integer(real_cast<double>(value) * 1000000)));
  }

  template <class State>
  void add_digests(const State& state, int version) {
    for_each_field<State>([&](const char* name, auto member, const FieldInfo& info = {}) {
      if constexpr (!is_leaf<std::decay_t<decltype(state.*member)>>) {
        if (info.simulation_version > version) return;
        add(name, hex(state_hash_as_of(version, state.*member), 3));
      }
    });
  }
};

/// With the columns and hashes of that simulation version.
template <class T>
std::string golden_trace(const GoldenScenario<T>& scenario, int version) {
  Playground<T> world(scenario.weapon);
  world.state.character.seed = 11;
  std::string trace;
  std::uint64_t events_digest = 0;
  for (int tick = 0; tick < scenario.ticks; ++tick) {
    scenario.before_tick(world, tick);
    const std::size_t old_events = world.events.size();
    const CharacterOutput<T>& out = world.run();
    for (std::size_t i = old_events; i < world.events.size(); ++i) {
      events_digest = detail::mix_bits(events_digest + state_hash_as_of(version, world.events[i]));
    }

    TraceRow row;
    row.add("tick", std::to_string(tick));
    row.add("position_y", out.walk.position.y);
    row.add("position_z", out.walk.position.z);
    row.add("climb", out.recoil.climb.y);
    row.add("camera_y", out.camera.position.y);
    row.add("lag", out.follow.lag);
    row.add("muzzle_z", out.muzzle.origin.z);
    row.add("shots", std::to_string(world.count(EventKind::shot)));
    row.add("hits", std::to_string(world.count(EventKind::hit)));
    row.add("faults", world.faults ? "1" : "0");
    row.add_digests(world.state.character, version);
    row.add_digests(world.state.shared, version);
    row.add("pose", hex(state_hash(world.animator.pose), 3));
    row.add("events", hex(events_digest, 8));
    row.add("hash", hex(state_hash_as_of(version, world.state)));
    if (tick == 0) trace = row.names + "\n";
    trace += row.cells + "\n";
  }
  return trace;
}

/// The first tick and column at which two traces differ, or "".
inline std::string first_trace_difference(const std::string& golden, const std::string& now) {
  const auto cell_at = [](const std::string& text, std::size_t start) {
    return start < text.size() ? text.substr(start, text.find_first_of(",\n", start) - start)
                               : "nothing";
  };
  if (golden == now) return "";
  int line = 0;
  std::size_t cell_start = 0;
  std::size_t name_start = 0;
  for (std::size_t i = 0; i < golden.size() && i < now.size() && golden[i] == now[i]; ++i) {
    if (now[i] != ',' && now[i] != '\n') continue;
    cell_start = i + 1;
    name_start = now[i] == ',' ? now.find(',', name_start) + 1 : 0;
    line += now[i] == '\n' ? 1 : 0;
  }
  return (line == 0 ? "the header" : "tick " + std::to_string(line - 1)) + ", field " +
         cell_at(now, name_start) + ": golden " + cell_at(golden, cell_start) + ", now " +
         cell_at(now, cell_start);
}

}  // namespace aimstep::test
