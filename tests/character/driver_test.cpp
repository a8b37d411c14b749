#include "aimstep/character/driver.hpp"

#include "support/catch.hpp"
#include "support/playground.hpp"

namespace aimstep::test::driver {

using Input = CharacterInput<>;

struct Host {
  FrameDriver<> driver;
  std::vector<Input> ticks;

  DriverOutput frame(double seconds, const Input& input = {}) {
    return driver.advance(seconds, input, [&](const Input& tick) { ticks.push_back(tick); });
  }
};

TEST_CASE("the frame rate changes neither the number of ticks nor the bits", "[character]") {
  Playground<float> reference;
  reference.input.fire = true;
  reference.run(120);

  const int rate = GENERATE(4, 30, 60, 144, 1000);
  Playground<float> world;
  FrameDriver<> driver;
  for (int i = 0; i < 2 * rate; ++i) {
    const DriverOutput out = driver.advance(1.0 / rate, reference.input, [&](const Input& input) {
      world.input = input;
      world.run();
    });
    REQUIRE((out.ratio >= 0 && out.ratio < 1 && out.dropped_ticks == 0));
  }
  CHECK(difference(world.state, reference.state).empty());
}

TEST_CASE("time beyond the catch-up budget is dropped and reported", "[character]") {
  Host host;
  const DriverOutput out = host.frame(1 + 0.5 / 60);
  CHECK(out.ticks == 15);
  CHECK(out.dropped_ticks == 45);
  CHECK(gap(out.ratio, 0.5) < 1e-6);
  CHECK(host.frame(0.5 / 60).ticks == 1);
}

TEST_CASE("taps and releases shorter than a tick are not lost", "[character]") {
  Host host;
  Input input;
  for (const bool down : {true, false, true, false}) {
    input.fire = down;
    input.stance = down ? StanceRequest::prone : StanceRequest::none;
    host.frame(0.001, input);
  }
  REQUIRE(host.ticks.empty());
  host.frame(5.0 / 60, input);
  std::string seen;
  for (const Input& tick : host.ticks) seen += tick.fire ? "x" : ".";
  CHECK(seen == "x.x..");
  CHECK(host.ticks[0].stance == StanceRequest::prone);
  CHECK(host.ticks[1].stance == StanceRequest::none);
}

TEST_CASE("a modifier's flag that is set for one frame reaches one tick", "[character]") {
  Modifiers<>::fields([](const char* name, auto flag, const FieldInfo& = {}) {
    if constexpr (std::is_same_v<decltype(flag), bool Modifiers<>::*>) {
      for (int when = 0; when < 4; ++when) {
        INFO(name << " in frame " << when);
        Host host;
        const bool usual = Modifiers<>{}.*flag;
        for (int i = 0; i < 12; ++i) {
          Input input;
          input.modifiers.*flag = usual != (i == when);
          host.frame(1.0 / 240, input);
        }
        std::string seen;
        for (const Input& tick : host.ticks) seen += tick.modifiers.*flag != usual ? "x" : ".";
        CHECK(seen == "x..");
      }
    }
  });
}

TEST_CASE("a button that chatters ends in its true position, without a backlog", "[character]") {
  Host host;
  Input input;
  for (int i = 0; i <= 100; ++i) {
    input.aim = i % 2 == 0;
    host.frame(0, input);
  }
  host.frame(0.1, input);
  CHECK((host.ticks[3].aim && host.ticks[4].aim && host.ticks[5].aim));
}

TEST_CASE("mouse movement is neither dropped nor counted twice", "[character]") {
  Random random{3};
  Host host;
  double moved = 0;
  for (int i = 0; i < 500; ++i) {
    Input input;
    input.look.x = uniform(random, 0, 0.01);
    moved += input.look.x.raw();
    host.frame(i % 50 == 0 ? 0.4 : uniform(random, 0, 0.03), input);
  }
  host.frame(0.1);
  double delivered = 0;
  for (const Input& tick : host.ticks) delivered += tick.look.x.raw();
  CHECK(gap(delivered, moved) < 1e-6);
}

TEST_CASE("a frame of unusable length is reported and runs no tick", "[character]") {
  Host host;
  CHECK(host.frame(GENERATE(-1.0, not_a_number, infinity)).faults.bad_input);
  CHECK(host.ticks.empty());
  CHECK(host.frame(1.0 / 60).ticks == 1);
}

TEST_CASE("an impulse reaches exactly one tick, at any frame rate", "[character]") {
  const int rate = GENERATE(10, 60, 500);
  Host host;
  Input input;
  input.impulse = {1, 0, 2};
  host.frame(1.0 / rate, input);
  host.frame(1.0 / rate, input);
  host.frame(0.1);
  Vec3<> sum;
  for (const Input& tick : host.ticks) sum += tick.impulse;
  CHECK(gap(sum, {2, 0, 4}) == 0);
}

TEST_CASE("a fitting, a refill and a tap of the newer buttons each reach one tick", "[character]") {
  Host host;
  Input once;
  once.fit = {{0, 5}};
  once.refill = 2;
  once.next_fire_rate = once.scope = once.assisted = true;
  Input lasting;
  lasting.modifiers.climate = Climate::cold;
  lasting.aim_at.active = true;
  lasting.aim_at.entity = 7;
  host.frame(0.001, once);
  host.frame(0.04, lasting);
  REQUIRE(host.ticks.size() == 2);
  once.modifiers = lasting.modifiers;
  once.aim_at = lasting.aim_at;
  CHECK(difference(host.ticks[0], once).empty());
  CHECK(difference(host.ticks[1], lasting).empty());
}

TEST_CASE("drops and pick-ups reach one tick each, in the order of their frames", "[character]") {
  Host host;
  Input picks;
  picks.pick_up = {{1, 5}};
  Input drops;
  drops.drop = {1};
  host.frame(0.001, picks);
  host.frame(0.05, drops);
  REQUIRE(host.ticks.size() == 3);
  CHECK(difference(host.ticks[0], picks).empty());
  CHECK(difference(host.ticks[1], drops).empty());
  CHECK(difference(host.ticks[2], {}).empty());

  for (int i = 0; i < 16; ++i) CHECK_FALSE(host.frame(0, drops).faults);
  CHECK(host.frame(0, drops).faults.out_of_capacity);
}

}  // namespace aimstep::test::driver
