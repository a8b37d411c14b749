#include "aimstep/core/copy_state.hpp"

#include <memory>

#include "support/arena.hpp"
#include "support/catch.hpp"
#include "support/playground.hpp"

namespace aimstep::test::copies {

TEST_BOTH("a state that is restored by copy_state plays on as it first did", "[replay]") {
  using T = TestType;
  const char* weapon = every_path[GENERATE(0U, 1U, 2U, 3U, 4U, 5U)];
  CAPTURE(weapon);
  const auto world = std::make_unique<Playground<T>>(weapon);
  world->add_target(30);
  world->input.aim = world->input.fire = true;
  const auto saved = std::make_unique<SimulationState<T>>();
  // The pools grow and shrink, so each copy lands on fewer items than it has, or on more.
  for (int round = 0; round < 12; ++round) {
    world->input.fire = round % 4 != 3;
    copy_state(*saved, world->state);
    REQUIRE_FALSE(first_difference(*saved, world->state));
    world->run(15);
    const std::uint64_t played = state_hash(world->state);
    copy_state(world->state, *saved);
    REQUIRE_FALSE(first_difference(*saved, world->state));
    world->run(15);
    REQUIRE(state_hash(world->state) == played);
  }
}

TEST_CASE("copy_state leaves a pool's spare room alone", "[replay]") {
  const auto from = std::make_unique<SharedState<>>();
  const auto to = std::make_unique<SharedState<>>();
  for (const int x : {1, 2}) REQUIRE(launch(to->projectiles, {}, {{x, 0, 0}}) == Refusal::none);
  REQUIRE(launch(from->projectiles, {}, {{7, 0, 0}}) == Refusal::none);
  copy_state(*to, *from);
  copy_state(*to, *to);
  const float* x = to->projectiles.column<&Projectile<>::position>().x;
  CHECK(to->projectiles.size() == 1);
  CHECK(x[0] == 7);
  CHECK(x[1] == 2);
}

TEST_CASE("copy_state takes a match back over a join, a leave and a new wall", "[replay]") {
  Arena<float> arena;
  arena.add_player({0, 0, 0});
  const std::size_t victim = arena.add_player({0, 8, 0});
  arena.add_wall({3, 4, 1}, {1, 1, 1});
  arena.input.players[0].aim_at = {true, player_id(victim)};
  arena.input.players[0].aim = arena.input.players[0].fire = true;
  arena.run(5);
  const auto saved = std::make_unique<MatchState<>>();
  copy_state(*saved, arena.state);
  arena.run(40);
  const std::uint64_t played = state_hash(arena.state);
  REQUIRE(arena.count(EventKind::hit) > 0);

  arena.add_player({5, 5, 0});
  REQUIRE(leave(arena.state, victim));
  arena.add_wall({0, 4, 1}, {1, 1, 1});
  copy_state(arena.state, *saved);
  arena.run(40);
  CHECK(state_hash(arena.state) == played);
}

}  // namespace aimstep::test::copies
