#include "aimstep/replay/snapshot.hpp"

#include "support/catch.hpp"
#include "support/playground.hpp"

namespace aimstep::test::snapshot {

template <class State>
std::string refusal(State& state, const Bytes& bytes) {
  const auto error = load_snapshot(state, bytes);
  return error ? error->reason.c_str() : "";
}

struct OldFollow {
  Vec3<float> offset{1, 2, 3};

  template <class F>
  static constexpr void fields(F&& f) {
    f("offset", &OldFollow::offset);
  }
};

TEST_BOTH("a snapshot taken in mid-fire carries on to the same bits", "[replay]") {
  const char* weapon = GENERATE("flamethrower", "grenade_launcher", "missile_launcher");
  Playground<TestType> original(weapon);
  original.add_target(60);
  original.input.fire = true;
  original.run(50);

  Playground<TestType> restored(weapon);
  restored.scene = original.scene;
  restored.input = original.input;
  REQUIRE(refusal(restored.state, save_snapshot(original.state)).empty());
  CHECK(difference(restored.state, original.state).empty());
  original.run(20);
  restored.run(20);
  CHECK(state_hash(restored.state) == state_hash(original.state));
}

TEST_CASE("every truncation and every flipped bit of a snapshot is refused", "[replay]") {
  const Bytes bytes = save_snapshot(FollowState<>{true, {1, 2, 3}, {4, 5, 6}});
  const FollowState<> before{false, {9, 9, 9}};
  FollowState<> state = before;
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    REQUIRE(refusal(state, Bytes(bytes.data(), bytes.data() + size)) == "it is truncated");
  }
  for (std::size_t bit = 0; bit < bytes.size() * 8; ++bit) {
    Bytes damaged = bytes;
    damaged[bit / 8] ^= static_cast<std::uint8_t>(1U << bit % 8);
    REQUIRE_FALSE(refusal(state, damaged).empty());
  }
  CHECK(load_snapshot(state, nullptr, 100).has_value());
  CHECK(difference(state, before).empty());
}

TEST_CASE("a snapshot that does not fit says why", "[replay]") {
  FollowState<> state;
  Bytes newer = save_snapshot(state);
  newer[4] = 2;
  CHECK(refusal(state, newer) == "its format version is 2, newer than this library's 1");
  CHECK(refusal(state, save_snapshot(FollowState<double>{})) == "origin.x has the other precision");
  CHECK(refusal(state, save_snapshot(FollowState<>{true, {0, infinity, 0}})) ==
        "origin.y is not finite");
  CHECK(refusal(state, save_snapshot(SwayState<>{})) ==
        "the value has no field 'amplitude': other or newer data");
  BoundedArray<Tick, 1> one;
  CHECK(refusal(one, save_snapshot(BoundedArray<Tick, 2>{{1}, {2}})) ==
        "the value has 2 items, and there is room for 1");
  CHECK(refusal(one, save_snapshot(BoundedArray<Tick, 2>{{INT64_MAX}})) ==
        "[0].index is out of range");
}

TEST_CASE("a field that an older snapshot lacks takes its default", "[replay]") {
  FollowState<> state{true, {7, 7, 7}};
  REQUIRE(refusal(state, save_snapshot(OldFollow{})).empty());
  CHECK(difference(state, {false, {}, {1, 2, 3}}).empty());
}

}  // namespace aimstep::test::snapshot
