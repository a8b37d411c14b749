#include "aimstep/projectile/arc.hpp"

#include <vector>

#include "aimstep/core/angles.hpp"
#include "aimstep/core/origin.hpp"
#include "aimstep/projectile/arc_line.hpp"
#include "projectile/special_paths.hpp"

namespace aimstep::test::arc {

using Ids = std::vector<EntityId>;
inline constexpr EntityId shooter = 1000;

template <class T>
struct Discharge {
  ShuffledScene<T> scene{};
  ArcPool<T, 2> pool{};
  Tick tick{};
  std::vector<Impact<T>> impacts{};
  std::vector<ArcEvent<T>> events{};
  Ids struck{};

  void launch(const ArcConfig<T>& config = {}, double scale = 1) {
    REQUIRE(launch_arc(pool, config, {{}, shooter, 7, scale}) == Refusal::none);
  }

  /// Until the pool is empty, or for at most `ticks`.
  void run(int ticks = 1000) {
    for (; ticks > 0 && !pool.arcs.empty(); --ticks, ++tick.index) {
      scene.set_time(tick);
      const auto out = step(pool, tick, scene);
      REQUIRE((!out.faults && all_finite(out) && all_finite(pool)));
      impacts.insert(impacts.end(), out.impacts.begin(), out.impacts.end());
      events.insert(events.end(), out.events.begin(), out.events.end());
      for (const auto& impact : out.impacts) struck.push_back(impact.entity);
    }
  }
};

TEST_BOTH("an arc's first strike admits 10.48 degrees, and 46 m at a dot of 0.99", "[projectile]") {
  struct Case {
    double angle, range;
    bool passes;
  };
  const double slant = std::acos(0.99);
  const Case c = GENERATE_COPY(Case{10.4 * degree, 20, true}, Case{10.55 * degree, 20, false},
                               Case{slant, 45.9, true}, Case{slant, 46.1, false}, Case{0, 55, true},
                               Case{0, 55.1, false}, Case{0, 0, true});
  Discharge<TestType> shot;
  shot.scene.add_sphere(direction_of(Real<TestType>(c.angle), 0) * c.range, 0.5);
  shot.launch();
  shot.run();
  CHECK(shot.struck.size() == (c.passes ? 1 : 0));
  CHECK(shot.events.at(0).outcome == (c.passes ? ArcOutcome::struck : ArcOutcome::missed));
}

TEST_BOTH("an arc takes the lowest visible id of many, in any order of visit", "[projectile]") {
  Discharge<TestType> shot;
  shot.scene.random = make_stream(GENERATE(1U, 2U, 3U), Stream::visual);
  shot.scene.add_box({-2.2, 15, 0}, {2, 0.1, 5});
  for (int i = 0; i < 40; ++i) shot.scene.add_sphere({-2, 20 + 0.5 * i, 0}, 0.1);
  const EntityId first = shot.scene.add_sphere({3, 40, 0}, 0.1);
  for (int i = 0; i < 20; ++i) shot.scene.add_sphere({0, 10 + 0.5 * i, 0.5}, 0.1);
  ArcConfig<TestType> config;
  config.hops = 0;
  shot.launch(config);
  shot.run();
  CHECK(shot.struck == Ids{first});
}

TEST_BOTH("an arc travels at its speed and never passes its end", "[projectile]") {
  Discharge<TestType> shot;
  shot.scene.add_sphere({0, 23, 0}, 1);
  shot.launch();
  shot.run(4);
  CHECK(gap(shot.pool.arcs[0].head(), {0, 20, 0}) < 1e-4);
  shot.run();
  CHECK(shot.tick.index == 5);
  CHECK(gap(shot.impacts.at(0).point, {0, 22, 0}) < 1e-4);
  CHECK(gap(shot.impacts[0].normal, {0, -1, 0}) < 1e-6);
  CHECK(shot.impacts[0].owner == shooter);
  CHECK(shot.events.at(0).sequence == 7);
}

TEST_BOTH("a chain goes on from each hit, past visited targets, for its hops", "[projectile]") {
  Discharge<TestType> shot;
  const EntityId a = shot.scene.add_sphere({0, 20, 0}, 1);
  shot.scene.add_sphere({0, 22, 0}, 1, {}, layer::target, a);  // part of the same object
  shot.scene.add_sphere({-10, 15, 0}, 1);                      // behind the way it came
  const EntityId b = shot.scene.add_sphere({6, 30, 0}, 1);
  const EntityId c = shot.scene.add_sphere({16, 35, 0}, 1);  // only in the cone of the second hop
  ArcConfig<TestType> config;
  config.hops = GENERATE(0, 1, 2, 8);
  config.chain.spread_angle_deg = 40;
  shot.launch(config);
  shot.run();
  Ids expected{a, b, c};
  if (config.hops < 2) expected.resize(static_cast<std::size_t>(config.hops) + 1);
  REQUIRE(shot.struck == expected);
  for (std::size_t i = 0; i < expected.size(); ++i) {
    CHECK(shot.events[i].hop == static_cast<int>(i));
    CHECK(shot.events[i].last == (i + 1 == expected.size()));
    if (i > 0) CHECK(gap(shot.events[i].from, shot.impacts[i - 1].point) == 0);
  }
}

TEST_BOTH("a hop's reach is multiplied by the scale and the ratio", "[projectile]") {
  const double range = GENERATE(20.5, 20.7);  // 55 * 0.5 * 0.75 is 20.625
  Discharge<TestType> shot;
  shot.scene.add_sphere({0, 11, 0}, 1);
  shot.scene.add_sphere({0, 10 + range, 0}, 1);
  shot.launch({}, 0.5);
  shot.run();
  CHECK(shot.struck.size() == (range < 20.625 ? 2 : 1));
}

TEST_BOTH("an arc with no target stops at a wall, or at once inside one", "[projectile]") {
  const double wall = GENERATE(0.0, 31.0);
  Discharge<TestType> shot;
  const EntityId id = shot.scene.add_box({0, wall, 0}, {5, 1, 5});
  shot.scene.add_sphere({0, 40, 0}, 1);
  shot.launch();
  shot.run();
  CHECK(shot.struck == Ids{id});
  CHECK(shot.events.at(0).outcome == ArcOutcome::missed);
  CHECK(shot.tick.index < (wall > 0 ? 8 : 2));
}

TEST_BOTH("an arc follows a moving target, across an origin shift too", "[projectile]") {
  Discharge<TestType> shot;
  const EntityId id = shot.scene.add_sphere({0, 50, 0}, 0.5, {12, 0, 0});
  shot.launch();
  shot.run(3);
  shift_origin(shot.pool, Vec3<TestType>{100, 0, 0});
  shift_origin(shot.scene, Vec3<TestType>{100, 0, 0});
  shot.run();
  CHECK(gap(gap(shot.impacts.at(0).point, shot.scene.locate(id).position), 0.5) < 1e-3);
}

TEST_BOTH("an arc whose target vanishes or outruns it ends and says so", "[projectile]") {
  const bool vanishes = GENERATE(true, false);
  Discharge<TestType> shot;
  const EntityId id = shot.scene.add_sphere({0, 50, 0}, 0.5, {0, vanishes ? 0 : 400, 0});
  shot.launch();
  shot.run(2);
  if (vanishes) shot.scene.remove(id);
  shot.run();
  CHECK(shot.impacts.empty());
  CHECK(shot.events.at(0).outcome == ArcOutcome::target_lost);
}

TEST_BOTH("an arc pool refuses what it cannot take and loses no impact", "[projectile]") {
  Discharge<TestType> shot;
  shot.scene.add_sphere({0, 3, 0}, 1);
  CHECK(launch_arc(shot.pool, {}, {{{}, {}}}) == Refusal::no_direction);
  CHECK(launch_arc(shot.pool, {}, {{{not_a_number, 0, 0}}}) == Refusal::no_direction);
  shot.launch();
  shot.launch();
  CHECK(launch_arc(shot.pool, {}, {}) == Refusal::pool_full);
  CHECK(step(shot.pool, Tick{0, 0}, shot.scene).faults.bad_input);
  shot.run(1);
  CHECK(shot.impacts.size() == 2);
  CHECK(refused_field(ArcConfig<TestType>{300, 55, {0}}) == "first.spread_angle_deg");
}

TEST_BOTH("every arc of the game's table is valid and strikes", "[projectile]") {
  for (const auto& [name, row] : numbers_by_name("arcs.csv")) {
    INFO(name);
    const ArcConfig<TestType> config{
        row.at("speed_mps"),
        row.at("distance_m"),
        {row.at("first_spread_deg"), row.at("first_spread_distance_m")},
        {row.at("chain_spread_deg"), row.at("chain_spread_distance_m")},
        static_cast<std::int32_t>(row.at("max_chain_length"))};
    CHECK(refused_field(config).empty());
    Discharge<TestType> shot;
    for (int i = 0; i < 5; ++i) shot.scene.add_sphere({0, 5 + 3 * i, 0}, 0.5);
    shot.launch(config);
    shot.run();
    CHECK(shot.struck.size() == static_cast<std::size_t>(config.hops) + 1);
  }
}

TEST_BOTH("an arc's line keeps its ends, bends within bounds and fades", "[projectile]") {
  using V = Vec3<TestType>;
  const V to = GENERATE(V{0, 10, 0}, V{0, 0, 10}, V{});
  const ArcLineConfig<TestType> config;
  Random visual = make_stream(1, Stream::visual);
  Random same = visual;
  Random counted = visual;
  const auto line = draw_arc_line(visual, config, {{}, to});
  REQUIRE(line.points.size() == 13);
  CHECK(gap(line.points[0], {}) + gap(line.points[12], to) == 0);
  double widest = 0;
  for (std::size_t i = 0; i < 13; ++i) {
    widest = std::fmax(widest, gap(line.points[i], to * (static_cast<double>(i) / 12)));
  }
  CHECK(widest <= 0.04 * std::sqrt(2.0) * length(to));
  CHECK(widest >= 0.01 * length(to));
  jump_ahead(counted, 23);
  CHECK(visual.state == counted.state);

  CHECK(gap(line.brightness, 0.85) <= 0.15);
  CHECK(gap(draw_arc_line(same, config, {{}, to, 0.1}).brightness, line.brightness / 2) < 1e-6);
  CHECK(draw_arc_line(same, config, {{}, to, 0.3}).brightness == 0);
  CHECK(draw_arc_line(visual, config, {{}, to, infinity}).faults.bad_input);
  CHECK(visual.state == counted.state);
}

}  // namespace aimstep::test::arc
