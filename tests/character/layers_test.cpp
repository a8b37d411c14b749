// Every query's layers come from the configuration.
#include "support/catch.hpp"
#include "support/random_play.hpp"

namespace aimstep::test::layering {

constexpr std::uint32_t rock = 1U << 8U;
constexpr std::uint32_t friends = 1U << 9U;
constexpr std::uint32_t foes = 1U << 10U;

/// Walls and bodies all round, some within arm's reach.
template <class T>
Playground<T> furnished(const char* weapon, std::uint32_t walls, std::uint32_t bodies) {
  Playground<T> world(weapon);
  world.skeleton = humanoid_skeleton<T>();
  world.scene = {};
  world.scene.add_plane({}, Vec3<T>::up(), walls);
  world.scene.add_box({1.5, 0, 1.5}, {0.2, 4, 1.5}, 0, walls);
  world.scene.add_box({0, -1.5, 1.5}, {4, 0.05, 1.5}, 0, walls);
  world.scene.add_box({-2, 0, 1.6}, {1.5, 1.5, 0.2}, 0, walls);
  world.scene.add_ramp({0, 3, 0.5}, {1, 2, 0.5}, 0, walls);
  world.scene.add_sphere({0.6, -0.8, 1.6}, 0.3, {}, bodies);
  world.scene.add_sphere({0.3, 0.9, 1.4}, 0.3, {0, 0, 0.5}, bodies);
  world.scene.add_sphere({0, 12, 2}, 3, {}, bodies);
  world.scene.add_sphere({-3, 15, 2}, 1, {}, bodies);
  return world;
}

TEST_CASE("a world on other layers plays the same, once they are configured", "[character]") {
  std::uint64_t seed = 0;
  for (const char* name : every_path) {
    INFO(name);
    Playground<float> usual = furnished<float>(name, layer::environment, layer::target);
    if (++seed % 3 == 0) usual.config.character.camera_kind = CameraKind::orbit;
    Playground<float> other = furnished<float>(name, rock, foes);
    CharacterConfig<>& config = other.config.character = usual.config.character;
    config.wall_layers = config.camera.collision.layers = rock;
    other.weapon().layers = {rock, foes};
    // Whoever asks for the usual layers starts inside this.
    other.scene.add_sphere({}, 1000, {}, layer::shootable);

    Random random = make_stream(seed, Stream::visual);
    usual.fire_a_volley();
    other.fire_a_volley();
    for (int tick = 0; tick < 200; ++tick) {
      play_randomly(usual, random);
      other.input = usual.input;
      REQUIRE(difference(usual.run().displayed_camera, other.run().displayed_camera).empty());
    }
    CHECK(difference(usual.state.character, other.state.character).empty());
    REQUIRE(usual.count(EventKind::hit) > 0);
    REQUIRE(usual.events.size() == other.events.size());
    for (std::size_t i = 0; i < usual.events.size(); ++i) {
      Event<> expected = usual.events[i];
      if (expected.layers != 0) expected.layers = expected.layers == layer::target ? foes : rock;
      REQUIRE(difference(other.events[i], expected).empty());
    }
  }
}

TEST_BOTH("a fence stops the body, and neither shots nor the camera", "[character]") {
  Playground<TestType> world;
  world.config.character.wall_layers |= rock;
  world.scene.add_box({0, 1, 2}, {5, 0.05, 2}, 0, rock);
  world.scene.add_box({0, -0.6, 2}, {5, 0.05, 2}, 0, rock);
  const EntityId target = world.add_target();
  world.input.move = {0, 1};
  world.fire_a_volley();
  CHECK(gap(world.out.walk.position.y, 0.95 - 0.42) < 1e-3);
  CHECK(world.out.camera.position.y < -0.65);
  CHECK(world.first(EventKind::hit).entity == target);
}

TEST_BOTH("locks and arcs seek foes only, and a friend in the way is still hit", "[character]") {
  const auto hits_on = [](const char* weapon, std::uint32_t team, double x) {
    Playground<TestType> world(weapon);
    world.weapon().layers = {layer::environment, friends | foes, foes};
    const EntityId body = world.scene.add_sphere({x, 15, 1.7}, 0.4, {}, team);
    world.weapon().lock.cone_deg = 20;
    world.fire_a_volley();
    world.run(60);
    return std::count_if(world.events.begin(), world.events.end(), [&](const auto& event) {
      return event.kind == EventKind::hit && event.entity == body;
    });
  };
  for (const char* seeker : {"arc_thrower", "missile_launcher"}) {
    INFO(seeker);
    CHECK(hits_on(seeker, foes, 1.2) > 0);
    CHECK(hits_on(seeker, friends, 1.2) == 0);
  }
  CHECK(hits_on("assault_rifle", friends, 0.5) > 0);
}

}  // namespace aimstep::test::layering
