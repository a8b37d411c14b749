#include "aimstep/replay/replay.hpp"

#include <fmt/format.h>

#include "commands.hpp"
#include "common/read_bytes.hpp"

namespace aimstep::tool {

ExitStatus replay_command(const ReplayOptions& options) {
  const std::string file = read_bytes(options.file, largest_file_size);
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(file.data());
  const bool in_double = is_double_recording(bytes, file.size());
  const ReplayResult result =
      in_double ? replay<double>(bytes, file.size()) : replay<float>(bytes, file.size());
  if (result.error) {
    throw BadInput(Problem{printable(options.file), 0, "", printable(result.error->reason.view())});
  }
  if (result) {
    fmt::print("replayed {} ticks in {}, all as recorded\nfinal hash {:016x}\n", result.ticks,
               in_double ? "double" : "float", result.hash);
    return ExitStatus::done;
  }
  fmt::print("diverged at tick {}, after {} ticks as recorded\n", result.diverged_tick.value_or(0),
             result.ticks);
  if (result.simulation_version != simulation_version) {
    fmt::print("it was recorded with simulation version {}, and this is {}\n",
               result.simulation_version, simulation_version);
  }
  return ExitStatus::comparison_failed;
}

}  // namespace aimstep::tool
