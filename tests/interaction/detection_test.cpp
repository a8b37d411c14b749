#include "aimstep/interaction/detection.hpp"

#include <algorithm>
#include <vector>

#include "aimstep/scene/reference_scene.hpp"
#include "support/catch.hpp"

namespace aimstep::test::detection {

/// The hand is at the origin and points along +Y.
template <class T>
struct Shelf {
  EntityId add(double yaw_deg, double range, EntityId root = no_entity) {
    const Vec3<T> center = direction_of(Real<T>(yaw_deg * degree), 0) * range;
    return scene.add_sphere(center, 0.1, {}, layer::interactable, root);
  }

  template <class Scene>
  Detection<T> look_in(Scene& world) const {
    const auto any = [](EntityId) { return true; };
    return detect_interactable(config, Ray<T>{}, player, any, world);
  }
  EntityId seen() { return look_in(scene).object; }

  ReferenceScene<T, 24> scene;
  DetectionConfig<T> config;
  EntityId player = 99;
};

template <class T>
struct ReversedScene {
  SceneHit<T> sweep(const Sweep<T>& query) const { return scene.sweep(query); }
  template <class Visitor>
  void overlap(const Overlap<T>& query, Visitor&& visit) const {
    std::vector<Collider<T>> found;
    scene.overlap(query, [&](const Collider<T>& collider) { found.push_back(collider); });
    std::for_each(found.rbegin(), found.rend(), visit);
  }
  ReferenceScene<T, 24> scene;
};

TEST_BOTH("detection covers 60 degrees, and the cast's length plus its radius", "[interaction]") {
  const auto finds = [](double yaw_deg, double range) {
    Shelf<TestType> shelf;
    const EntityId id = shelf.add(yaw_deg, range);
    return shelf.seen() == id;
  };
  CHECK(finds(59, 1));
  CHECK_FALSE(finds(-61, 1));
  CHECK_FALSE(finds(180, 0.2));
  CHECK(finds(0, 2.44));
  CHECK_FALSE(finds(0, 2.46));
  CHECK(finds(0, 0));
}

TEST_BOTH("as published, nothing at 2 m is ever found", "[interaction]") {
  Shelf<TestType> shelf;
  const EntityId distant = shelf.add(0, 2);
  CHECK(shelf.seen() == distant);
  shelf.config.gather = Formulation::as_published;
  CHECK(shelf.seen() == no_entity);
  const EntityId close = shelf.add(0, 0.4);
  CHECK(shelf.seen() == close);
}

TEST_BOTH("the smallest angle wins, then the smallest id, in any scene order", "[interaction]") {
  Shelf<TestType> shelf;
  shelf.add(55, 1);
  const EntityId first = shelf.add(20, 2);
  shelf.add(-20, 2);
  ReversedScene<TestType> reversed{shelf.scene};
  CHECK(shelf.seen() == first);
  CHECK(shelf.look_in(reversed).object == first);
  CHECK(gap(shelf.look_in(reversed).angle, 20 * degree) < 1e-6);
}

TEST_BOTH("one collider of an object does not hide another; the player's own is skipped",
          "[interaction]") {
  Shelf<TestType> shelf;
  shelf.add(0, 0.2, shelf.player);
  const EntityId screen = shelf.add(0, 2, 50);
  shelf.add(10, 1, 50);
  CHECK(shelf.seen() == 50);
  CHECK(shelf.look_in(shelf.scene).collider == screen);
}

TEST_BOTH("a wall hides what is behind it, but not its own switch", "[interaction]") {
  Shelf<TestType> shelf;
  shelf.scene.add_plane({0, 0, -0.2}, {0, 0, 1});  // as under a prone hand
  shelf.scene.add_box({0, 1.05, 0}, {3, 0.05, 3});
  shelf.add(0, 1.5);
  CHECK(shelf.seen() == no_entity);
  const EntityId flush =
      shelf.scene.add_box({0.3, 1.05, 0}, {0.1, 0.05, 0.1}, 0, layer::interactable);
  CHECK(shelf.seen() == flush);
}

TEST_BOTH("in a crowd the best is still found, and an unfinished search is a fault",
          "[interaction]") {
  Shelf<TestType> shelf;
  for (int i = 0; i < 20; ++i) shelf.add(59 - i, 2);
  const EntityId best = shelf.add(0, 2);
  CHECK(shelf.seen() == best);
  CHECK_FALSE(shelf.look_in(shelf.scene).faults);
  shelf.scene.add_box({0, 0.5, 0}, {3, 0.05, 3});
  CHECK(shelf.look_in(shelf.scene).faults.out_of_capacity);
}

}  // namespace aimstep::test::detection
