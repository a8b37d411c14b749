// Records a soldier who walks and fires, through the C interface.
// usage: aimstep_c_record_walk RECORDING_TO_WRITE
#include <cstdint>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <vector>

#include "aimstep/interop/c_recording.h"

int main(int argc, char** argv) {
  aimstep_spawn spawn{};
  aimstep_shape ground{};
  aimstep_input input{};
  aimstep_output output{};
  spawn.size = sizeof spawn;
  ground.size = sizeof ground;
  input.size = sizeof input;
  output.size = sizeof output;
  ground.normal.z = input.move.y = 1;
  input.buttons = AIMSTEP_BUTTON_FIRE;

  aimstep_simulation* simulation = nullptr;
  std::uint32_t size = 0;
  bool failed = argc != 2 || aimstep_create(&spawn, &simulation) ||
                aimstep_set_character(simulation, "soldier") ||
                aimstep_add_shape(simulation, &ground, &size) ||
                aimstep_set_recording(simulation, AIMSTEP_RECORDING_RUN);
  for (int tick = 0; tick < 90; ++tick)
    failed = failed || aimstep_step(simulation, &input, &output);

  std::uint64_t hash = 0;
  failed = failed || aimstep_get_hash(simulation, &hash) ||
           aimstep_get_recording_size(simulation, &size);
  std::vector<char> bytes(size);
  if (failed || aimstep_save_recording(simulation, bytes.data(), size, &size)) {
    std::cerr << aimstep_last_error(simulation) << "\n";
    return 1;
  }
  aimstep_destroy(simulation);
  std::cout << "hash " << std::hex << std::setfill('0') << std::setw(16) << hash << "\n";
  return std::ofstream(argv[1], std::ios::binary).write(bytes.data(), size).flush() ? 0 : 1;
}
