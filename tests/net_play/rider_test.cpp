#include "net_play/wide_lan.hpp"

namespace aimstep::test::riding {

/// For the tick after `tick`, on a path that gives the position at a time in seconds.
template <class Path>
MatchPlacement<> on_path(EntityId deck, std::int64_t tick, const Path& path) {
  const Vec3<> next = path(seconds_of<float>(tick + 1, 60));
  return {deck, next, {}, (next - path(seconds_of<float>(tick, 60))) * 60};
}

TEST_CASE("riders of a fast deck do not push one another from where they were", "[net]") {
  for (const int round_trip_ms : {20, 200}) {
    CAPTURE(round_trip_ms);
    const auto lan = std::make_unique<WideLan>();
    lan->link.delay = round_trip_ms / 2000.0;
    const EntityId deck = lan->add_box({0, 0, 0.1}, {3, 3, 0.1});
    WidePeer& behind = lan->add({{{0, 0, 0.2}}});
    WidePeer& ahead = lan->add({{{0, 1.2, 0.2}}});
    lan->place = [&](const WideLan::Match& match, auto& orders) {
      const auto along = [](Real<float> time) {
        const Real<float> moving = maximum(time, 0);
        return Vec3<>{0, moving * moving / 2, 0.1};
      };
      orders.placements = {on_path(deck, match.tick - 60, along)};
    };
    lan->run(420);
    CHECK(gap(lan->player(behind).body.position.y, 18) < 0.05);
    CHECK(gap(lan->player(ahead).body.position.y, 19.2) < 0.05);
    CHECK(behind.client.corrections + ahead.client.corrections == 0);
  }
}

TEST_CASE("a lift that both sides place corrects no rider, and one that only the server does",
          "[net]") {
  for (const bool shared : {true, false}) {
    const auto lan = std::make_unique<WideLan>();
    lan->link.delay = 0.05;
    const EntityId lift = lan->add_box({0, 0, 0.1}, {2, 2, 0.1});
    lan->place = [&](const WideLan::Match& match, auto& orders) {
      if (!shared && &match != &lan->server.match) return;
      const auto rising = [](Real<float> time) { return Vec3<>{0, 0, 1.1 - cos(time)}; };
      orders.placements = {on_path(lift, match.tick, rising)};
    };
    WidePeer& rider = lan->add({{{0, 0, 0.4}}});
    WidePeer& bystander = lan->add({{{6, 0, 0}}});
    lan->run(180);
    CHECK(lan->player(rider).body.position.z > 2);
    CHECK((rider.client.corrections == 0) == shared);
    CHECK(bystander.client.corrections == 0);
    CHECK(gap(bystander.client.match.movers.find(lift)->shape.position.z, 2.1) < 0.1);
  }
}

TEST_CASE("another rider is seen at its place on a train, a lift and a roundabout", "[net]") {
  struct Motion {
    Vec3<> velocity;
    Vec3<> spin;
  };
  for (const Motion& motion : {Motion{{0, 6, 0}, {}}, {{0, 0, 3}, {}}, {{}, {0, 0, 1}}}) {
    CAPTURE(motion.velocity.y.raw(), motion.velocity.z.raw(), motion.spin.z.raw());
    const auto lan = std::make_unique<WideLan>();
    lan->link.delay = 0.1;
    const EntityId deck = lan->add_box({0, 0, 0.1}, {5, 5, 0.1});
    WidePeer& watcher = lan->add({{{0, -3, 0.2}, 0, 1}});
    WidePeer& rider = lan->add({{{0, 3, 0.2}, 0, 2}, 0, 0, true});
    lan->run(60);
    lan->server.match.movers.place(deck, {{0, 0, 0.1}, {}}, motion.velocity, motion.spin);
    lan->run(90);

    const auto on_deck = [&](const WideLan::Match& match, const Vec3<>& position, Real<> yaw) {
      const auto shape = match.movers.find(deck)->shape;
      const Quat<> back = inverse(shape.rotation);
      return std::pair{back * (position - shape.position), back * direction_of(yaw, Real<>(0))};
    };
    const std::uint64_t corrections = watcher.client.corrections;
    watcher.input.aim = true;
    watcher.input.aim_at = {true, rider.id()};
    for (int tick = 0; tick < 180; ++tick) {
      CAPTURE(tick);
      watcher.input.fire = tick > 40 && tick < 120;
      lan->run();
      REQUIRE(watcher.out.others.size() == 1);
      const SeenBody<>& seen = watcher.out.others[0];
      const auto [place, ahead] = on_deck(watcher.client.match, seen.position, seen.yaw);
      const auto [true_place, true_ahead] = on_deck(
          lan->server.match, lan->player(rider).body.position, lan->player(rider).character.yaw);
      REQUIRE(distance(place, true_place) < 0.03);
      REQUIRE(distance(ahead, true_ahead) < 0.01);
    }
    CHECK(watcher.client.corrections == corrections);
    CHECK(are_the_same(events_of(watcher.events, EventKind::hit, watcher.id()),
                       events_of(lan->events, EventKind::hit, watcher.id())));
    CHECK(wounds_dealt(watcher) > 5);
  }
}

TEST_CASE("a rider is hit where it was seen, though the client guesses the deck wrongly", "[net]") {
  const auto lan = std::make_unique<WideLan>();
  lan->link.delay = 0.1;
  const EntityId deck = lan->add_box({0, 8, 0.1}, {1, 1, 0.1});
  lan->place = [&](const WideLan::Match& match, auto& orders) {
    if (&match != &lan->server.match) return;
    const auto across = [](Real<float> time) { return Vec3<>{2 - 2 * cos(time), 8, 0.1}; };
    orders.placements = {on_path(deck, match.tick, across)};
  };
  WidePeer& shooter = lan->add({{{0, 0, 0}, 0, 1}});
  WidePeer& rider = lan->add({{{0, 8, 0.2}, 0, 2}, 0, 0, true});
  shooter.input.aim = true;
  for (int tick = 0; tick < 360; ++tick) {
    shooter.input.aim_at = {tick > 30, rider.id()};
    shooter.input.fire = tick > 90 && tick < 300;
    lan->run();
  }
  CHECK(shooter.client.corrections == 0);
  CHECK(are_the_same(events_of(shooter.events, EventKind::hit, shooter.id()),
                     events_of(lan->events, EventKind::hit, shooter.id())));
  CHECK(wounds_dealt(shooter) > 10);
}

}  // namespace aimstep::test::riding
