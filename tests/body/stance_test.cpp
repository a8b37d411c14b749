#include "aimstep/body/stance.hpp"

#include "aimstep/scene/reference_scene.hpp"
#include "support/catch.hpp"

namespace aimstep::test::stance {

template <class T>
struct Room {
  explicit Room(Stance stance) : state{stance} { scene.add_plane({}, Vec3<T>::up()); }

  StanceOutput<T> ask(StanceRequest request, int ticks = 1) {
    StanceOutput<T> out = step(state, config, {request}, now, scene);
    for (int i = 1; i < ticks; ++i) out = step(state, config, {}, now, scene);
    return out;
  }

  ReferenceScene<T, 4> scene;
  StanceConfig<T> config;
  StanceState<T> state;
  Tick now;
};

TEST_BOTH("a stance change moves the centre and the mesh so that the feet stay put", "[body]") {
  Room<TestType> room(Stance::stand);
  room.config.prone_half_height = 0.2;
  double center = 0.9;
  for (const auto request : {StanceRequest::crouch, StanceRequest::prone, StanceRequest::stand}) {
    for (int i = 0; i < 40; ++i) {
      const auto out = room.ask(request);
      center += out.center_shift;
      CHECK(gap(center + out.mesh_offset, 0) < 1e-6);
      CHECK(out.half_height >= out.radius);
    }
    CHECK(std::string(name_of(room.state.stance)) == name_of(request));
  }
}

TEST_BOTH("lying down and getting up take their durations at any tick rate", "[body]") {
  Room<TestType> room(Stance::stand);
  const int rate = room.now.rate = GENERATE(30, 60, 120);
  const auto nearly_down = room.ask(StanceRequest::prone, rate / 2 - 1);
  CHECK(nearly_down.stance == Stance::stand);
  CHECK(nearly_down.goal == Stance::prone);
  CHECK(gap(nearly_down.lowered, 1 - 2.0 / rate) < 1e-6);
  const auto down = room.ask(StanceRequest::none);
  CHECK(down.previous == Stance::stand);
  CHECK(down.stance == Stance::prone);
  CHECK_FALSE(down.in_transition);
  CHECK(room.ask(StanceRequest::stand, rate * 6 / 10 - 1).stance == Stance::prone);
  CHECK(room.ask(StanceRequest::none).stance == Stance::stand);

  room.config.lie_down_duration = 0;
  CHECK(room.ask(StanceRequest::prone).stance == Stance::prone);
}

TEST_BOTH("a cancelled transition runs back from where it was, and can be resumed", "[body]") {
  Room<TestType> room(Stance::stand);
  room.ask(StanceRequest::prone, 20);
  const auto back = room.ask(StanceRequest::stand, 5);
  CHECK(back.goal == Stance::stand);
  CHECK(gap(back.lowered, 0.5) < 1e-6);
  CHECK(gap(room.ask(StanceRequest::prone, 3).lowered, 0.6) < 1e-6);
  CHECK(room.ask(StanceRequest::crouch, 17).in_transition);
  room.ask(StanceRequest::none);
  CHECK(difference(room.state, {Stance::crouch, Stance::crouch}).empty());
}

TEST_BOTH("getting up claims the room at once, and gives it back when cancelled", "[body]") {
  Room<TestType> room(Stance::prone);
  CHECK(gap(room.ask(StanceRequest::stand, 4).half_height, 0.9) < 1e-6);
  const auto out = room.ask(StanceRequest::prone, 4);
  CHECK(out.stance == Stance::prone);
  CHECK(gap(out.half_height, 0.42) < 1e-6);
}

TEST_BOTH("headroom is the new height, and a touching wall is no ceiling", "[body]") {
  const double ceiling = GENERATE(1.19, 1.21, 1.4, 1.79, 1.81);
  Room<TestType> room(Stance::prone);
  room.scene.add_plane({0, 0, ceiling}, {0, 0, -1});
  room.scene.add_plane({0.419, 0, 0}, {-1, 0, 0});
  const auto expected = [&](double height) {
    return ceiling > height ? StanceRefusal::none : StanceRefusal::no_headroom;
  };
  CHECK(room.ask(StanceRequest::crouch).refusal == expected(1.2));
  CHECK(room.ask(StanceRequest::stand).refusal == expected(1.8));
  CHECK(room.ask(StanceRequest::prone).refusal == StanceRefusal::none);
}

TEST_CASE("an unusable headroom answer is reported and counts as a miss", "[body]") {
  struct BrokenScene {
    static SceneHit<> sweep(const Sweep<>& /*query*/) { return {true, false, not_a_number}; }
  } scene;
  StanceState<> state{Stance::crouch};
  const auto out = step(state, {}, {StanceRequest::stand}, Tick{}, scene);
  CHECK(out.faults.bad_scene_answer);
  CHECK(out.stance == Stance::stand);
  CHECK(step(state, {}, {static_cast<StanceRequest>(9)}, Tick{}, scene).faults.bad_input);
}

}  // namespace aimstep::test::stance
