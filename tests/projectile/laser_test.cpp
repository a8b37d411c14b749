#include "aimstep/projectile/laser.hpp"

#include <vector>

#include "aimstep/scene/reference_scene.hpp"
#include "support/catch.hpp"

namespace aimstep::test::laser {

template <class T>
struct Beam {
  Tick tick{};
  ReferenceScene<T> scene{};
  LaserState<T> state{};
  LaserInput<T> input{false, {{1, -2, 0}}};  // the camera is behind the muzzle, and to its right
  int starts = 0;
  int ends = 0;
  int firing_steps = 0;
  std::vector<Refusal> refusals{};

  LaserOutput<T> run(bool trigger, double seconds) {
    LaserOutput<T> out;
    input.trigger = trigger;
    for (auto left = std::lround(seconds * tick.rate); left > 0; --left, ++tick.index) {
      out = step(state, {}, input, tick, scene);
      starts += out.started;
      ends += out.ended;
      firing_steps += out.firing_steps;
      if (out.refusal != Refusal::none) refusals.push_back(out.refusal);
    }
    return out;
  }
};

TEST_BOTH("a laser fires after half a second, the same at any tick rate", "[projectile]") {
  Beam<TestType> beam{{0, GENERATE(2, 30, 60, 120, 144, 1000)}};
  const double tick = 1.0 / beam.tick.rate;
  const auto warming = beam.run(true, 0.5 - tick);
  CHECK_FALSE(warming.beam);
  CHECK(warming.heat == 0);
  CHECK(beam.run(true, tick).started);
  const auto out = beam.run(true, 2);
  CHECK(out.warmup == 100);
  CHECK(gap(out.heat, 8 * 121 * frame) < 1e-5);
  CHECK(beam.firing_steps == 121);
  CHECK(beam.run(false, tick).ended);
  CHECK(beam.starts == 1);
  CHECK(beam.ends == 1);
}

TEST_BOTH("a released laser loses its warm-up, holds its heat and then cools", "[projectile]") {
  Beam<TestType> beam;
  const double heat = beam.run(true, 3).heat;
  CHECK(beam.run(false, 0.1).warmup == 50);
  const auto held = beam.run(false, 0.4);
  CHECK(held.phase == LaserPhase::holding);
  CHECK(held.heat == heat);
  const auto cooled = beam.run(false, 2);
  CHECK(cooled.phase == LaserPhase::cooling);
  CHECK(gap(cooled.heat, heat - 10) < 1e-5);
  beam.run(false, 3);
  CHECK(difference(beam.state, {}).empty());
}

TEST_BOTH("a laser overheats after 12.5 s of fire and refuses until it is cool", "[projectile]") {
  Beam<TestType> beam;
  CHECK(beam.run(true, 13 - frame).heat == 100);
  const auto half_cool = beam.run(true, 2.5);
  CHECK(half_cool.phase == LaserPhase::overheated);
  CHECK(half_cool.heat == 50);
  CHECK_FALSE(beam.run(true, 3 - frame).beam);
  CHECK(beam.firing_steps == 750);
  CHECK(beam.run(true, frame).started);
  CHECK(beam.refusals == std::vector{Refusal::overheated});
}

TEST_BOTH("a beam ends on the focus, or on cover that only the muzzle has", "[projectile]") {
  Beam<TestType> beam;
  CHECK(gap(beam.run(true, 1).end, {1, 200, 0}) < 1e-4);

  beam.scene.add_box({1, -1, 0}, {0.2, 0.2, 0.2});  // between the camera and the muzzle
  const EntityId target = beam.scene.add_sphere({1, 21, 0}, 1);
  const auto clear = beam.run(true, frame);
  CHECK(clear.impact.entity == target);
  CHECK(gap(clear.end, {1, 20, 0}) < 1e-4);

  const EntityId cover = beam.scene.add_box({0, 3, 0}, {0.5, 1, 1});
  const auto blocked = beam.run(true, frame);
  CHECK(blocked.impact.entity == cover);
  CHECK(gap(blocked.focus, {1, 20, 0}) < 1e-4);
  CHECK(gap(blocked.end, {0.1, 2, 0}) < 1e-4);

  const EntityId wall = beam.scene.add_box({}, {2, 0.1, 1});
  const auto buried = beam.run(true, frame);
  CHECK(buried.impact.entity == wall);
  CHECK(all_finite(buried));
}

TEST_BOTH("a cancelled laser keeps its heat and needs a new press", "[projectile]") {
  Beam<TestType> beam;
  const double heat = beam.run(true, 1).heat;
  cancel_laser(beam.state);
  const auto out = beam.run(true, frame);
  CHECK(out.ended);
  CHECK(out.heat == heat);
  CHECK_FALSE(beam.run(true, 1).beam);
  beam.run(false, frame);
  CHECK(beam.run(true, 0.5).started);
}

TEST_BOTH("a laser reports a closed gate or no direction once per press", "[projectile]") {
  Beam<TestType> beam;
  beam.input.gate = Refusal::forbidden;
  beam.run(true, 1);
  beam.run(false, 1);
  beam.run(true, 1);
  beam.input = {false, {{}, {}}};
  beam.run(true, 1);
  CHECK(beam.starts == 0);
  CHECK(beam.refusals ==
        std::vector{Refusal::forbidden, Refusal::forbidden, Refusal::no_direction});
}

TEST_BOTH("a laser keeps its state on bad input", "[projectile]") {
  Beam<TestType> beam;
  beam.run(true, 1);
  const auto before = beam.state;
  beam.input.muzzle.x = not_a_number;
  CHECK(beam.run(false, frame).faults.bad_input);
  CHECK(difference(beam.state, before).empty());
  CHECK(refused_field(LaserConfig<TestType>{}).empty());
}

}  // namespace aimstep::test::laser
