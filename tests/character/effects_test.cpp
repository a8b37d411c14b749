// What a game does to a character's movement and aim.
#include <set>

#include "support/catch.hpp"
#include "support/playground.hpp"

namespace aimstep::test::effects {

template <class T>
void shove(Playground<T>& world, const Vec3<T>& impulse) {
  world.input.impulse = impulse;
  world.run();
  world.input.impulse = {};
}

TEST_BOTH("a level impulse slides v^2 / 2a at any tick rate, whatever the stance", "[character]") {
  Playground<TestType> world;
  const int rate = world.config.tick_rate = GENERATE(20, 60, 240);
  world.input.stance = GENERATE(StanceRequest::none, StanceRequest::prone);
  world.run(2 * rate);
  shove(world, {6, -8, 0});
  world.run(rate);
  CHECK(gap(flat(world.out.walk.position), {1.5, -2, 0}) < 1e-4);  // 10^2 / (2 * 20) m
  CHECK(length(world.out.walk.velocity) == 0);
  CHECK_FALSE(world.faults);
}

TEST_BOTH("impulses add to each other and to the walk", "[character]") {
  Playground<TestType> walking;
  walking.input.move = {0, 1};
  walking.run(30);
  Playground<TestType> shoved = walking;
  shoved.config.character.walk.push_friction = 0.1;
  shove(shoved, {3, 0, 0});
  shove(shoved, {2, 0, 0});
  const Vec3<TestType> extra = shoved.out.walk.velocity - walking.run(2).walk.velocity;
  CHECK(gap(extra, {5, 0, 0}) < 0.003);
}

TEST_BOTH("an upward impulse throws the character along a parabola", "[character]") {
  Playground<TestType> world;
  shove(world, {4, 0, 5});
  const double t = 0.5;
  CHECK(gap(world.run(29).walk.position, {4 * t, 0, 5 * t - 9.82 * t * t / 2}) < 1e-3);
  CHECK_FALSE(world.out.walk.grounded);
  CHECK(world.run(60).walk.grounded);
  CHECK(world.count(EventKind::landed) == 1);
}

TEST_BOTH("a wall stops a push of any size, and it slides on along the wall", "[character]") {
  Playground<TestType> world;
  world.scene.add_box({2, 0, 2}, {0.01, 50, 2});
  shove(world, {GENERATE(30, 5000), 8, 0});
  for (int tick = 0; tick < 90; ++tick) REQUIRE(world.run().walk.position.x < 1.99 - 0.42 + 1e-3);
  CHECK(world.out.walk.position.x > 1.5);
  CHECK(world.out.walk.position.y > 1.55);  // 8^2 / 40, and more while friction acted across
  CHECK(length(world.out.walk.velocity) == 0);
}

TEST_BOTH("the ground brakes a push during a dive's landing, along a wall too", "[character]") {
  Playground<TestType> world;
  if (GENERATE(false, true)) world.scene.add_box({0.93, 0, 2}, {0.5, 50, 2});
  world.press(&CharacterInput<TestType>::dive);
  while (!world.run().posture.dive.stopped) REQUIRE(world.state.tick < 120);
  const double before = world.out.walk.position.y;
  shove(world, {0.2, 4, 0});
  world.run(15);
  REQUIRE(world.out.posture.dive.phase == DivePhase::landing);
  CHECK(length(world.out.walk.velocity) == 0);
  CHECK(gap(world.out.walk.position.y, before + 0.4) < 0.005);
}

TEST_BOTH("the speed scale scales each gait, but not past a limit that was set", "[character]") {
  Playground<TestType> world;
  world.input.move = {0, 1};
  world.input.modifiers.speed_scale = 0.5;
  CHECK(gap(world.run(120).walk.speed, 1.6) < 1e-4);
  world.input.sprint = true;
  world.input.modifiers.speed_scale = 2;
  CHECK(gap(world.run(120).walk.speed, 11) < 1e-4);
  world.config.character.walk.max_speed = 7;
  CHECK(gap(world.run(120).walk.speed, 7) < 1e-4);
  world.input.modifiers.speed_scale = 0;
  CHECK(world.run(240).walk.speed == 0);
}

TEST_BOTH("the spread scale acts as wider weapon data would", "[character]") {
  Playground<TestType> scaled(GENERATE("pump_shotgun", "flamethrower"));
  scaled.add_target();
  scaled.input.fire = true;
  Playground<TestType> plain = scaled;
  Playground<TestType> wide = scaled;
  scaled.input.modifiers.spread_scale = 4;
  wide.weapon().spread.width_x_mrad *= 4;
  wide.weapon().spread.width_y_mrad *= 4;
  wide.weapon().spray.cone_deg *= 4;
  const auto sent = [](Playground<TestType>& world) {
    return state_hash(world.run().firing.pellets, world.state.shared.spray);
  };
  const std::uint64_t hash = sent(scaled);
  CHECK(hash == sent(wide));
  CHECK(hash != sent(plain));
}

TEST_BOTH("a scripted move goes at its velocity, up steps and not through walls", "[character]") {
  Playground<TestType> world;
  world.scene.add_box({6, 0, 0.1}, {2, 5, 0.1});
  world.scene.add_box({7, 0, 2}, {0.01, 5, 2});
  world.input.move = {0, 1};
  world.input.jump = true;
  world.input.scripted = {true, {12, 0, 9}};
  CHECK(gap(world.run(15).walk.position, {3, 0, 0}) < 1e-3);
  CHECK(gap(world.run(60).walk.position, {6.99 - 0.42, 0, 0.2}) < 2e-3);
  CHECK(world.count(EventKind::jumped) == 0);
  world.input = {};
  CHECK(abs(world.run().walk.velocity.x) < 1e-3);
}

TEST_BOTH("a scripted flight ignores gravity, stops at a ceiling and then falls", "[character]") {
  Playground<TestType> world;
  world.scene.add_box({0, 0, 5}, {5, 5, 0.2});
  world.input.scripted = {true, {0, 1, 2}, false};
  CHECK(gap(world.run(60).walk.position, {0, 1, 2}) < 1e-3);
  CHECK(gap(world.run(60).walk.position, {0, 2, 4.8 - 1.8}) < 2e-3);
  world.input.scripted = {};
  CHECK(gap(world.run(30).walk.position, {0, 2, 3 - 9.82 / 8}) < 2e-3);
  world.run(30);
  CHECK(world.count(EventKind::landed) == 1);
}

TEST_BOTH("a scripted move ends a dive, and refuses another", "[character]") {
  Playground<TestType> world;
  world.press(&CharacterInput<TestType>::dive, 5);
  world.input.scripted = {true, {-1, 0, 0}};
  world.run(60);
  CHECK(world.count(EventKind::dive_ended, "interrupted") == 1);
  CHECK(gap(world.out.walk.position.x, -1) < 1e-3);
  world.press(&CharacterInput<TestType>::dive);
  CHECK(world.count(EventKind::dive_refused, "interrupted") == 1);
}

TEST_BOTH("an effect that makes no sense changes nothing", "[character]") {
  using Input = CharacterInput<TestType>;
  using Spoil = void (*)(Input&);
  const std::array<Spoil, 10> spoils{[](Input& in) { in.impulse.x = not_a_number; },
                                     [](Input& in) {
                                       in.scripted = {true, {infinity, 0, 0}};
                                     },
                                     [](Input& in) { in.modifiers.speed_scale = -1; },
                                     [](Input& in) { in.modifiers.spread_scale = 101; },
                                     [](Input& in) { in.drop = {1}; },
                                     [](Input& in) { in.pick_up = {{1}}; },
                                     [](Input& in) {
                                       in.pick_up = {{0, -1}};
                                     },
                                     [](Input& in) {
                                       in.pick_up = {{0, 0, -1}};
                                     },
                                     [](Input& in) {
                                       in.view = {true, {}, 0, 0, 180};
                                     },
                                     [](Input& in) {
                                       in.view = {true, {}, not_a_number};
                                     }};
  for (const Spoil spoil : spoils) {
    Playground<TestType> world;
    world.input.fire = true;
    spoil(world.input);
    CHECK(world.run().faults.bad_input);
    CHECK(difference(world.state, {}).empty());
  }
}

TEST_CASE("each field of the input is the player's or the game's, never both", "[character]") {
  std::multiset<std::string> whole;
  std::multiset<std::string> parts;
  const auto into = [](std::multiset<std::string>& names) {
    return [&names](const char* name, auto, const FieldInfo& = {}) { names.insert(name); };
  };
  for_each_field<CharacterInput<>>(into(whole));
  for_each_field<CharacterCommand<>>(into(parts));
  for_each_field<CharacterEffects<>>(into(parts));
  CHECK(whole == parts);
}

TEST_CASE("a command and the game's effects make an input, and lose nothing", "[character]") {
  const auto change_all = [](auto& value) {
    visit_fields(value, [](const FieldPath&, auto& node, const FieldInfo&) {
      using Node = std::decay_t<decltype(node)>;
      if constexpr (std::is_same_v<Node, bool>) {
        node = !node;
      } else if constexpr (is_leaf<Node>) {
        node = static_cast<Node>(2);
      } else if constexpr (is_list<Node>) {
        node.resize(1);
      }
    });
  };
  CharacterInput<> input;
  CharacterCommand<> command;
  CharacterEffects<> effects;
  CHECK(difference(input_of(command, effects), input).empty());
  change_all(input);
  change_all(command);
  change_all(effects);
  CHECK(difference(input_of(command, effects), input).empty());
  CHECK(difference(command_of(input), command).empty());
  CHECK_FALSE(input_of(command_of(input)).teleport);
}

}  // namespace aimstep::test::effects
