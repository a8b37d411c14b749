#include "aimstep/core/pool.hpp"

#include <type_traits>
#include <vector>

#include "aimstep/core/origin.hpp"
#include "support/catch.hpp"

namespace aimstep::test::pool {

template <class T>
struct Mote {
  Real<T> size = 1;
  std::uint32_t serial = 0;
  Vec3<T> position{};
  std::uint32_t colour = 7;
  Real<T> heat = 0;

  template <class F>
  static constexpr void fields(F&& f) {
    f("size", &Mote::size);
    f("serial", &Mote::serial);
    f("position", &Mote::position, world_position);
    f("colour", &Mote::colour);
    f("heat", &Mote::heat);
  }
};

static_assert(std::is_trivially_copyable_v<Pool<Mote, float, 4>>);

template <class T>
Mote<T> mote(std::uint32_t serial) {
  return {serial + 0.5, serial, {serial + 1, serial + 2, serial + 3}, serial * 2, serial + 4};
}

TEST_BOTH("a pool keeps each field in a column of its own", "[core]") {
  using M = Mote<TestType>;
  Pool<Mote, TestType, 2> motes;
  CHECK(motes.push_back(mote<TestType>(10)));
  CHECK(motes.push_back(mote<TestType>(20)));
  CHECK_FALSE(motes.push_back(mote<TestType>(30)));
  CHECK(difference(motes.get(1), mote<TestType>(20)).empty());

  const auto& view = motes;
  CHECK(view.template column<&M::size>()[1] == 20.5);
  CHECK(view.template column<&M::serial>()[1] == 20);
  CHECK(view.template column<&M::position>().z[0] == 13);
  CHECK(view.template column<&M::colour>()[0] == 20);
  motes.template column<&M::heat>()[1] = 5;
  CHECK(motes.get(1).heat == 5);
}

TEST_BOTH("a pool erases as a vector does, for every choice of items", "[core]") {
  constexpr std::uint32_t count = 6;
  for (std::uint32_t choice = 0; choice < 1U << count; ++choice) {
    Pool<Mote, TestType, count> motes;
    Pool<Mote, TestType, count> expected;
    for (std::uint32_t i = 0; i < count; ++i) {
      REQUIRE(motes.push_back(mote<TestType>(i)));
      if ((choice >> i & 1U) == 0) REQUIRE(expected.push_back(mote<TestType>(i)));
    }
    std::vector<std::uint32_t> seen;
    motes.erase_if([&](std::size_t index) {
      seen.push_back(motes.get(index).serial);
      return (choice >> seen.back() & 1U) != 0;
    });
    CHECK(seen == std::vector<std::uint32_t>{0, 1, 2, 3, 4, 5});
    CHECK(difference(motes, expected).empty());
  }
}

TEST_BOTH("a pool's hash is that of its live items alone", "[core]") {
  Pool<Mote, TestType, 3> used;
  Pool<Mote, TestType, 50> fresh;
  for (const std::uint32_t serial : {1U, 2U, 3U}) REQUIRE(used.push_back(mote<TestType>(serial)));
  used.resize(1);
  REQUIRE(fresh.push_back(mote<TestType>(1)));
  CHECK(state_hash(used) == state_hash(fresh));

  used.resize(2);
  CHECK(difference(used.get(1), Mote<TestType>{}).empty());
  CHECK(state_hash(used) != state_hash(fresh));

  shift_origin(fresh, Vec3<TestType>{2, 3, 4});
  CHECK(gap(fresh.get(0).position, {}) == 0);
}

TEST_BOTH("a row reads as its item, and keeps its changes and no others", "[core]") {
  Pool<Mote, TestType, 3> motes;
  for (std::uint32_t i = 0; i < 3; ++i) REQUIRE(motes.push_back(mote<TestType>(i)));
  auto expected = motes;
  Mote<TestType> changed = mote<TestType>(1);
  changed.position.y = -1;
  changed.colour = 99;
  expected.set(1, changed);

  const Real<TestType> heat = motes.with_row(1, [](Mote<TestType>& row) {
    row.position.y = -1;
    row.colour = 99;
    return row.heat;
  });
  CHECK(heat == 5);
  CHECK(difference(motes, expected).empty());
}

}  // namespace aimstep::test::pool
