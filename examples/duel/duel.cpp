// Red shoots blue dead across a yard, and every wound is printed.
#include <fmt/format.h>

#include <aimstep/match/match.hpp>
#include <aimstep/presets/match.hpp>
#include <aimstep/scene/level_scene.hpp>
#include <memory>

namespace {

struct Duel {  // too large for a stack
  aimstep::MatchConfig<> config;
  aimstep::MatchState<> state;  // all that a rollback has to copy
  aimstep::MatchInput<> input;
  aimstep::MatchOutput<> out;
};

}  // namespace

int main() {
  aimstep::LevelSource yard;
  yard.add(aimstep::LevelShape<>::box({0, 0, -1}, {30, 30, 1}));
  aimstep::Level level;
  if (build_level(level, yard)) return 1;

  const auto duel = std::make_unique<Duel>();
  auto& [config, state, input, out] = *duel;
  config.kits = {aimstep::presets::kit("soldier")};
  if (validate(config)) return 1;
  const auto red = join(state, config, {{{0, 0, 0}, 0, 1}});  // position, yaw, team
  const auto blue = join(state, config, {{{0, 12, 0}, aimstep::pi, 2}});

  aimstep::CharacterInput<>& shooter = input.players[red.slot];
  shooter.aim = true;
  shooter.aim_at = {true, blue.id};
  while (health_left(state, config, blue.id) > 0 && state.tick < 300) {
    shooter.fire = state.tick >= 60;
    step(state, config, input, aimstep::LevelScene(level, state.movers), out);
    for (const aimstep::MatchEvent<>& event : out.events) {
      if (event.kind != aimstep::MatchEventKind::damage) continue;
      fmt::print("tick {}: {} to the {}, {} left\n", event.tick, event.to_main,
                 aimstep::presets::soldier_zone_names[event.zone], event.health);
    }
  }
}
