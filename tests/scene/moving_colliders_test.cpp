#include "aimstep/scene/moving_colliders.hpp"

#include <memory>
#include <vector>

#include "aimstep/core/origin.hpp"
#include "aimstep/replay/snapshot.hpp"
#include "aimstep/scene/level_scene.hpp"
#include "support/catch.hpp"
#include "support/generated_level.hpp"

namespace aimstep::test::moving_colliders {

static_assert(std::is_trivially_copyable_v<MovingColliders<>>);

const Level no_level;

TEST_BOTH("a deck that moves and turns says how fast its surface goes", "[level]") {
  using T = TestType;
  const Level level;
  const Real<T> dt = 0.5;
  constexpr EntityId deck = 900;
  MovingColliders<T> moving;
  const LevelScene scene(level, moving);
  if (!moving.add(LevelShape<T>::box({0, 0, 1}, {4, 4, 0.1}), {deck})) FAIL();

  moving.move(deck, {{1, 0, 1}, yaw_rotation<T>(0.25)}, dt);
  const SceneHit<T> hit = scene.sweep({{1, 3, 5}, {1, 3, 0}});

  // A turn to the right at 0.5 rad/s adds 1.5 m/s to the right, 3 m ahead of the centre.
  CHECK(gap(hit.velocity, {3.5, 0, 0}) < 1e-6);
  CHECK(gap(hit.spin, {0, 0, -0.5}) < 1e-6);
  CHECK(gap(scene.locate(deck).position, {1, 0, 1}) == 0);

  const Quat<T> turned = yaw_rotation<T>(0.5);
  moving.move(deck, {{1, 0, 1}, {-turned.vector(), -turned.w}}, dt);
  CHECK(gap(moving.find(deck)->spin, {0, 0, -0.5}) < 1e-6);
  moving.place(deck, {{1, 0, 2}, {}});
  CHECK(gap(scene.sweep({{1, 3, 5}, {1, 3, 0}}).velocity, {}) == 0);
}

TEST_BOTH("a change that cannot be made leaves the colliders as they were", "[level]") {
  using Shape = LevelShape<TestType>;
  MovingColliders<TestType, 2> moving;
  REQUIRE(moving.add(Shape::sphere({}, 1), {7}));
  const std::uint64_t before = state_hash(moving);
  CHECK_FALSE(moving.add(Shape::sphere({}, 1), {7}));
  CHECK_FALSE(moving.add(Shape::sphere({}, 1), {no_entity}));
  CHECK_FALSE(moving.add(Shape::sphere({}, 1), {8, 0}));
  CHECK_FALSE(moving.add(Shape::sphere({}, 0), {8}));
  CHECK_FALSE(moving.add(Shape::mesh(0), {8}));
  CHECK_FALSE(moving.add(Shape::mesh(0), {8}, no_level));
  CHECK_FALSE(moving.place(8, {}));
  CHECK_FALSE(moving.place(7, {{not_a_number, 0, 0}, {}}));
  CHECK_FALSE(moving.place(7, {{}, {0, 0, 0, 0}}));
  CHECK_FALSE(moving.move(7, {{1, 0, 0}, {}}, 0));
  CHECK_FALSE(moving.move(7, {{1e9, 0, 0}, {}}, 0.001));
  CHECK_FALSE(moving.remove(8));
  CHECK(state_hash(moving) == before);
  CHECK(moving.add(Shape::sphere({}, 1), {3}));
  CHECK_FALSE(moving.add(Shape::sphere({}, 1), {4}));
}

/// Seeded colliders of every kind, which come, move and go.
struct Crowd {
  using Colliders = MovingColliders<float, 70>;

  Level level;
  Colliders moving;
  Random random{8};

  Crowd() {
    LevelSource source;
    add_block(source.meshes.emplace_back(), {{1, 0, 0}, {}}, {1, 1, 1});
    level = built(source);
  }

  void churn() {
    for (int change = 0; change < 60; ++change) {
      const auto id = static_cast<EntityId>(uniform(random, 1, 90));
      const Transform<> pose{any_vector(random, 6), any_rotation(random)};
      const auto kind = static_cast<LevelShapeKind>(id % 4);
      if (const MovingCollider<>* known = moving.find(id); known == nullptr) {
        (void)moving.add({kind, pose.position, pose.rotation, {0.4, 0.7, 1}}, {id}, level);
      } else if (change % 5 == 0) {
        REQUIRE(moving.remove(id));
      } else {
        REQUIRE(moving.move(id, {known->shape.position + pose.position / 9, pose.rotation}, 0.1));
      }
    }
  }

  Sweep<> any_sweep(int number) {
    Sweep<> query{any_vector(random, 9), any_vector(random, 5), {}, 0.2 * (number % 3), 0.3};
    if (number % 2 == 0) query.from_ago = 0.004;
    return query;
  }

  /// Asks each collider by itself.
  SceneHit<> first_of_all(const Sweep<>& query) const {
    SceneHit<> first;
    for (const MovingCollider<>& collider : moving) {
      MovingColliders<float, 1> alone;
      alone.resize(1);
      alone.set(0, collider);
      const SceneHit<> hit = LevelScene(level, alone).sweep(query);
      if (hit.hit && (!first.hit || hit.fraction < first.fraction)) first = hit;
    }
    return first;
  }
};

TEST_CASE("the moving tree finds what asking each collider finds", "[level]") {
  const auto crowd = std::make_unique<Crowd>();
  const LevelScene scene(crowd->level, crowd->moving);
  int hits = 0;
  for (int round = 0; round < 20; ++round) {
    crowd->churn();
    for (int i = 0; i < 6; ++i) {
      const Sweep<> query = crowd->any_sweep(i);
      const SceneHit<> hit = scene.sweep(query);
      REQUIRE(difference(hit, crowd->first_of_all(query)).empty());
      hits += hit.hit ? 1 : 0;
    }
    std::vector<EntityId> seen;
    std::vector<EntityId> held;
    scene.overlap({{}, 99}, [&](const Collider<>& collider) { seen.push_back(collider.id); });
    for (const MovingCollider<>& collider : crowd->moving) held.push_back(collider.label.id);
    REQUIRE(seen == held);
    CHECK(std::is_sorted(held.begin(), held.end()));
  }
  CHECK(hits > 50);
  CHECK(crowd->moving.size() > 64);
}

TEST_CASE("moving colliders are saved, rolled back and shifted like any state", "[level]") {
  const auto crowd = std::make_unique<Crowd>();
  for (int round = 0; round < 4; ++round) crowd->churn();
  const Crowd::Colliders then = crowd->moving;
  const Bytes file = save_snapshot(then);
  crowd->churn();
  REQUIRE(state_hash(crowd->moving) != state_hash(then));
  REQUIRE_FALSE(load_snapshot(crowd->moving, file));
  CHECK(state_hash(crowd->moving) == state_hash(then));

  Crowd::Colliders shifted = then;
  const Vec3<> origin{32, -16, 0};
  shift_origin(shifted, origin);
  int hits = 0;
  for (int i = 0; i < 40; ++i) {
    Sweep<> query = crowd->any_sweep(i);
    const SceneHit<> hit = LevelScene(crowd->level, then).sweep(query);
    CHECK(difference(LevelScene(crowd->level, crowd->moving).sweep(query), hit).empty());
    query.from -= origin;
    query.to -= origin;
    const SceneHit<> there = LevelScene(crowd->level, shifted).sweep(query);
    CHECK(there.id == hit.id);
    CHECK(gap(there.fraction, hit.fraction) < 1e-4);
    hits += hit.hit ? 1 : 0;
  }
  CHECK(hits > 15);

  MovingCollider<> broken = then.get(0);
  broken.shape.kind = LevelShapeKind::box;
  broken.shape.size.y = -1;
  shifted.set(0, broken);
  const auto error = load_snapshot(crowd->moving, save_snapshot(shifted));
  REQUIRE(error);
  CHECK(error->reason.view() == "[0].shape.size must be above 0");
}

TEST_BOTH("a timed sweep meets a collider as it was", "[level]") {
  using T = TestType;
  MovingColliders<T> moving;
  const LevelScene scene(no_level, moving);
  REQUIRE(moving.add(LevelShape<T>::box({}, {1, 0.5, 1}), {1}));
  moving.place(1, {{0, 0.5, 0}, {}}, {0, -10, 0});

  // The face was at 20 and 10 when the shot was at 12 and 14, so they met two thirds of the way.
  const SceneHit<T> hit = scene.sweep({{0, 12, 0}, {0, 14, 0}, {}, 0, 0, 2, 1});
  CHECK(gap(hit.fraction, 2.0 / 3) < 1e-6);
  CHECK(gap(hit.point, {0, 10, 0}) < 1e-6);
  CHECK(gap(hit.normal, {0, -1, 0}) == 0);
  CHECK_FALSE(scene.sweep({{0, 12, 0}, {0, 14, 0}}).hit);

  // A blade that made a quarter turn passed a point that stood still at 30 degrees.
  REQUIRE(moving.add(LevelShape<T>::box({50, 0, 0}, {2, 1e-4, 1}), {2}));
  moving.move(2, {{50, 0, 0}, rotation_about(Vec3<T>::up(), 90 * degree)}, 1);
  const Vec3<T> point{50 + std::cos(30 * degree), 0.5, 0};
  const SceneHit<T> cut = scene.sweep({point, point, {}, 0, 0, 1, 0});
  CHECK(gap(cut.fraction, 1.0 / 3) < 1e-3);
  CHECK(gap(cut.point, {50, 1, 0}) < 1.5e-3);
  CHECK(gap(cut.velocity, {-90 * degree, 0, 0}) < 3e-3);
}

}  // namespace aimstep::test::moving_colliders
