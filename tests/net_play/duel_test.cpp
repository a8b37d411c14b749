#include <set>

#include "net_play/wide_lan.hpp"

namespace aimstep::test::lagged {

/// Red tracks blue as it sees blue, who runs across and back.
struct Duel : WideLan {
  WidePeer* red = nullptr;
  WidePeer* blue = nullptr;

  void begin(double round_trip_ms, double jitter_ms = 0, double loss = 0) {
    link = {round_trip_ms / 2000, jitter_ms / 1000, loss};
    red = &add({{{0, 0, 0}, 0, 1}});
    blue = &add({{{-8, 10, 0}, 0, 2}, 0, 0, true});
  }

  void play_to(double seconds) {
    const int rate = config.match.tick_rate;
    while (server.match.tick < std::llround(seconds * rate)) {
      const std::int64_t second = server.match.tick / rate;
      red->input.aim = true;
      red->input.aim_at = {second > 0, blue->id()};
      red->input.move.x = second >= 2 && second < 6 ? 1 : 0;
      red->input.fire = second >= 2 && second < 10;
      red->input.reload = red->out.self.character.firing.ammunition.rounds == 0;
      blue->input.move.x = second < 6 ? 1 : -1;
      run();
    }
  }

  std::vector<Event<>> predicted() const {
    return events_of(red->events, EventKind::hit, red->id());
  }
  std::vector<Event<>> landed() const { return events_of(events, EventKind::hit, red->id()); }
};

TEST_CASE("with no loss nobody is corrected, and what a client saw hit, hits", "[net]") {
  for (const int round_trip_ms : {0, 10, 33, 50, 75, 100, 130, 167, 200}) {
    CAPTURE(round_trip_ms);
    const auto duel = std::make_unique<Duel>();
    duel->begin(round_trip_ms);
    duel->play_to(12);
    CHECK(duel->red->client.corrections == 0);
    CHECK(duel->blue->client.corrections == 0);
    CHECK(duel->predicted().size() > 20);
    CHECK(are_the_same(duel->predicted(), duel->landed()));
    CHECK(duel->seat_of(*duel->red).missed_commands == 0);
    CHECK(duel->seat_of(*duel->red).limited_rewinds == 0);
    CHECK(bytes_per_second(duel->red->up, *duel) < 3000);
    CHECK(bytes_per_second(duel->red->down, *duel) < 4000);
    CHECK_FALSE(duel->faults);
  }
}

TEST_CASE("so it is at other tick and snapshot rates", "[net]") {
  for (const auto& [ticks, snapshots] : {std::pair{30, 10}, {60, 60}, {64, 20}, {128, 32}}) {
    CAPTURE(ticks, snapshots);
    const auto duel = std::make_unique<Duel>();
    duel->config.match.tick_rate = ticks;
    duel->config.net.snapshot_rate = snapshots;
    REQUIRE_FALSE(validate(duel->config));
    duel->begin(100);
    duel->play_to(12);
    CHECK(duel->red->client.corrections == 0);
    CHECK(duel->predicted().size() > 20);
    CHECK(are_the_same(duel->predicted(), duel->landed()));
  }
}

TEST_CASE("without lag compensation most of those hits are lost", "[net]") {
  const auto duel = std::make_unique<Duel>();
  duel->config.net.max_rewind = 0;
  duel->begin(200);
  duel->play_to(12);
  CHECK(duel->landed().size() * 2 < duel->predicted().size());
  CHECK(duel->red->client.corrections > 0);
}

TEST_CASE("with 5% loss and 20 ms of jitter the hits agree within 3%", "[net]") {
  for (std::uint64_t seed = 1; seed <= 12; ++seed) {
    CAPTURE(seed);
    const auto duel = std::make_unique<Duel>();
    duel->server.match.seed = seed;
    duel->begin(seed % 2 == 0 ? 100 : 200, 20, 0.05);
    duel->play_to(12);
    const auto predicted = static_cast<double>(duel->predicted().size());
    CHECK(predicted > 20);
    CHECK(gap(static_cast<double>(duel->landed().size()), predicted) <= 0.03 * predicted);
  }
}

TEST_CASE("on a bad link each event comes once, and the server's come in order", "[net]") {
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    CAPTURE(seed);
    const auto duel = std::make_unique<Duel>();
    duel->server.match.seed = seed;
    duel->begin(120, 30, 0.35);
    for (LinkConfig<>* way : {&duel->red->up_config, &duel->red->down_config})
      way->duplication = way->reordering = 0.2;
    duel->play_to(13);
    const WidePeer& red = *duel->red;
    CHECK(red.client.corrections > 0);
    CHECK(red.client.received[PacketFate::repeated] > 0);
    CHECK(duel->server.received[PacketFate::reordered] > 0);

    std::set<std::uint32_t> numbers;
    for (const Event<>& shot : events_of(red.events, EventKind::shot, red.id()))
      CHECK(numbers.insert(shot.number).second);
    CHECK(numbers.size() > 40);
    CHECK(duel->log.size() > 20);
    CHECK(are_the_same(red.confirmed, duel->log));
  }
}

TEST_CASE("within a second of a two-second outage a client agrees again", "[net]") {
  for (const int ways : {1, 2, 3}) {
    for (const int round_trip_ms : {20, 100, 200}) {
      CAPTURE(ways, round_trip_ms);
      const auto duel = std::make_unique<Duel>();
      duel->begin(round_trip_ms);
      WidePeer& red = *duel->red;
      duel->play_to(3);
      red.up_config.loss = ways % 2;
      red.down_config.loss = ways / 2;
      duel->play_to(5);
      red.set_loss(0);
      duel->play_to(6);
      const std::uint64_t corrections = red.client.corrections;
      const std::uint64_t states = duel->seat_of(red).states_sent;
      const std::int64_t from = red.client.match.tick;
      CHECK(corrections > 0);
      duel->play_to(12);
      CHECK(red.client.corrections == corrections);
      CHECK(duel->seat_of(red).states_sent == states);

      const auto since = [&](std::vector<Event<>> hits) {
        const auto early = [&](const Event<>& hit) { return hit.tick < from; };
        hits.erase(std::remove_if(hits.begin(), hits.end(), early), hits.end());
        return hits;
      };
      CHECK(since(duel->predicted()).size() > 5);
      CHECK(are_the_same(since(duel->predicted()), since(duel->landed())));
    }
  }
}

TEST_CASE("a client keeps just ahead of the server, however its own clock runs", "[net]") {
  for (const int odd_step : {0, 2}) {
    CAPTURE(odd_step);
    const auto duel = std::make_unique<Duel>();
    duel->begin(100);
    WidePeer& red = *duel->red;
    for (int tick = 1; tick <= 1800; ++tick) {
      red.steps = tick % 100 == 0 ? odd_step : 1;
      duel->play_to(tick / 60.0);
      const std::int64_t lead = red.client.match.tick - duel->server.match.tick;
      if (tick > 60) REQUIRE((lead >= 3 && lead <= 8));  // 3 ticks on the way, and 2 in the buffer
    }
    CHECK(red.client.corrections == 0);
  }
}

TEST_CASE("a client follows a change of route, and comes back from a freeze", "[net]") {
  const auto duel = std::make_unique<Duel>();
  duel->begin(40);
  WidePeer& red = *duel->red;
  const auto settles_by = [&](double from, std::int64_t lead) {
    duel->play_to(from);
    const std::uint64_t corrections = red.client.corrections;
    duel->play_to(from + 1);
    CHECK(red.client.corrections == corrections);
    CHECK(red.client.match.tick - duel->server.match.tick == lead);
  };
  settles_by(1, 4);
  red.up_config.delay = red.down_config.delay = 0.15;
  settles_by(3.5, 11);
  red.up_config.delay = red.down_config.delay = 0.02;
  settles_by(8, 4);
  red.steps = 0;
  duel->play_to(12);
  red.steps = 1;
  settles_by(13, 4);
}

TEST_CASE("players who walk into one another are stopped, and not corrected", "[net]") {
  const auto lan = std::make_unique<WideLan>();
  lan->link.delay = 0.1;
  WidePeer& walker = lan->add({{{0, 0, 0}}});
  WidePeer& post = lan->add({{{0, 4, 0}}});
  walker.input.move.y = 1;
  for (int tick = 0; tick < 150; ++tick) {
    lan->run();
    if (tick < 30) continue;
    REQUIRE(distance(lan->player(walker).body.position, lan->player(post).body.position) >
            2 * lan->player(post).body.radius - 0.02);
  }
  CHECK(lan->player(walker).body.position.y > 3);
  CHECK(walker.client.corrections + post.client.corrections == 0);
}

TEST_CASE("two who run at each other never meet nearer than half a body", "[net]") {
  for (const int round_trip_ms : {20, 100, 200}) {
    for (const bool sprint : {false, true}) {
      CAPTURE(round_trip_ms, sprint);
      const auto lan = std::make_unique<WideLan>();
      lan->link.delay = round_trip_ms / 2000.0;
      WidePeer& red = lan->add({{{0, 0, 0}}});
      WidePeer& blue = lan->add({{{0, 12, 0}, pi}});
      red.input.move.y = blue.input.move.y = 1;
      red.input.sprint = blue.input.sprint = sprint;
      lan->run(30);
      Real<float> nearest = 12;
      for (int tick = 0; tick < 360; ++tick) {
        lan->run();
        nearest = minimum(
            nearest, distance(lan->player(red).body.position, lan->player(blue).body.position));
      }
      const Real<float> width = 2 * lan->player(red).body.radius;
      CAPTURE(nearest.raw(), width.raw());
      CHECK((nearest > width / 2 && nearest < width + 0.1));
      CHECK(red.client.corrections + blue.client.corrections == 0);
    }
  }
}

}  // namespace aimstep::test::lagged
