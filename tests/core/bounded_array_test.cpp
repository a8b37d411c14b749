#include "aimstep/core/bounded_array.hpp"

#include <vector>

#include "support/catch.hpp"

namespace aimstep::test::bounded_array {

TEST_CASE("a bounded array behaves as a vector that refuses to outgrow it", "[core]") {
  BoundedArray<int, 5> list;
  std::vector<int> model;
  Random random{1};
  const auto below = [&](std::size_t limit) {
    draw(random);
    return static_cast<std::size_t>((random.state >> 40U) % limit);
  };
  for (int i = 1; i < 1000; ++i) {
    const std::size_t action = below(5);
    if (action == 0) {
      model.resize(below(6));
      list.resize(model.size());
    } else if (action == 1 && !model.empty()) {
      const std::size_t index = below(model.size());
      model.erase(model.begin() + static_cast<std::ptrdiff_t>(index));
      list.erase(index);
    } else {
      REQUIRE(list.push_back(i) == (model.size() < 5));
      if (model.size() < 5) model.push_back(i);
    }
    REQUIRE(std::vector<int>(list.begin(), list.end()) == model);
  }
}

TEST_CASE("a bounded array copies by assignment, and new items take their defaults", "[core]") {
  STATIC_REQUIRE(std::is_trivially_copyable_v<BoundedArray<Ray<>, 2>>);
  BoundedArray<Ray<>, 2> list{Ray<>{{1, 2, 3}, {1, 0, 0}}};
  const auto saved = list;
  list.clear();
  list.resize(2);
  CHECK(list.full());
  CHECK(difference(list[0], {}).empty());
  list = saved;
  CHECK(list.back().origin.z == 3);
}

}  // namespace aimstep::test::bounded_array
