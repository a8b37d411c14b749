#include <fmt/format.h>

#include <cstdio>
#include <utility>

#include "aimstep/replay/baked_level.hpp"
#include "cli/bad_input.hpp"
#include "cli/commands.hpp"
#include "cli/output/output_files.hpp"
#include "cli/scenario/level_file.hpp"
#include "cli/scenario/summary.hpp"

namespace aimstep::tool {

ExitStatus bake_command(const BakeOptions& options) {
  const io::LevelImport how{options.z_up ? io::UpAxis::z : io::UpAxis::y, options.scale};
  if (const Validation error = validate(how)) {
    throw BadInput(fmt::format("--{} {}", error->field.view(), error->reason.view()));
  }
  std::vector<std::string> inputs;
  LevelSource source = or_throw(read_level_file(options.level, how, inputs));
  OutputFiles files(inputs);
  OutputFile* const output = options.output ? &files.open(*options.output) : nullptr;

  const auto [low, high] = extent_of(source);
  const std::size_t surfaces = source.surface_names.size();
  const Level level = or_throw(level_of(std::move(source), options.level));
  const Bytes bytes = save_level(level);
  if (output != nullptr) output->write({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
  std::FILE* const report = files.uses_standard_output() ? stderr : stdout;
  files.commit();

  const auto print = [&](const char* label, const auto& value) {
    fmt::print(report, "{}", summary_line(label, fmt::format("{}", value)));
  };
  const auto span = [](Real<double> from, Real<double> to) {
    const auto shown = [](Real<double> x) { return abs(x) < 0.005 ? 0 : x.raw(); };  // not -0.00
    return fmt::format("{:.2f} to {:.2f}", shown(from), shown(to));
  };
  fmt::print(report, "{}\n", io::printable(options.level));
  print("triangles", level.triangle_count());
  print("dropped", level.dropped_triangles());
  print("colliders", level.collider_count());
  print("surfaces", surfaces);
  print("extent", fmt::format("x {}, y {}, z {} m", span(low.x, high.x), span(low.y, high.y),
                              span(low.z, high.z)));
  print("bytes", bytes.size());
  print("hash", fmt::format("{:016x}", level.hash()));
  if (options.output) fmt::print(report, "wrote {}\n", io::printable(*options.output));
  return ExitStatus::done;
}

}  // namespace aimstep::tool
