// solo.cpp and match.cpp call steps that only steps.cpp compiles.
#include <aimstep/scene/reference_scene.hpp>
#include <cstdio>
#include <memory>

#include "match.hpp"
#include "solo.hpp"
#include "world.hpp"

aimstep::SceneHit<> World::sweep(const aimstep::Sweep<>& query) {
  static const auto ground = [] {
    aimstep::ReferenceScene<> scene;
    scene.add_plane({}, aimstep::Vec3<>::up());
    return scene;
  }();
  return ground.sweep(query);
}

namespace {

struct Game {
  aimstep::SimulationConfig<> solo_config;
  aimstep::SimulationState<> solo;
  aimstep::MatchConfig<> config;
  aimstep::MatchState<> match;
  aimstep::MatchInput<> input;
  aimstep::MatchOutput<> out;
};

}  // namespace

int main() {
  const auto game = std::make_unique<Game>();
  join(game->match, game->config);
  game->input.players[0].fire = true;
  int alone = 0;
  int in_match = 0;
  for (int tick = 0; tick < 30; ++tick) {
    alone += play_solo(game->solo, game->solo_config, game->input.players[0]) ? 1 : 0;
    play_match(game->match, game->config, game->input, game->out);
    in_match += game->out.players[0].character.firing.fired ? 1 : 0;
  }
  std::printf("%d shots alone, and %d in a match\n", alone, in_match);
}
