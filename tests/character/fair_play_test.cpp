// What no sequence of inputs may do, among walls and other bodies.
#include <map>

#include "aimstep/replay/recording.hpp"
#include "aimstep/replay/replay.hpp"
#include "aimstep/replay/snapshot.hpp"
#include "support/random_play.hpp"

namespace aimstep::test::fair_play {

/// A round takes each path in turn.
constexpr std::size_t rounds = std::max(property_rounds, every_path.size());

/// Two weapons, and balls the size of a torso all round the character.
template <class T>
Playground<T> in_a_crowd(std::size_t seed, Random& random) {
  Playground<T> world(every_path[seed % every_path.size()]);
  world.carry(presets::weapon_names[seed * 7 % presets::weapon_names.size()]);
  world.config.character.weapons[1].key.instance = 1;
  for (WeaponConfig<T>& weapon : world.config.character.weapons) {
    weapon.homing.targeting = seed % 4 == 0 ? HomingTargeting::optional : HomingTargeting::lock;
    weapon.homing.lifetime = 1;
    weapon.lock = {20, 500, 0.05};
    weapon.laser.warmup_growth = 2000;
    weapon.charge = {0.02, 0.05, 0.1};
    weapon.spray = {28, 35, 1, 0.1, 0.1, 0.3, 4, seed % 12 == 5 ? 7U : 120U, 12};
    weapon.fire.magazine_size = static_cast<std::int32_t>(seed % 3 * 4);
    weapon.fire.reload_time = seed % 4 == 2 ? 0 : 0.1;
  }
  world.config.tick_rate = std::array{60, 60, 144, 24, 240}[seed % 5];
  world.state.character.seed = seed;
  if (seed % 4 == 1) world.skeleton = humanoid_skeleton<T>();
  furnish(world);
  for (int i = 0; i < 14; ++i) {
    world.scene.add_sphere(
        flat(random_point<T>(random, 3)) + Vec3<T>{0, 0, uniform(random, 0.4, 1.9)}, 0.3);
  }
  return world;
}

/// Taps the trigger and swaps far faster than `play_randomly` does.
template <class T>
void mash(Playground<T>& world, Random& random) {
  play_randomly(world, random);
  CharacterInput<T>& input = world.input;
  input.fire ^= uniform(random, 0, 1) < 0.25;
  input.next_fire_mode = uniform(random, 0, 1) < 0.05;
  input.reload = uniform(random, 0, 1) < 0.05;
  input.modifiers.can_fire = uniform(random, 0, 1) < 0.97;
  if (uniform(random, 0, 1) < 0.08) input.weapon ^= 1U;
}

TEST_BOTH("no shot leaves backward, on every path", "[character]") {
  std::map<int, int> shots;
  for (std::size_t seed = 0; seed < rounds; ++seed) {
    Random random = make_stream(seed, Stream::visual);
    Playground<TestType> world = in_a_crowd<TestType>(seed, random);
    for (int tick = 0; tick < 240; ++tick) {
      mash(world, random);
      const auto& out = world.run();
      if (!out.firing.fired && !out.firing.laser.beam && out.firing.spray.births == 0) continue;
      INFO("seed " << seed << ", tick " << tick);
      ++shots[static_cast<int>(out.firing.path)];
      // A heavy weapon may trail the view by more than a right angle.
      const bool trails = dot(out.target.swayed, out.target.desired) <= 0;
      const Vec3<TestType> ahead = trails ? out.target.swayed : out.target.desired;
      REQUIRE(dot(out.firing.muzzle.shot.direction, normalize_or(ahead, {})) > -1e-3);
    }
  }
  CHECK(shots.size() == every_path.size());
}

TEST_BOTH("no sequence of inputs beats a rate of fire, on every path", "[character]") {
  for (std::size_t seed = 0; seed < rounds; ++seed) {
    Random random = make_stream(seed, Stream::visual);
    Playground<TestType> world = in_a_crowd<TestType>(seed, random);
    // Each weapon earns its rate, and can save up what one tick's rounding needs.
    std::array<double, 2> credit{1, 1};
    for (int tick = 0; tick < 300; ++tick) {
      mash(world, random);
      const auto& firing = world.run().firing;
      const double beam = firing.laser.firing_steps;
      const double made =
          static_cast<double>(firing.fire.shots.size()) + firing.spray.births + beam;
      for (std::size_t slot = 0; slot < credit.size(); ++slot) {
        const auto& weapon = world.config.character.weapons[slot];
        double rate = weapon.fire.rpm / 60;
        if (weapon.path == FiringPath::laser) rate = laser_step_rate;
        if (weapon.path == FiringPath::spray) rate = weapon.spray.birth_rate;
        credit[slot] = std::fmin(credit[slot], 1) + rate / world.config.tick_rate;
      }
      INFO("seed " << seed << ", tick " << tick);
      REQUIRE((credit[world.input.weapon] -= made) > -1e-6);
    }
  }
}

/// The state as a game would keep it, from events alone.
struct Mirror {
  std::uint32_t shots = 0;
  std::uint32_t slot = 0;
  bool beam = false;
  bool flame = false;
  bool locked = false;
  bool reloading = false;
  bool diving = false;
  Stance stance = Stance::stand;

  static void change(bool& flag, bool to) {
    REQUIRE(flag != to);
    flag = to;
  }

  template <class T>
  void hear(const Event<T>& event) {
    INFO(name_of(event.kind) << " " << detail_name(event));
    const auto path = static_cast<FiringPath>(event.detail);
    switch (event.kind) {
      case EventKind::shot:
        REQUIRE(event.number == shots++);
        REQUIRE_FALSE(reloading);
        if (is_continuous(path)) change(path == FiringPath::laser ? beam : flame, true);
        break;
      case EventKind::hit:
        REQUIRE(event.shot.sequence < shots);
        break;
      case EventKind::beam_ended:
        return change(beam, false);
      case EventKind::spray_ended:
        return change(flame, false);
      case EventKind::lock_acquired:
      case EventKind::lock_lost:
        return change(locked, event.kind == EventKind::lock_acquired);
      case EventKind::reload_started:
      case EventKind::reload_finished:
        return change(reloading, event.kind == EventKind::reload_started);
      case EventKind::dive_started:
      case EventKind::dive_ended:
        return change(diving, event.kind == EventKind::dive_started);
      case EventKind::weapon_swapped:
        slot = event.number;
        reloading = false;
        break;
      case EventKind::stance_changed:
        stance = static_cast<Stance>(event.detail);
        break;
      default:
        break;
    }
  }
};

TEST_BOTH("events and state agree, on every path and while paths are changed", "[character]") {
  for (std::size_t seed = 0; seed < rounds; ++seed) {
    Random random = make_stream(seed, Stream::visual);
    Playground<TestType> world = in_a_crowd<TestType>(seed, random);
    world.run();
    Mirror mirror;
    for (int tick = 0; tick < 300; ++tick) {
      INFO("seed " << seed << ", tick " << tick);
      for (const auto& event : world.events) mirror.hear(event);
      world.events.clear();
      const FiringState<TestType>& firing = world.state.character.firing;
      REQUIRE(mirror.shots == firing.fire.sequence);
      REQUIRE(mirror.slot == firing.slot);
      REQUIRE(mirror.beam == world.out.firing.laser.beam);
      REQUIRE(mirror.locked == (world.out.firing.lock.target != no_entity));
      REQUIRE(mirror.reloading == firing.fire.reloading);
      REQUIRE((!mirror.reloading || !is_continuous(world.out.firing.path)));
      REQUIRE((mirror.flame || world.state.shared.spray.empty()));
      REQUIRE((!mirror.flame || firing.spray.active));
      REQUIRE(mirror.diving == (world.out.posture.dive.phase != DivePhase::none));
      REQUIRE(mirror.stance == world.out.posture.stance.stance);

      if (tick > 150 && uniform(random, 0, 1) < 0.05) {
        world.weapon().path = static_cast<FiringPath>(uniform(random, 0, 5.99));
        world.weapon().charged = !is_continuous(world.weapon().path) && uniform(random, 0, 1) < 0.3;
      }
      mash(world, random);
      world.run();
    }
  }
}

/// Now and then a field is at an end of what its type can hold, or of what a step accepts.
template <class T>
CharacterInput<T> pushed_to_extremes(CharacterInput<T> input, Random& random) {
  input.camera.overrides = {{{2}}};
  auto push = [&](auto& leaf) {
    using Leaf = std::decay_t<decltype(leaf)>;
    const double choice = uniform(random, 0, 30);
    if constexpr (is_real<Leaf>) {
      if (choice < 1) leaf = choice < 0.5 ? largest_size : -largest_size;
    } else if constexpr (std::is_integral_v<Leaf>) {
      using Limits = std::numeric_limits<Leaf>;
      if (choice < (sizeof(Leaf) < 4 ? 0.8 : 8)) {
        leaf = uniform(random, 0, 1) < 0.5 ? Limits::max() : Limits::min();
      }
    }
  };
  detail::for_each_leaf(input, push);
  return input;
}

TEST_BOTH("whatever a step accepts can be recorded, saved and replayed", "[character]") {
  for (std::size_t seed = 0; seed < rounds; ++seed) {
    INFO("seed " << seed);
    Random random = make_stream(seed, Stream::visual);
    Playground<TestType> world = in_a_crowd<TestType>(seed, random);
    if (seed % 2 == 1) perturb(world.config, random, 0.04);
    Recorder<TestType> recorder;
    for (int tick = 0; tick < 60; ++tick) {
      mash(world, random);
      const auto input = pushed_to_extremes(world.input, random);
      // A change between ticks makes the recording hold the whole state.
      if (tick % 20 == 10) ++world.state.character.seed;
      recorder.step(world.state, world.config, input, world.scene,
                    world.animator.posing(world.skeleton));
    }
    const Bytes bytes = recorder.save();
    const ReplayResult result = replay<TestType>(bytes.data(), bytes.size());
    INFO((result.error ? result.error->reason.c_str() : ""));
    REQUIRE(result);
    CHECK(result.ticks > 20);
    CHECK(result.ticks == world.state.tick);
    CHECK(result.hash == state_hash(world.state));
  }
}

TEST_CASE("a camera override of any priority can be saved", "[character]") {
  const CameraOverride saved{{2}, GENERATE(INT32_MAX, INT32_MIN)};
  CameraOverride loaded;
  REQUIRE_FALSE(load_snapshot(loaded, save_snapshot(saved)).has_value());
  CHECK(loaded.priority == saved.priority);
}

}  // namespace aimstep::test::fair_play
