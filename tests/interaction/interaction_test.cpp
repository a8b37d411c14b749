#include "aimstep/interaction/interaction.hpp"

#include <functional>
#include <tuple>
#include <vector>

#include "aimstep/core/event_buffer.hpp"
#include "aimstep/core/event_bus.hpp"
#include "aimstep/scene/reference_scene.hpp"
#include "support/catch.hpp"

namespace aimstep::test::interaction {

constexpr std::uint32_t has_key_card = 1U << 0U;
constexpr std::uint32_t power_is_on = 1U << 1U;

/// An object 1 m ahead of two players, of whom `present` are stepped.
template <class T>
struct Room {
  explicit Room(Interactable<T> item = {}) {
    item.id = id = scene.add_sphere({0, 1, 0}, 0.2, {}, layer::interactable);
    REQUIRE_FALSE(objects.add(item));
    inputs[0].player = 101;
    inputs[1].player = 102;
  }

  /// The events, as text.
  std::string run(int ticks = 1) {
    std::string story;
    for (int i = 0; i < ticks; ++i, ++now.index) {
      for (const std::size_t p : present) {
        outs[p] = step(states[p], {}, inputs[p], now, objects, scene);
        REQUIRE_FALSE(outs[p].faults);
        for (const InteractionEvent& event : outs[p].events) {
          story += std::string(story.empty() ? "" : " ") + name_of(event.change);
          if (event.reason != InteractionReason::none) {
            story += std::string(":") + name_of(event.reason);
          }
        }
      }
    }
    return story;
  }

  std::string tap(std::size_t player = 0) {
    inputs[player].confirm = true;
    std::string story = run();
    inputs[player].confirm = false;
    return story;
  }

  void look_away(std::size_t player = 0) { inputs[player].hand.direction = {0, -1, 0}; }

  ReferenceScene<T, 4> scene;
  Interactables<T, 2> objects;
  EntityId id;
  Tick now;
  std::vector<std::size_t> present{0};
  std::array<InteractionState<T>, 2> states;
  std::array<InteractionInput<T>, 2> inputs;
  std::array<InteractionOutput<T>, 2> outs;
};

template <class T>
Interactable<T> with_steps(std::initializer_list<InteractionStep<T>> steps) {
  return {no_entity, steps};
}

TEST_BOTH("an object highlights, succeeds on a confirm, and comes back", "[interaction]") {
  Room<TestType> room;
  CHECK(room.run(5) == "highlighted");
  room.inputs[0].confirm = true;
  CHECK(room.run(30) == "started step_started step_completed succeeded");
  CHECK(room.run(100) == "idle highlighted");  // a held button does not start it again
  room.look_away();
  CHECK(room.run().empty());
  CHECK(room.outs[0].object == no_entity);
  CHECK(room.run(10) == "idle");
}

TEST_BOTH("a timed step takes its duration at any tick rate", "[interaction]") {
  Room<TestType> room(with_steps<TestType>({{0, 0, 1}}));
  const int rate = room.now.rate = GENERATE(30, 60, 144);
  CHECK(room.tap() == "highlighted started step_started");
  CHECK(room.run(rate / 2).empty());
  CHECK(room.outs[0].progress == 0.5);
  CHECK(room.outs[0].in_use);
  CHECK(room.run(rate / 2 - 1).empty());
  CHECK(room.run() == "step_completed succeeded");
}

TEST_BOTH("steps run in order, each with its text, icon and condition", "[interaction]") {
  Room<TestType> room(with_steps<TestType>(
      {{10, 20, 0, has_key_card}, {11, 21, 0.1, power_is_on}, {12, 22, 0.1, 0, false, true}}));
  const InteractionOutput<TestType>& prompt = room.outs[0];
  CHECK(room.tap() == "highlighted refused:condition_unmet");
  CHECK_FALSE(prompt.conditions_met);
  room.inputs[0].conditions = has_key_card;
  room.run();
  CHECK(room.tap() == "started step_started step_completed");
  CHECK(room.run(60).empty());
  CHECK(prompt.step.description == 11);
  CHECK(prompt.step.icon == 21);
  CHECK(prompt.step_count == 3);
  CHECK(room.tap() == "refused:condition_unmet");
  room.inputs[0].conditions = power_is_on;
  room.run();
  CHECK(room.tap() == "step_started");
  CHECK(room.run(6) == "step_completed step_started");
  CHECK(prompt.step_index == 2);
  CHECK(room.run(6) == "step_completed succeeded");
}

TEST_BOTH("an interaction fails with its reason", "[interaction]") {
  using Input = InteractionInput<TestType>;
  const auto after = [](auto change) {
    Room<TestType> room(with_steps<TestType>({{0, 0, 1, power_is_on, true}}));
    room.inputs[0].conditions = power_is_on;
    room.inputs[0].confirm = true;
    room.run(10);
    change(room.inputs[0]);
    return room.run(10);
  };
  CHECK(after([](Input&) {}).empty());
  CHECK(after([](Input& input) { input.confirm = false; }) == "failed:released");
  CHECK(after([](Input& input) { input.cancel = true; }) == "failed:cancelled");
  CHECK(after([](Input& input) { input.grounded = false; }) == "failed:airborne");
  CHECK(after([](Input& input) { input.conditions = 0; }) == "failed:condition_unmet");
  CHECK(after([](Input& input) { input.hand.origin.y = -2; }) == "failed:out_of_reach");
}

TEST_BOTH("a confirm in the air is refused", "[interaction]") {
  Room<TestType> room;
  room.inputs[0].grounded = false;
  CHECK(room.tap() == "highlighted refused:airborne");
}

TEST_BOTH("a one-shot object stays succeeded and is no longer offered", "[interaction]") {
  Room<TestType> room({no_entity, {}, false});
  room.tap();
  CHECK(room.run(100).empty());
  CHECK(room.tap().empty());
  CHECK(room.outs[0].object == no_entity);
  CHECK(room.objects.items[0].status == InteractionStatus::succeeded);
}

TEST_BOTH("a better-placed neighbour does not steal an interaction", "[interaction]") {
  Room<TestType> room(with_steps<TestType>({{0, 0, 1}}));
  const EntityId neighbour = room.scene.add_sphere({1, 1, 0}, 0.2, {}, layer::interactable);
  REQUIRE_FALSE(room.objects.add({neighbour}));
  room.tap();
  room.inputs[0].hand.direction = {0.6, 0.8, 0};
  CHECK(room.run(60) == "step_completed succeeded");
  room.run();
  CHECK(room.outs[0].object == neighbour);
}

TEST_BOTH("two players share one highlight, and the first confirm wins", "[interaction]") {
  Room<TestType> room(with_steps<TestType>({{0, 0, 1}}));
  room.present = {0, 1};
  CHECK(room.run(3) == "highlighted");
  room.look_away(0);
  CHECK(room.run(10).empty());
  room.inputs[0].hand = {};
  room.inputs[1].confirm = true;
  CHECK(room.tap(0) == "started step_started refused:busy");
  CHECK(room.outs[1].events[0].player == 102);
  room.run(30);
  CHECK(room.outs[1].progress == 0.5);
  CHECK_FALSE(room.outs[1].in_use);
  CHECK(room.run(30) == "step_completed succeeded");
}

TEST_BOTH("a player who vanishes frees the object, and another may resume", "[interaction]") {
  auto item = with_steps<TestType>({{}, {}});
  item.keeps_progress = GENERATE(false, true);
  Room<TestType> room(item);
  room.tap();
  room.present = {1};
  CHECK(room.run(16).empty());
  CHECK(room.run() == "failed:abandoned");
  CHECK(room.run(30) == "idle highlighted");
  room.tap(1);
  CHECK(room.outs[1].status ==
        (item.keeps_progress ? InteractionStatus::succeeded : InteractionStatus::interacting));
}

TEST_CASE("many objects that expire together lose no event", "[interaction]") {
  Interactables<> objects;
  for (EntityId id = 1; id <= 16; ++id) {
    REQUIRE_FALSE(objects.add({id, {}, true, false, 0, InteractionStatus::failed}));
  }
  EmptyScene<> scene;
  InteractionState<> state;
  std::size_t events = 0;
  for (Tick tick; tick.index < 10; ++tick.index) {
    const auto out = step(state, {}, {}, tick, objects, scene);
    CHECK_FALSE(out.faults);
    events += out.events.size();
  }
  CHECK(events == 16);
}

TEST_CASE("with no interactables the scene is never asked", "[interaction]") {
  struct CountingScene : EmptyScene<> {
    int queries = 0;
    void overlap(const Overlap<>& /*query*/, const std::function<void(Collider<>)>& /*visit*/) {
      ++queries;
    }
  } scene;
  Interactables<> objects;
  InteractionState<> state;
  step(state, {}, {}, Tick{}, objects, scene);
  CHECK(scene.queries == 0);
  REQUIRE_FALSE(objects.add({1}));
  step(state, {}, {}, Tick{}, objects, scene);
  CHECK(scene.queries == 1);
}

TEST_BOTH("bad interactables and bad input are refused and change nothing", "[interaction]") {
  Room<TestType> room(with_steps<TestType>({{0, 0, 1}}));
  const auto refused = [&](const Interactable<TestType>& item) {
    return std::string(room.objects.add(item).value_or(ConfigError{}).field.view());
  };
  CHECK(refused({no_entity}) == "id");
  CHECK(refused({room.id}) == "id");
  CHECK(refused({8, {{0, 0, -1}}}) == "steps[0].duration");
  CHECK(refused({8}).empty());
  CHECK(refused({9}) == "items");

  room.tap();
  const auto before = state_hash(room.objects, room.states);
  room.inputs[0].hand.origin.x = not_a_number;
  CHECK(step(room.states[0], {}, room.inputs[0], room.now, room.objects, room.scene).faults);
  CHECK(state_hash(room.objects, room.states) == before);

  room.inputs[0].hand = {};
  CHECK(room.objects.remove(room.id));
  CHECK_FALSE(room.objects.remove(room.id));
  CHECK(room.run().empty());
  CHECK_FALSE(room.outs[0].in_use);
}

TEST_CASE("a terminal's events reach the bus once, though every tick is run again",
          "[interaction]") {
  ReferenceScene<> scene;
  Interactable<> terminal;
  terminal.id = scene.add_box({0, 1, 1}, {0.3, 0.1, 0.3}, 0, layer::interactable);
  terminal.steps = {{/*description*/ 1, /*icon*/ 1, /*duration*/ 0.2, has_key_card},
                    {2, 2, 0.5, 0, /*hold*/ false, /*automatic*/ true}};
  Interactables<> objects;
  const Validation error = objects.add(terminal);
  REQUIRE_FALSE(error);

  int successes = 0;
  EventBuffer<InteractionEvent> buffer;
  EventBus<InteractionEvent> bus;
  const auto subscription = bus.subscribe([&](const InteractionEvent& event) {
    if (event.change == InteractionChange::succeeded) ++successes;
  });

  InteractionState<> state;
  const InteractionInput<> input{/*player*/ 7, {{0, 0, 1}}, /*confirm*/ true, true, has_key_card};
  const auto simulate = [&](Tick tick) {
    const auto out = step(state, {}, input, tick, objects, scene);
    const bool stored = buffer.push_all(out.events);
    buffer.drain(tick.index, [&](const InteractionEvent& event) { bus.publish(event); });
    return stored;
  };
  for (Tick tick; tick.index < 60; ++tick.index) {
    const auto saved = std::pair(state, objects);
    REQUIRE(simulate(tick));
    std::tie(state, objects) = saved;
    REQUIRE(simulate(tick));
  }
  CHECK(successes == 1);
}

}  // namespace aimstep::test::interaction
