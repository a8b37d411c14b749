#include "aimstep/replay/sync_test.hpp"

#include <memory>

#include "aimstep/core/event_buffer.hpp"
#include "support/catch.hpp"
#include "support/playground.hpp"

namespace aimstep::test::sync {

TEST_BOTH("rolling back on every tick changes nothing and delivers each event once", "[replay]") {
  using Input = CharacterInput<TestType>;
  using State = SimulationState<TestType>;
  Playground<TestType> plain;
  plain.carry("grenade_launcher");
  plain.add_target();
  Playground<TestType> rolled = plain;

  EventBuffer<Event<TestType>> buffer;
  const auto deliver = [&](const Event<TestType>& event) { rolled.events.push_back(event); };
  const auto advance = [&](State& state, const Input& input, std::int64_t tick) {
    buffer.rewind(tick);
    step(state, rolled.config, input, rolled.scene).for_each_event([&](const auto& event) {
      REQUIRE(buffer.push(event));
    });
  };
  const auto sync = std::make_unique<SyncTest<State, Input>>();
  for (int tick = 0; tick < 90; ++tick) {
    plain.input.fire = tick % 30 > 2;
    plain.input.weapon = tick < 30 ? 0 : 1;
    plain.input.dive = tick == 40;
    plain.run();
    REQUIRE_FALSE(sync->step(rolled.state, plain.input, advance).has_value());
    buffer.drain(sync->final_tick(), deliver);
  }
  buffer.drain(90, deliver);

  CHECK(difference(rolled.state, plain.state).empty());
  REQUIRE(plain.count(EventKind::hit) > 5);
  REQUIRE(rolled.events.size() == plain.events.size());
  for (std::size_t i = 0; i < plain.events.size(); ++i) {
    CHECK(difference(rolled.events[i], plain.events[i]).empty());
  }
}

TEST_CASE("the sync test names state that is kept outside the rollback", "[replay]") {
  Random outside;
  SwayState<> state;
  SyncTest<SwayState<>, bool> sync;
  const auto advance = [&](SwayState<>& sway, bool cheats, std::int64_t /*tick*/) {
    if (cheats) sway.phase.y = draw(outside);
  };
  for (int tick = 0; tick < 12; ++tick) REQUIRE_FALSE(sync.step(state, false, advance).has_value());
  const Desync desync = sync.step(state, true, advance).value_or(Desync{});
  CHECK(desync.tick == 12);
  CHECK(desync.difference.field.view() == "phase.y");
  CHECK(desync.difference.ulps > 0);
}

}  // namespace aimstep::test::sync
