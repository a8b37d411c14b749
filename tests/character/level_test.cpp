// The whole character in a level of triangles, with things that move.
#include <memory>
#include <vector>

#include "aimstep/character/simulation.hpp"
#include "aimstep/presets/characters.hpp"
#include "aimstep/presets/weapons.hpp"
#include "aimstep/scene/level_scene.hpp"
#include "support/catch.hpp"
#include "support/generated_level.hpp"

namespace aimstep::test::in_a_level {

constexpr std::uint32_t brick = 3;
constexpr std::uint32_t steel = 4;
constexpr EntityId door = 50;

/// A floor, and from 3 m ahead a brick slope.
struct Yard {
  Level level;
  MovingColliders<> moving;
  SimulationConfig<> config;
  SimulationState<> state;
  CharacterInput<> input;
  std::vector<Event<>> hits;

  explicit Yard(double slope_deg) {
    LevelMesh mesh;
    add_sheet(mesh, 8, 16, [&](Real<float> x, Real<float> y) {
      const double up = std::max(y.raw() - 8.0, 0.0);
      return Vec3<>{x - 4, y - 5 + up * (std::cos(slope_deg * degree) - 1),
                    up * std::sin(slope_deg * degree)};
    });
    mesh.surfaces.assign(128, 0);
    mesh.surfaces.resize(256, brick);
    level = built(level_of(mesh));
  }

  void run(int ticks, double door_speed = 0) {
    const LevelScene scene(level, moving);
    for (int tick = 0; tick < ticks; ++tick) {
      if (const MovingCollider<>* found = moving.find(door)) {
        moving.move(door, {found->shape.position + Vec3<>{0, door_speed * frame, 0}, {}}, frame);
      }
      const SimulationOutput<> out = step(state, config, input, scene);
      REQUIRE_FALSE(out.faults());
      out.for_each_event([&](const Event<>& event) {
        if (event.kind == EventKind::hit) hits.push_back(event);
      });
    }
  }
};

double height_reached(const CharacterConfig<>& character, double slope_deg) {
  const auto yard = std::make_unique<Yard>(slope_deg);
  yard->config.character = character;
  yard->input.move.y = 1;
  double highest = 0;
  for (int tick = 0; tick < 270; ++tick) {
    yard->run(1);
    highest = std::max<double>(highest, yard->state.character.walk.position.z);
  }
  return highest;
}

TEST_CASE("the soldier walks up 44 degrees but not 46, and the default stops at 26", "[level]") {
  const CharacterConfig<> soldier = presets::character("soldier");
  REQUIRE(refused_field(soldier).empty());
  CHECK(height_reached(soldier, 44) > 1.5);
  CHECK(height_reached(soldier, 46) < 0.4);  // in the 0.3 s before it slides back
  CHECK(height_reached(soldier, 56) < 0.01);
  CHECK(height_reached({}, 25) > 1.5);
  CHECK(height_reached({}, 27) < 0.01);

  const auto preset = presets::find_character("soldier");
  CHECK(preset->evidence_of(&preset->config.walk.slope_slide.enter_deg) == Evidence::datamined);
  CHECK_FALSE(preset->evidence_of(&preset->config.walk.gravity));
  CHECK_FALSE(presets::find_character("sailor"));
}

TEST_CASE("a hit says what it struck, be it the level or a door that closes in", "[level]") {
  const char* weapon = GENERATE("assault_rifle", "grenade_launcher", "flamethrower");
  CAPTURE(weapon);
  const auto yard = std::make_unique<Yard>(80);
  yard->config.character.weapons = {presets::weapon(weapon)};
  yard->input.aim = yard->input.fire = true;
  yard->run(40);
  REQUIRE_FALSE(yard->hits.empty());
  for (const Event<>& hit : yard->hits) CHECK(hit.surface == brick);

  yard->input.fire = false;
  yard->run(90);
  yard->hits.clear();
  REQUIRE(yard->moving.add(LevelShape<>::box({0, 2.9, 2}, {3, 0.025, 2}),
                           {door, layer::environment, no_entity, steel}));
  yard->input.fire = true;
  yard->run(30, -2);
  REQUIRE_FALSE(yard->hits.empty());
  for (const Event<>& hit : yard->hits) CHECK((hit.entity == door && hit.surface == steel));
}

}  // namespace aimstep::test::in_a_level
