#include "level_trial.hpp"

#include <algorithm>
#include <chrono>
#include <stdexcept>

#include "aimstep/character/character.hpp"
#include "aimstep/presets/characters.hpp"
#include "aimstep/presets/weapons.hpp"
#include "levels/referee.hpp"
#include "support/generated_level.hpp"
#include "support/level_play.hpp"

namespace aimstep::bench {
namespace {

constexpr std::size_t settling_ticks = 600;

/// The look and the stick of random play.
std::vector<Controls> any_script(Random& random) {
  CharacterInput<> played;
  std::vector<Controls> script(settling_ticks + LevelWork::ticks);
  for (Controls& controls : script) {
    test::wander(played, random);
    controls = {played.look, played.move};
  }
  return script;
}

LevelMesh one_mesh(const LevelSource& source) {
  if (source.colliders.size() == 1 && source.meshes.size() == 1) return source.meshes.front();
  LevelMesh mesh;
  for (const auto& triangle : test::referee::Triangles(source).all) {
    for (const auto& corner : triangle.corners) {
      mesh.indices.push_back(static_cast<std::uint32_t>(mesh.vertices.size()));
      mesh.vertices.emplace_back(corner.x, corner.y, corner.z);
    }
  }
  return test::built(test::level_of(mesh)).source().meshes.front();
}

}  // namespace

LevelWork queries_in(const Level& level) {
  const test::LevelArea area(level);
  Random random{1};
  LevelWork work;
  for (std::size_t i = 0; i < LevelWork::queries; ++i) {
    const Vec3<> head = area.standing_place(random) + Vec3<>{0, 0, 1.6};
    const Real<float> yaw = draw(random) * radians<float>(360);
    const Vec3<> way = direction_of(yaw, (2 * draw(random) - 1) * radians<float>(30));
    work.rays.push_back({head, head + way * 100});
    work.spheres.push_back({head, head + way * 3, {}, 0.15});
  }
  return work;
}

std::size_t count_hits(const Level& level, const std::vector<Sweep<>>& queries) {
  const LevelScene<> scene(level);
  std::size_t hits = 0;
  for (const Sweep<>& query : queries) {
    SceneHit<> hit = scene.sweep(query);
    benchmark::DoNotOptimize(hit);
    hits += hit.hit ? 1 : 0;
  }
  return hits;
}

MoveResult<> LevelTrial::Scene::move(const MoveRequest<>& request) const {
  if (noted != nullptr) noted->push_back(request);
  return move_capsule(request, static_cast<const LevelScene&>(*this));
}

LevelTrial::LevelTrial(const LevelSource& source)
    : level_(test::built(source)),
      work_(queries_in(level_)),
      config_(presets::character("soldier")) {
  work_.triangles = one_mesh(level_.source());
  config_.weapons = {presets::weapon("assault_rifle")};
  // At the soldier's own 55 degrees, Jolt's characters are off the ground too often to compare.
  config_.walk.walkable_cosine = cos(radians<float>(45));
  const test::LevelArea area(level_);
  Random random{2};
  while (starts_.size() < LevelWork::walkers) {
    CharacterState<> walker;
    walker.seed = starts_.size();
    walker.yaw = draw(random) * 6;
    walker.walk.position = area.standing_place(random);
    const std::vector<Controls> script = any_script(random);
    for (std::size_t index = 0; index < settling_ticks; ++index) tick(walker, script[index], index);
    if (!walker.walk.grounded || walker.firing.fire.sequence == 0) continue;
    starts_.push_back(walker);
    scripts_.emplace_back(script.begin() + settling_ticks, script.end());
  }
  scene_.noted = &work_.moves;
  play();
  scene_.noted = nullptr;
}

LevelPasses LevelTrial::passes() const {
  const auto moves = [this] {
    std::size_t grounded = 0;
    for (const MoveRequest<>& request : work_.moves) {
      MoveResult<> result = scene_.move(request);
      benchmark::DoNotOptimize(result);
      grounded += result.below ? 1 : 0;
    }
    return grounded;
  };
  return {[this] { return count_hits(level_, work_.rays); },
          [this] { return count_hits(level_, work_.spheres); }, moves,
          [this] { return test::built(test::level_of(work_.triangles)).triangle_count(); }};
}

AIMSTEP_NOINLINE void LevelTrial::tick(CharacterState<>& state, const Controls& controls,
                                       std::size_t index) {
  CharacterInput<> input{controls.look, controls.move};
  input.aim = input.fire = true;
  const CharacterOutput<> out =
      step(state, config_, input, Tick{static_cast<std::int64_t>(index)}, shared_, scene_);
  __asm__ volatile("" : : "m"(out));
  if (out.faults) throw std::runtime_error("a timed character's tick reported a fault");
}

void LevelTrial::play() {
  std::vector<CharacterState<>> walkers = starts_;
  for (std::size_t index = 0; index < LevelWork::ticks; ++index) {
    for (std::size_t i = 0; i < walkers.size(); ++i) {
      tick(walkers[i], scripts_[i][index], settling_ticks + index);
    }
  }
}

std::vector<double> LevelTrial::tick_times() {
  std::vector<double> least(LevelWork::ticks * LevelWork::walkers, 1e12);
  for (int round = 0; round < 15; ++round) {
    std::vector<CharacterState<>> walkers = starts_;
    for (std::size_t i = 0; i < least.size(); ++i) {
      const std::size_t who = i % walkers.size();
      const std::size_t index = i / walkers.size();
      const auto start = std::chrono::steady_clock::now();
      tick(walkers[who], scripts_[who][index], settling_ticks + index);
      const std::chrono::duration<double, std::nano> took =
          std::chrono::steady_clock::now() - start;
      least[i] = std::min(least[i], took.count());
    }
  }
  return least;
}

}  // namespace aimstep::bench
