#include "aimstep/replay/snapshot.hpp"

#include "support/catch.hpp"
#include "support/random_play.hpp"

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

TEST_CASE("a snapshot over the size limit is refused unread", "[replay]") {
  FollowState<> state;
  const Bytes bytes = save_snapshot(state);
  const auto error = load_snapshot(state, bytes.data(), largest_file_size + 1);
  REQUIRE(error.has_value());
  CHECK(error->reason.view() == "it is larger than the limit of 1 GiB");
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

TEST_CASE("a well-formed snapshot of state that no step could reach is refused", "[replay]") {
  using State = SimulationState<>;
  const auto refusal_after = [](void (*damage)(State&)) {
    State damaged;
    damage(damaged);
    State state;
    std::string reason = refusal(state, save_snapshot(damaged));
    CHECK(difference(state, {}).empty());
    return reason;
  };
  CHECK(refusal_after([](State& s) { s.tick = -1; }) == "tick must be at least 0");
  CHECK(refusal_after([](State& s) { s.character.walk.velocity.x = 3e38; }) ==
        "character.walk.velocity.x is too large: the limit is 2^40 either way");
  CHECK(refusal_after([](State& s) { s.character.firing.fire.next_shot.parts = 0; }) ==
        "character.firing.fire.next_shot.parts must be at least 1");
  CHECK(refusal_after([](State& s) { s.character.firing.fire.magazine.spent = -1; }) ==
        "character.firing.fire.magazine.spent must be at least 0");
  CHECK(refusal_after([](State& s) {
          s.shared.missiles.missiles.resize(1);
          s.shared.missiles.missiles[0].config.interval = 0;
        }).find("shared.missiles.missiles[0].config.interval must be") == 0);
  CHECK(refusal_after([](State& s) {
          s.shared.arcs.arcs.resize(1);
          s.shared.arcs.arcs[0].config.hops = 1000;
        }).find("shared.arcs.arcs[0].config.hops must be at most") == 0);
}

/// Why a default value, with this one member changed, is refused.
template <class V, class Member, class Value>
std::string refusal_with(Member V::*member, Value value) {
  V damaged;
  damaged.*member = static_cast<Member>(value);
  V loaded;
  return refusal(loaded, save_snapshot(damaged));
}

TEST_CASE("a stored projectile or particle that could not fly is refused", "[replay]") {
  CHECK(refusal_with(&Projectile<>::substeps, 0) == "substeps must be at least 1");
  CHECK(refusal_with(&Projectile<>::substeps, 65) == "substeps must be at most 64");
  CHECK(refusal_with(&Projectile<>::mass, 0).find("mass must be at least") == 0);
  CHECK(refusal_with(&Projectile<>::drag, -1) == "drag must be at least 0");
  CHECK(refusal_with(&SprayParticle<>::life, 0).find("life must be at least") == 0);
  CHECK(refusal_with(&SprayParticle<>::wait_steps, 121) == "wait_steps must be at most 120");
}

TEST_CASE("a stored configuration or skeleton must keep its ranges and rules", "[replay]") {
  CHECK(refusal_with(&SpreadConfig<>::pellets, 1 << 30).find("pellets must be at most") == 0);
  CHECK(refusal_with(&BodyPoints<>::head, Vec3<>{0, 0, 4}) == "head.z must be at most 3");
  CHECK(refusal_with(&WeaponConfig<>::fire, FireConfig<>{640, {}}) ==
        "fire.modes needs at least one fire mode");

  Skeleton<> loaded;
  Skeleton<> damaged = humanoid_skeleton();
  damaged.head = 255;
  CHECK(refusal(loaded, save_snapshot(damaged)) ==
        "joints lacks a joint that a role or a parent refers to");
  damaged = humanoid_skeleton();
  damaged.joints[3].part = 200;
  CHECK(refusal(loaded, save_snapshot(damaged)).find("joints[3].part must be at most") == 0);
  damaged = humanoid_skeleton();
  damaged.rest[3].rotation.w = 0;
  CHECK(refusal(loaded, save_snapshot(damaged)) == "rest[3].rotation must have unit length");
}

TEST_CASE("state that play has reached is never refused", "[replay]") {
  Random random{11};
  for (const char* weapon : presets::weapon_names) {
    Playground<float> world(weapon);
    world.skeleton = humanoid_skeleton();
    furnish(world);
    perturb(world.config, random, 0.05);
    for (int tick = 0; tick < 120; ++tick) {
      play_randomly(world, random);
      world.run();
      if (tick % 4 == 0) REQUIRE(refusal(world.state, save_snapshot(world.state)).empty());
    }
  }
}

TEST_CASE("a field that an older snapshot lacks takes its default", "[replay]") {
  FollowState<> state{true, {7, 7, 7}};
  REQUIRE(refusal(state, save_snapshot(OldFollow{})).empty());
  CHECK(difference(state, {false, {}, {1, 2, 3}}).empty());
}

struct Ladder {
  std::int32_t rungs = 10;
  std::uint32_t layers = 1;

  template <class F>
  static constexpr void fields(F&& f) {
    f("rungs", &Ladder::rungs);
    f("layers", &Ladder::layers, AddedIn(2));
  }
};

struct OldLadder {
  std::int32_t rungs = 10;

  template <class F>
  static constexpr void fields(F&& f) {
    f("rungs", &OldLadder::rungs);
  }
};

/// Its members' defaults are not their type's.
struct Shaft {
  Ladder one{10, 4};
  std::array<Ladder, 1> fixed{{{10, 4}}};
  BoundedArray<Ladder, 1> list{{10, 4}};

  template <class F>
  static constexpr void fields(F&& f) {
    f("one", &Shaft::one);
    f("fixed", &Shaft::fixed);
    f("list", &Shaft::list);
  }
};

TEST_CASE("a snapshot leaves out an added field only where loading restores it", "[replay]") {
  CHECK(save_snapshot(Ladder{}) == save_snapshot(OldLadder{}));
  for (const std::uint32_t layers : {1U, 4U, 9U}) {
    const Ladder ladder{10, layers};
    const Shaft saved{ladder, {ladder}, {ladder}};
    Shaft loaded;
    REQUIRE(refusal(loaded, save_snapshot(saved)).empty());
    CHECK(difference(loaded, saved).empty());
  }
}

}  // namespace aimstep::test::snapshot
