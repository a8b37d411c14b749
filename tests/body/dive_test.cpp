#include "aimstep/body/dive.hpp"

#include "support/catch.hpp"

namespace aimstep::test::dive {

/// A dive launched on tick 0, whose mover is the test.
template <class T>
struct Flight {
  explicit Flight(std::int32_t rate = 60) : now{0, rate} {
    step(state, {}, {true}, now);
    input.grounded = false;
  }

  DiveOutput<T> run(int ticks) {
    DiveOutput<T> out;
    for (int i = 0; i < ticks; ++i) {
      ++now.index;
      out = step(state, {}, input, now);
    }
    return out;
  }

  Tick now;
  DiveState<T> state;
  DiveInput<T> input;
};

TEST_BOTH("a dive starts only upright, on the ground and with none running", "[body]") {
  DiveState<TestType> state;
  const auto attempt = [&](Stance stance, bool grounded, bool interrupted = false) {
    const DiveInput<TestType> input{true, {}, 0, stance, {}, grounded, false, false, interrupted};
    const auto out = step(state, {}, input, Tick{});
    CHECK(out.launched == (out.refusal == DiveRefusal::none));
    return out.refusal;
  };
  CHECK(attempt(Stance::prone, true) == DiveRefusal::prone);
  CHECK(attempt(Stance::stand, false) == DiveRefusal::airborne);
  CHECK(attempt(Stance::stand, true, true) == DiveRefusal::interrupted);
  CHECK(attempt(Stance::crouch, true) == DiveRefusal::none);
  CHECK(attempt(Stance::crouch, true) == DiveRefusal::already_diving);
}

TEST_BOTH("with no level direction a dive goes the actor's way, and keeps its blend", "[body]") {
  DiveState<TestType> state;
  const auto out = step(state, {}, {true, {0, 0, 1}, half_pi}, Tick{});
  CHECK(gap(out.velocity, {5.8, 0, 3.3}) < 1e-6);
  CHECK(gap(step(state, {}, {false, {0, 1, 0}, -1}, Tick{1}).blend, 0.5) < 1e-6);
}

TEST_BOTH("being grounded starts the landing only after more than 0.1 s", "[body]") {
  const std::int32_t rate = GENERATE(10, 30, 60, 144, 1000);
  Flight<TestType> flight(rate);
  flight.input.grounded = true;
  CHECK(flight.run(rate / 10).phase == DivePhase::diving);
  const auto out = flight.run(1);
  CHECK(out.began_landing);
  CHECK(out.stopped);
  CHECK(out.phase_time == 0);
}

TEST_BOTH("a second landed report does not restart the 0.667 s landing", "[body]") {
  Flight<TestType> flight;
  flight.input.grounded = true;
  flight.input.landed = true;
  CHECK(flight.run(1).began_landing);
  const auto later = flight.run(40);
  CHECK(later.phase == DivePhase::landing);
  CHECK_FALSE(later.began_landing);
  CHECK_FALSE(later.sets_velocity);
  CHECK(flight.run(1).end == DiveEnd::landed);
  CHECK(flight.run(1).end == DiveEnd::none);
}

TEST_BOTH("a landing waits for contact, and a late one still stops the body", "[body]") {
  Flight<TestType> flight;
  flight.input.landed = true;
  CHECK_FALSE(flight.run(1).stopped);
  CHECK(flight.run(100).phase == DivePhase::landing);
  flight.input.grounded = true;
  flight.input.velocity = {1, 2, 3};
  const auto out = flight.run(1);
  CHECK(out.sets_velocity);
  CHECK(length(out.velocity) == 0);
  CHECK(out.end == DiveEnd::landed);
}

TEST_BOTH("either phase ends on a time-out, a teleport or an interruption", "[body]") {
  Flight<TestType> waiting;
  waiting.input.landed = GENERATE(false, true);
  waiting.run(waiting.input.landed ? 1 : 0);
  Flight<TestType> teleported = waiting;
  Flight<TestType> interrupted = waiting;
  teleported.input.teleported = true;
  interrupted.input.interrupted = true;
  CHECK(waiting.run(299).end == DiveEnd::none);
  CHECK(waiting.run(1).end == DiveEnd::timed_out);
  CHECK(teleported.run(1).end == DiveEnd::teleported);
  CHECK(interrupted.run(1).end == DiveEnd::interrupted);
  CHECK(interrupted.state.phase == DivePhase::none);
}

}  // namespace aimstep::test::dive
