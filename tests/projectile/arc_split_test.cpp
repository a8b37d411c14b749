#include <set>
#include <vector>

#include "aimstep/projectile/arc.hpp"
#include "projectile/special_paths.hpp"

namespace aimstep::test::arc_split {

/// What one discharge strikes: a ball ahead, and a row of `crowd` behind it, or two such rows.
template <class T, std::size_t Capacity = 16>
std::vector<EntityId> struck_by(int splits, int hops, int crowd, Faults* faults = nullptr) {
  ShuffledScene<T> scene;
  scene.add_sphere({0, 10, 0}, 0.2);
  for (int row = 1; row <= hops; ++row) {
    for (int i = 0; i < crowd; ++i) scene.add_sphere({0.4 * i - 2, 10 + 8 * row, row}, 0.05);
  }
  ArcConfig<T> config;
  config.hops = hops;
  config.splits = splits;
  ArcPool<T, Capacity> pool;
  REQUIRE(launch_arc(pool, config, {{}, 1000}) == Refusal::none);
  std::vector<EntityId> struck;
  for (Tick tick; !pool.arcs.empty(); ++tick.index) {
    const auto out = step(pool, tick, scene);
    if (faults != nullptr) *faults |= out.faults;
    REQUIRE((faults != nullptr || !out.faults));
    for (const Impact<T>& impact : out.impacts) struck.push_back(impact.entity);
  }
  CHECK(std::set<EntityId>(struck.begin(), struck.end()).size() == struck.size());
  return struck;
}

TEST_BOTH("an arc branches at each hop, and strikes nothing twice", "[projectile]") {
  CHECK(struck_by<TestType>(0, 1, 10).size() == 1 + 1);
  CHECK(struck_by<TestType>(2, 1, 10).size() == 1 + 3);
  CHECK(struck_by<TestType>(5, 1, 2).size() == 1 + 2);
  CHECK(struck_by<TestType>(5, 0, 10).size() == 1);
  CHECK(struck_by<TestType>(1, 2, 10).size() == 1 + 2 + 4);
  CHECK(struck_by<TestType>(5, 2, 12).size() == max_arc_targets);
}

TEST_BOTH("a branch that the pool has no room for is reported", "[projectile]") {
  Faults faults;
  CHECK(struck_by<TestType, 2>(3, 1, 10, &faults).size() == 1 + 2);
  CHECK(faults.out_of_capacity);
}

}  // namespace aimstep::test::arc_split
