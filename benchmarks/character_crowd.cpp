#include "character_crowd.hpp"

#include <map>
#include <stdexcept>
#include <utility>

#include "aimstep/character/character.hpp"
#include "aimstep/presets/weapons.hpp"

namespace aimstep::bench {
namespace {

/// Costs next to nothing: the floor is level, no wall is in the way, and every shot hits. Its
/// members are opaque calls, as an engine's are, so the tick must build each query and read each
/// answer.
struct FreeScene : EmptyScene<float> {
  AIMSTEP_NOINLINE static SceneHit<float> sweep(const Sweep<float>& query) {
    SceneHit<float> answer;
    if ((query.filter.layers & layer::target) != 0) {
      answer = {true, false, 0.03125, 0, query.to, Vec3<float>::up(), 1, layer::target};
    }
    __asm__ volatile("" : "+m"(answer) : "m"(query));
    return answer;
  }

  AIMSTEP_NOINLINE static MoveResult<float> move(const MoveRequest<float>& request) {
    MoveResult<float> result{flat(request.position + request.displacement), true};
    __asm__ volatile("" : "+m"(result) : "m"(request));
    return result;
  }
};

/// People are out of step with each other, so every tick of a crowd is the same mix of work.
CharacterInput<float> drill_input(std::uint64_t seed, std::uint64_t tick) {
  const std::uint64_t beat = seed * 37 + tick;
  CharacterInput<float> input;
  input.look = {0.01, (beat & 32U) != 0 ? 0.004 : -0.004};
  input.move = {(beat & 64U) != 0 ? 0.6 : -0.6, 0.7};
  input.aim = true;
  input.fire = tick >= seed % 45;  // the rifle fires 8 shots in 45 ticks
  return input;
}

void time_crowd(benchmark::State& state, std::size_t count, bool posed) {
  static std::map<std::pair<std::size_t, bool>, Crowd> crowds;  // slow to settle, so they go on
  Crowd& crowd = crowds.try_emplace({count, posed}, count, posed).first->second;
  for ([[maybe_unused]] auto each : state) crowd.tick();
}

}  // namespace

Drill::Drill(bool posed) {
  config_.weapons = {presets::weapon("assault_rifle")};
  config_.weapons[0].fire.magazine_size = 0;  // a reload would be a rest
  if (posed) skeleton_ = humanoid_skeleton<float>();
}

CharacterState<float> Drill::recruit(std::size_t number, SharedState<float>& shared) {
  CharacterState<float> state;
  state.id = static_cast<EntityId>(number + 2);
  state.seed = number;
  state.yaw = number;
  for (std::int64_t index = 0; index < settling_ticks; ++index) tick(state, shared, index);
  if (state.firing.fire.sequence == 0) throw std::runtime_error("a timed character did not fire");
  return state;
}

AIMSTEP_NOINLINE void Drill::tick(CharacterState<float>& state, SharedState<float>& shared,
                                  std::int64_t index) {
  FreeScene scene;
  const CharacterOutput<float> out =
      step(state, config_, drill_input(state.seed, static_cast<std::uint64_t>(index)), Tick{index},
           shared, scene, Posing{&skeleton_, source_.data(), result_.data()});
  __asm__ volatile("" : : "m"(out));
  if (out.faults) throw std::runtime_error("a timed character's tick reported a fault");
}

CrowdBuild crowd_build() {
  CrowdBuild build{time_crowd, reinterpret_cast<std::uintptr_t>(&look_rotation<float>), true,
                   false};
#if defined(AIMSTEP_NO_ASM)
  build.defended = false;
#endif
#if defined(__OPTIMIZE__)
  build.optimised = true;
#endif
  return build;
}

}  // namespace aimstep::bench
