#include "aimstep/scene/detail/static_tree.hpp"

#include <vector>

#include "aimstep/scene/detail/build_tree.hpp"
#include "support/catch.hpp"

namespace aimstep::test::static_trees {

using detail::Bounds;

std::vector<detail::TreeItem> any_boxes(std::uint32_t count, double height, Random& random) {
  std::vector<detail::TreeItem> items;
  for (std::uint32_t i = 0; i < count; ++i) {
    const Vec3<double> center =
        detail::times_parts(random_point<double>(random, 20), {1, 1, height});
    const Vec3<double> size = detail::abs_parts(random_point<double>(random, i % 50 == 0 ? 15 : 1));
    Bounds box = Bounds::of(detail::scene_cast<float>(center));
    box.include(
        Bounds::of(detail::scene_cast<float>(center + detail::times_parts(size, {1, 1, height}))));
    items.push_back({box, i});
  }
  return items;
}

bool overlap(const Bounds& a, const Bounds& b) {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    if (a.low[axis] > b.high[axis] || a.high[axis] < b.low[axis]) return false;
  }
  return true;
}

TEST_CASE("a static tree of any size visits the boxes that a short sweep covers, once each") {
  const std::uint32_t count = GENERATE(1U, 100U, 160U, 330U, 470U, 3000U);
  const double height = GENERATE(0.0, 0.2);  // with 0, every box is in one plane
  Random random{count};
  const std::vector<detail::TreeItem> items = any_boxes(count, height, random);
  const detail::StaticTree tree(detail::TreeBuilder::build_by_index(items));
  CAPTURE(count, height);

  int met = 0;
  int wrong = 0;
  for (std::uint32_t i = 0; i < 200; ++i) {
    // Some are beyond the tree's bounds, and one in four is about a box.
    Vec3<double> from = detail::times_parts(random_point<double>(random, 30), {1, 1, 0.15});
    if (i % 4 == 0) from = items[i % count].bounds.center();
    const detail::BoxSweep box{from, random_point<double>(random, 1.4), {0.4, 0.4, 0.9}};
    std::vector<int> visits(count);
    tree.walk(box, 1, [&](detail::TreeLeaf leaf) { ++visits[leaf.first]; });
    // It may also visit one that is less than a slice away: a 61st of the tree's 55 m.
    const Bounds covered = covered_by(box);
    const Bounds near = covered_by(box.grown(0.91));
    for (const auto& item : items) {
      const bool meets = overlap(item.bounds, covered);
      const int most = overlap(item.bounds, near) ? 1 : 0;
      wrong += visits[item.index] < (meets ? 1 : 0) || visits[item.index] > most ? 1 : 0;
      met += meets ? 1 : 0;
    }
  }
  CHECK(wrong == 0);
  CHECK(met >= 50);
}

TEST_CASE("a visit that takes the limit below 0 ends a static tree's walk") {
  Random random{1};
  const detail::StaticTree tree(detail::TreeBuilder::build_by_index(any_boxes(3000, 0.2, random)));
  detail::SceneReal limit = 1;
  int visits = 0;
  tree.walk(detail::BoxSweep::around({}, 30), limit, [&](detail::TreeLeaf) {
    if (++visits == 100) limit = -1;
  });
  CHECK(visits == 100);
}

}  // namespace aimstep::test::static_trees
