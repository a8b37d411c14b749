// A game's own stages, path and state, in a match and over a network.
#include "aimstep/replay/match_recording.hpp"
#include "aimstep/replay/snapshot.hpp"
#include "extend/dash.hpp"
#include "extend/ricochet.hpp"
#include "net/small_lan.hpp"

namespace aimstep::test::extension {

struct Dasher : Extension<game::DashConfig, game::DashState, game::DashInput> {
  template <class Scene>
  void move(CharacterTurn<>& turn, Scene& scene) {
    const auto dash = step(state, config, input, turn.state.yaw, turn.tick);
    if (dash.playing) turn.input.scripted = dash;
    CharacterStages::move(turn, scene);
  }

  template <class Scene, class Shared>
  void fire(CharacterTurn<>& turn, Scene& scene, Shared& shared) {
    fire_weapon(turn, scene, shared, game::Ricochet{});
  }
};

TEST_CASE("a game's own are predicted, corrected, saved and recorded with the rest", "[net]") {
  using State = ExtendedMatchState<Dasher>;
  const auto lan = std::make_unique<Lan<Dasher>>();
  lan->link.delay = 0.05;
  lan->config.match.kits[0].character.weapons.resize(1);
  lan->config.match.kits[0].character.weapons[0].own_path = game::Ricochet::number;
  const auto recorder = std::make_unique<Recorder<State>>();
  auto& red = lan->add({{{0, 0, 0}, 0, 1}});
  auto& blue = lan->add({{{0, 9, 0}, 0, 2}, 0, 0, true});
  lan->run(15);
  red.input.own.dash = true;
  lan->run();
  red.input.own.dash = false;
  lan->run(20);
  CHECK(gap(lan->player(red).body.position.y, 3) < 1e-3);

  red.input.aim = true;
  red.input.aim_at = {true, blue.id()};
  blue.input.move.x = 0.3;
  lan->run(25);
  red.input.fire = true;
  lan->run(8, *recorder);
  red.input.fire = false;
  lan->run(6, *recorder);
  const auto hits = events_of(red.events, EventKind::hit, red.id());
  CHECK((!hits.empty() && red.client.corrections == 0));
  CHECK(are_the_same(hits, events_of(lan->events, EventKind::hit, red.id())));

  const Bytes file = recorder->save();
  std::vector<Event<>> replayed;
  const ReplayResult result =
      replay<State>(file.data(), file.size(), [&](const State& /*state*/, const auto& out) {
        out.for_each_event([&](const Event<>& event) { replayed.push_back(event); });
      });
  CHECK((result && result.ticks == 14 && result.hash == state_hash(lan->server.match)));
  CHECK(are_the_same(hits, events_of(replayed, EventKind::hit, red.id())));

  lan->server.match.own[0].ready = 9000;
  lan->run(12);
  CHECK((red.client.match.own[0].ready == 9000 && red.client.corrections == 1));
  const auto loaded = std::make_unique<State>();
  REQUIRE_FALSE(load_snapshot(*loaded, save_snapshot(lan->server.match)));
  CHECK(loaded->own[0].ready == 9000);

  const auto other = std::make_unique<NetConfig<Dasher>>(lan->config);
  other->match.own.speed = 30;
  auto& hasty = lan->add();
  hasty.config = other.get();
  disconnect(red.client);
  lan->run(8);
  CHECK((hasty.client.end == NetEnd::other_configuration && lan->server.match.own[0].ready == 0));
}

TEST_CASE("a blast on a game's own path is recorded as its shooter saw it", "[net]") {
  using State = ExtendedMatchState<Dasher>;
  const auto lan = std::make_unique<Lan<Dasher>>();
  lan->link.delay = 0.1;
  auto& weapons = lan->config.match.kits[0].character.weapons;
  weapons.resize(1);
  weapons[0].own_path = game::Ricochet::number;
  weapons[0].payload.explosions = {{7, 0.3, 0.4, 0.4, 10, 3}};
  weapons[0].payload.round.impact_explosion = 7;
  const auto recorder = std::make_unique<Recorder<State>>();
  auto& red = lan->add({{{0, 0, 0}, 0, 1}});
  auto& blue = lan->add({{{-2, 4, 0}, 0, 2}});
  lan->run(20);
  red.input.aim = true;
  red.input.aim_at = {true, blue.id()};
  blue.input.move.x = 1;
  lan->run(50);
  red.input.fire = true;
  lan->run(16, *recorder);
  REQUIRE(std::any_of(lan->log.begin(), lan->log.end(), [](const MatchEvent<>& event) {
    return event.kind == MatchEventKind::damage && event.source == DamageSource::explosion;
  }));
  const Bytes file = recorder->save();
  const ReplayResult result = replay<State>(file.data(), file.size());
  CHECK((result && result.hash == state_hash(lan->server.match)));
}

}  // namespace aimstep::test::extension
