// A game's own configuration, state and input, among the simulation's.
#include "aimstep/character/extension.hpp"

#include <memory>
#include <sstream>

#include "aimstep/character/driver.hpp"
#include "aimstep/core/origin.hpp"
#include "aimstep/replay/snapshot.hpp"
#include "aimstep/replay/stream.hpp"
#include "aimstep/replay/sync_test.hpp"
#include "support/catch.hpp"
#include "support/playground.hpp"

namespace aimstep::test::extension {

struct HookConfig {
  Real<float> pull = 5;
  template <class F>
  static constexpr void fields(F&& f) {
    f("pull", &HookConfig::pull, {"m/s", Evidence::ours, between(0, 20)});
  }
};

struct HookState {
  Vec3<> anchor{};
  std::uint32_t throws = 0;
  template <class F>
  static constexpr void fields(F&& f) {
    f("anchor", &HookState::anchor, world_position);
    f("throws", &HookState::throws);
  }
};

struct HookInput {
  bool hook = false;
  Real<float> reach = 30;
  template <class F>
  static constexpr void fields(F&& f) {
    f("hook", &HookInput::hook);
    f("reach", &HookInput::reach);
  }
};

int forgotten = 0;  // state that a rollback misses, while it is above 0

/// It asks the scene a question of its own, and pulls the character toward the answer.
struct Hook : Extension<HookConfig, HookState, HookInput> {
  template <class Scene>
  void move(CharacterTurn<>& turn, Scene& scene) {
    if (input.hook) {
      const Vec3<> from = turn.state.walk.position + Vec3<>::up();
      const Sweep<> rope{from, from + Vec3<>::forward() * input.reach, turn.walls()};
      state.anchor = checked_sweep(scene, rope, turn.out.faults).point;
      state.throws += forgotten > 0 ? static_cast<std::uint32_t>(++forgotten) : 1;
      turn.input.impulse += normalize_or(state.anchor - from, {}) * config.pull;
      turn.events.add(EventKind::own, state.anchor);
    }
    CharacterStages::move(turn, scene);
  }
};

using State = ExtendedState<Hook>;
using Input = ExtendedInput<Hook>;

struct Course {
  ExtendedConfig<Hook> config;
  State state;
  ReferenceScene<> scene;

  Course() {
    scene.add_plane({}, Vec3<>::up());
    scene.add_box({0, 11, 2}, {5, 1, 2});
  }

  static Input input(std::int64_t tick) {
    Input input;
    input.fire = true;
    input.own.hook = tick % 20 == 3;
    return input;
  }
};

TEST_CASE("an extension's state is hashed, saved and shifted with the rest", "[replay]") {
  Course course;
  for (int tick = 0; tick < 20; ++tick) {
    step(course.state, course.config, Course::input(tick), course.scene);
  }
  CHECK(gap(course.state.character.walk.position.y, 25.0 / 40) < 1e-4);
  State other;
  REQUIRE_FALSE(load_snapshot(other, save_snapshot(course.state)));
  CHECK(difference(other, course.state).empty());
  ++other.own.throws;
  CHECK(state_hash(other) != state_hash(course.state));
  CHECK(difference(other, course.state) == "own.throws: 2 against 1");
  shift_origin(other, Vec3<>{0, 4, 0});
  CHECK(gap(other.own.anchor, {0, 6, 1}) < 1e-5);

  SimulationState<> plain = course.state;
  REQUIRE_FALSE(load_snapshot(other, save_snapshot(plain)));
  CHECK((other.tick == 20 && other.own.throws == 0));
  CHECK(load_snapshot(plain, save_snapshot(other)));
}

TEST_CASE("an extension's configuration is validated, and its input admitted", "[replay]") {
  Course course;
  course.config.own.pull = 21;
  CHECK(refused_field(course.config) == "own.pull");
  course.config.own.pull = 5;
  course.config.character.weapons = {};
  CHECK(refused_field(course.config) == "character.weapons");
  course.config = {};

  Input input = Course::input(3);
  input.own.reach = not_a_number;
  Recorder<Hook> recorder;
  CHECK(step(course.state, course.config, input, course.scene).faults().bad_input);
  CHECK(recorder.step(course.state, course.config, input, course.scene).faults().bad_input);
  CHECK(difference(course.state, {}).empty());
  CHECK(recorder.ticks() == 0);
}

TEST_CASE("the sync test rolls an extension back, and finds what it forgot", "[replay]") {
  Course course;
  const auto test = std::make_unique<SyncTest<State, Input, 3>>();
  const auto tick = [&](std::int64_t index) {
    return test->step(course.state, Course::input(index),
                      [&](State& state, const Input& input, std::int64_t) {
                        step(state, course.config, input, course.scene);
                      });
  };
  for (int index = 0; index < 23; ++index) REQUIRE_FALSE(tick(index));
  forgotten = 1;
  const std::optional<Desync> desync = tick(23);
  forgotten = 0;
  REQUIRE(desync);
  CHECK(desync->difference.field.view() == "own.throws");
}

TEST_CASE("a recording holds an extension's input, tuning and questions", "[replay]") {
  Course course;
  std::stringstream file;
  RecordingWriter writer(file);
  Recorder<Hook> recorder(writer);
  for (int tick = 0; tick < 50; ++tick) {
    if (tick == 10) course.config.own.pull = 9;
    if (tick == 30) course.state.own.throws = 100;
    recorder.step(course.state, course.config, Course::input(tick), course.scene);
  }
  REQUIRE(writer.finish());

  int own_events = 0;
  const ReplayResult result =
      RecordingReader(file.seekg(0)).replay<Hook>([&](const State&, const auto& out) {
        out.for_each_event(
            [&](const Event<>& event) { own_events += event.kind == EventKind::own; });
      });
  CHECK((result && result.ticks == 50 && own_events == 3));
  CHECK(result.hash == state_hash(course.state));

  file.clear();
  const ReplayResult plain = RecordingReader(file.seekg(0)).replay<float>();
  REQUIRE(plain.error);
  CHECK(plain.error->reason.view().find("'own'") != std::string_view::npos);
}

template <class R, class = void>
constexpr bool records_a_hook = false;
template <class R>
constexpr bool records_a_hook<R, std::void_t<decltype(std::declval<R&>().step(
                                     std::declval<State&>(), std::declval<ExtendedConfig<Hook>&>(),
                                     Input{}, std::declval<ReferenceScene<>&>()))>> = true;
static_assert(records_a_hook<Recorder<Hook>> && !records_a_hook<Recorder<float>>);

TEST_CASE("each of several characters may have an extension's state beside it", "[replay]") {
  Course course;
  std::array<CharacterState<>, 2> characters;
  std::array<HookState, 2> hooks;
  characters[1].id = 77;
  for (std::int64_t tick = 0; tick < 20; ++tick) {
    const Input input = Course::input(tick);
    const std::array<HookInput, 2> buttons{input.own};
    for (std::size_t i = 0; i < 2; ++i) {
      step(characters[i], course.config.character, input, Tick{tick}, course.state.shared,
           course.scene, NoPose{}, Hook{{course.config.own, hooks[i], buttons[i]}});
    }
    step(course.state, course.config, input, course.scene);
  }
  CHECK(state_hash(characters[0], hooks[0]) ==
        state_hash(course.state.character, course.state.own));
  CHECK(characters[1].walk.position.y == 0);
}

struct Idle : Extension<NoFields, NoFields> {};

TEST_CASE("an extension with nothing in it is the plain simulation", "[replay]") {
  Playground<float> plain;
  plain.input.fire = true;
  ExtendedState<Idle> state;
  FrameDriver<Idle>().advance(0.2, {plain.input}, [&](const ExtendedInput<Idle>& input) {
    step(state, ExtendedConfig<Idle>{plain.config}, input, plain.scene);
    plain.run();
  });
  CHECK((state.tick == 12 && state_hash(state) == state_hash(plain.state)));
}

TEST_CASE("a tap of an extension's button between ticks is not lost", "[replay]") {
  FrameDriver<Hook> driver;
  std::string seen;
  for (int i = 0; i < 12; ++i) {
    Input input;
    input.own.hook = i == 1;
    driver.advance(1.0 / 240, input, [&](const Input& tick) { seen += tick.own.hook ? "x" : "."; });
  }
  CHECK(seen == "x..");
}

}  // namespace aimstep::test::extension
