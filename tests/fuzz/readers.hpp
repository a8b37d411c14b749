// For each reader: sound inputs to start from, and a function that reads any bytes and checks what
// must hold for all of them.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>
#include <vector>

namespace aimstep {
template <class T>
struct Skeleton;
}

namespace aimstep::fuzz {

using Seeds = std::vector<std::string>;

/// libFuzzer saves the input that aborts.
inline void require(bool holds, const char* promise) {
  if (holds) return;
  std::fprintf(stderr, "broken promise: %s\n", promise);
  std::abort();
}

/// Writes a file in a folder that goes when the program ends, and returns its path.
std::string scratch_file(const std::string& name, std::string_view content);

void require_solvable(const Skeleton<float>& skeleton);

Seeds table_seeds();
void read_table(std::string_view input);

Seeds weapons_seeds();
void read_weapons(std::string_view input);

Seeds combat_seeds();
void read_combat(std::string_view input);

Seeds things_seeds();
void read_things(std::string_view input);

Seeds skeleton_seeds();
void read_skeleton(std::string_view input);

Seeds config_seeds();
void read_config(std::string_view input);

Seeds trace_seeds();
void read_trace(std::string_view input);

Seeds snapshot_seeds();
void read_snapshot(std::string_view input);

Seeds recording_seeds();
void read_recording(std::string_view input);

Seeds level_seeds();
void read_level(std::string_view input);

Seeds to_server_seeds();
void read_at_server(std::string_view input);

Seeds to_client_seeds();
void read_at_client(std::string_view input);

}  // namespace aimstep::fuzz
