#include "aimstep/projectile/lock.hpp"

#include "projectile/special_paths.hpp"

namespace aimstep::test::lock {

template <class T>
struct Seeker {
  ShuffledScene<T> scene{};
  LockState<T> state{};
  LockInput<T> input{};

  EntityId place(double angle_deg, double range) {
    return scene.add_sphere(direction_of(Real<T>(angle_deg * degree), 0) * range, 0.2);
  }

  LockOutput<T> run(int ticks, const LockConfig<T>& config = {}, std::int32_t rate = 60) {
    LockOutput<T> out;
    for (int i = 0; i < ticks; ++i) out = step(state, config, input, Tick{i, rate}, scene);
    return out;
  }
};

TEST_BOTH("a lock takes exactly its time", "[projectile]") {
  const std::int32_t rate = GENERATE(20, 60, 120);
  const double time = GENERATE(0.1, 0.75, 1.0);
  const int ticks = static_cast<int>(std::lround(time * rate));
  const LockConfig<TestType> config{5, 500, time};
  Seeker<TestType> seeker;
  const EntityId id = seeker.place(1, 100);
  const auto nearly = seeker.run(ticks - 1, config, rate);
  CHECK(nearly.candidate == id);
  CHECK(nearly.target == no_entity);
  CHECK(gap(nearly.progress, 1 - 1.0 / ticks) < 1e-6);
  CHECK(seeker.run(1, config, rate).acquired);
  const auto later = seeker.run(1, config, rate);
  CHECK(later.target == id);
  CHECK_FALSE(later.acquired);
}

TEST_BOTH("a lock's candidate is in the cone, in range, in sight and not the owner",
          "[projectile]") {
  Seeker<TestType> seeker;
  seeker.input.owner = seeker.place(0, 0);
  seeker.place(5.1, 100);
  seeker.place(0, 500.1);
  seeker.place(180, 10);
  for (int i = 0; i < 20; ++i) seeker.place(-2, 100 + i);
  seeker.scene.add_box({-2, 50, 0}, {1, 1, 1});
  CHECK(seeker.run(1).candidate == no_entity);
  const EntityId id = seeker.place(4.9, 499);
  seeker.scene.remove(2);
  CHECK(seeker.run(1, {5, 500, 0}).target == id);
}

TEST_BOTH("a lock starts on the target nearest the view ray and then stays on it", "[projectile]") {
  Seeker<TestType> seeker;
  seeker.place(3, 20);
  const EntityId nearest = seeker.place(2, 100);
  seeker.place(-2, 100);  // as near, with a higher id
  CHECK(seeker.run(10).candidate == nearest);
  seeker.place(0, 100);
  CHECK(seeker.run(20).target == nearest);
}

TEST_BOTH("a lock resets when its target, view or weapon changes", "[projectile]") {
  const int cause = GENERATE(0, 1, 2, 3, 4);
  Seeker<TestType> seeker;
  const EntityId id = seeker.place(0, 100);
  seeker.place(90, 100);
  REQUIRE(seeker.run(30).target == id);
  if (cause == 0) seeker.scene.remove(id);
  if (cause == 1) seeker.input.view.direction = {1, 0, 0};
  if (cause == 2) seeker.input.view.direction = {};
  if (cause == 3) seeker.input.weapon.instance = 1;
  if (cause == 4) seeker.input.searching = false;
  const auto out = seeker.run(1);
  CHECK(out.lost);
  CHECK(out.target == no_entity);
  CHECK(out.progress < 0.04);
  CHECK_FALSE(seeker.run(1).lost);
}

TEST_BOTH("a lock keeps its state on bad input", "[projectile]") {
  Seeker<TestType> seeker;
  seeker.place(0, 100);
  seeker.run(30);
  seeker.input.view.origin.x = infinity;
  CHECK(seeker.run(1).faults.bad_input);
  CHECK(seeker.state.locked);
}

}  // namespace aimstep::test::lock
