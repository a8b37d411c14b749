// Imports a model and bakes it, as a game's build would, and loads that as its players would.
#include <aimstep/io/level.hpp>
#include <cstdio>

namespace {

int report(const std::string& message) {
  std::puts(message.c_str());
  return 1;
}

}  // namespace

int main() {
  const auto source = aimstep::io::read_level("courtyard.obj", {aimstep::io::UpAxis::y, 1.0});
  if (!source.ok()) return report(source.problem().message());
  aimstep::Level level;
  if (const auto error = build_level(level, *source)) return report(error->reason.c_str());
  const aimstep::Bytes baked = save_level(level);

  aimstep::Level loaded;
  if (const auto error = load_level(loaded, baked)) return report(error->reason.c_str());
  return loaded.triangle_count() == 26 && loaded.hash() == level.hash() ? 0 : report("it differs");
}
