// usage: aimstep_soak TICKS SEED [LEVEL...]
//
// Plays at random in each level for that many ticks, and has every move judged. With no file it
// takes a generated level. Exits with 1 if a move was faulty, or if too few were put to the test.
#include <fmt/format.h>

#include <cstdint>
#include <memory>
#include <string>

#include "aimstep/character/simulation.hpp"
#include "aimstep/presets/characters.hpp"
#include "aimstep/presets/weapons.hpp"
#include "levels/move_judge.hpp"
#include "levels/soak_program.hpp"
#include "support/level_play.hpp"

namespace aimstep::test::soak {

constexpr std::int64_t ticks_of_a_life = 600;

struct JudgedScene : LevelScene<> {
  JudgedScene(const Level& level, const referee::Triangles& triangles)
      : LevelScene(level), judge(triangles) {}

  referee::MoveJudge judge;

  MoveResult<> move(const MoveRequest<>& request) {
    const MoveResult<> result = move_capsule(request, *this);
    const std::int64_t before = judge.verdicts.faults();
    judge.judge(request, result);
    if (judge.verdicts.faults() > before && before < 10) {
      fmt::print("a fault: from {} by {}, half-height {}, walkable {}, to {}\n", request.position,
                 request.displacement, request.half_height, request.walkable_cosine,
                 result.position);
    }
    return result;
  }
};

/// Lives take turns: the default character, and the soldier, who climbs steeper ground.
bool play(const std::string& name, const Level& level, std::int64_t ticks, std::uint64_t seed) {
  const referee::Triangles triangles(level.source());
  JudgedScene scene(level, triangles);
  const LevelArea area(level);
  Random random{seed};
  SimulationConfig<> config;
  const auto state = std::make_unique<SimulationState<>>();
  CharacterInput<> input;
  std::int64_t lives = 0;
  std::int64_t faulty_ticks = 0;
  for (std::int64_t tick = 0; tick < ticks; ++tick) {
    if (tick % ticks_of_a_life == 0 || area.is_below(state->character.walk.position)) {
      config.character = ++lives % 2 == 0 ? presets::character("soldier") : CharacterConfig<>{};
      config.character.weapons = {presets::weapon(presets::weapon_names[lives % 3 == 0 ? 4 : 0])};
      state->character = {};
      state->character.seed = random.state;
      state->character.walk.position = area.standing_place(random);
    }
    wander(input, random);
    faulty_ticks += step(*state, config, input, scene).faults() ? 1 : 0;
  }
  const referee::Verdicts& v = scene.judge.verdicts;
  fmt::print(
      "{}: {} ticks in {} lives; {} open moves and {} along a wall\n"
      "  {} falls through, {} catches, {} sinkings (deepest {:.4f} mm), {} ticks with a fault\n",
      name, v.moves, lives, v.open_moves, v.wall_moves, v.falls, v.catches, v.sinkings,
      v.deepest * 1000, faulty_ticks);
  return v.faults() == 0 && faulty_ticks == 0 && v.moves == ticks && v.open_moves > ticks / 20;
}

}  // namespace aimstep::test::soak

int main(int argc, char** argv) {
  using namespace aimstep::test;
  return run_soak(
      {argv, argv + argc}, [] { return varied_level(48); }, soak::play);
}
