#include <fmt/format.h>

#include <cerrno>
#include <cstring>
#include <fstream>

#include "aimstep/io/names.hpp"
#include "aimstep/replay/stream.hpp"
#include "cli/bad_input.hpp"
#include "cli/commands.hpp"
#include "cli/match/match_stage.hpp"
#include "cli/traces/version_note.hpp"

namespace aimstep::tool {
namespace {

template <class T>
ReplayResult replay_in(RecordingReader& reader) {
  return reader.is_match() ? MatchStage<T>::replay(reader) : reader.replay<T>();
}

}  // namespace

ExitStatus replay_command(const ReplayOptions& options) {
  const std::string name = io::printable(options.file);
  const auto unreadable = [&] {
    return BadInput(fmt::format("{}: cannot be read: {}", name, std::strerror(errno)));
  };
  std::ifstream file(options.file, std::ios::binary);
  if (!file) throw unreadable();
  RecordingReader reader(file);
  const ReplayResult result =
      reader.is_double() ? replay_in<double>(reader) : replay_in<float>(reader);
  if (file.bad()) throw unreadable();
  if (result) {
    fmt::print("replayed {} ticks in {}, all as recorded\nfinal hash {:016x}\n", result.ticks,
               reader.is_double() ? "double" : "float", result.hash);
    return ExitStatus::done;
  }
  const std::string note =
      result.simulation_version == 0
          ? ""
          : version_note(name, result.simulation_version, "this tool", simulation_version);
  if (result.error) {
    const std::string cause = io::printable(result.error->reason.view()) + "\n" + note;
    throw BadInput(io::Problem{name, 0, "", std::string(io::trimmed(cause))});
  }
  fmt::print("diverged at tick {}, after {} ticks as recorded\n{}",
             result.diverged_tick.value_or(0), result.ticks, note);
  return ExitStatus::comparison_failed;
}

}  // namespace aimstep::tool
