// The grid may only save time: with it, every query must get the answer of trying every body.
#include <vector>

#include "aimstep/match/match.hpp"
#include "aimstep/scene/reference_scene.hpp"
#include "support/catch.hpp"

namespace aimstep::test::body_grids {

/// Upright capsules of all sizes, some leaning far from their columns, and some fast.
struct Throng {
  std::vector<MatchPlayer<>> all_players;
  std::vector<MatchTarget<>> all_targets;
  detail::ItemSpan<MatchPlayer<>> players{};
  detail::ItemSpan<MatchTarget<>> targets{};
  bool scene_has_bodies = false;
  Random random{5};
  Vec3<> middle;
  double half_width;

  Throng(std::size_t count, double far_out)
      : all_players(count / 2),
        all_targets(count - count / 2),
        middle(far_out, -far_out, 0),
        half_width(2 * std::sqrt(static_cast<double>(count))) {
    for (MatchPlayer<>& player : all_players) fill(player.body);
    for (MatchTarget<>& target : all_targets) fill(target.body);
    players = {all_players.data(), all_players.size()};
    targets = {all_targets.data(), all_targets.size()};
  }

  bool sometimes(double chance) { return draw(random) < chance; }
  Vec3<> any_offset(double size) {
    return {uniform(random, -size, size), uniform(random, -size, size), 0};
  }
  Vec3<> any_place() { return middle + any_offset(half_width) + Vec3<>{0, 0, 1}; }

  void fill(MatchBody<>& body) {
    const Vec3<> lean = any_offset(sometimes(0.1) ? 6 : 0.1);
    body.present = !sometimes(0.1);
    body.position = flat(any_place());
    body.velocity = any_offset(sometimes(0.1) ? 200 : 5);
    body.radius = 0.4;
    body.height = 1.8;
    body.hitboxes = {{lean, lean + Vec3<>{0, 0, 1.6}, sometimes(0.02) ? 3 : 0.3}};
    detail::measure_reach(body);
  }
};

TEST_CASE("sorting the bodies changes no sweep, overlap or move", "[match]") {
  // Two words of bits; and so many bodies that they share bits, and that the strips repeat.
  const auto [count, far_out, queries] =
      GENERATE(table<std::size_t, double, int>({{12, 0, 400}, {100, 9000, 400}, {4400, 0, 60}}));
  Throng throng(count, far_out);
  ReferenceScene<> ground;
  ground.add_plane({}, Vec3<>::up());
  ground.add_box(throng.middle, {0.2, throng.half_width / 2, 3});
  const detail::SceneRef<float> world(ground);
  const MatchRules<> rules;
  const detail::MatchScene<float> plain(world, throng, rules, frame);
  detail::MatchScene<float> sorted = plain;
  detail::BodyGrid grid;
  sorted.sort_into(grid);

  int hits = 0;
  int touched = 0;
  int blocked = 0;
  for (int i = 0; i < queries; ++i) {
    Sweep<> ray{throng.any_place(), {}, {layer::shootable}, throng.sometimes(0.3) ? 0.5 : 0};
    ray.to = ray.from + throng.any_offset(throng.sometimes(0.5) ? 1000 : 8);
    if (throng.sometimes(0.1)) ray.to.x = ray.from.x;
    if (throng.sometimes(0.4)) ray.from_ago = 0.05;
    const SceneHit<> hit = plain.sweep(ray);
    REQUIRE_FALSE(first_difference(hit, sorted.sweep(ray)));
    hits += hit.root >= first_match_id ? 1 : 0;

    const Overlap<> ball{throng.any_place(), throng.sometimes(0.05) ? 500 : 3, {layer::target}};
    const auto ids_in = [&](const detail::MatchScene<float>& scene) {
      std::vector<EntityId> ids;
      scene.overlap(ball, [&](const Collider<>& part) { ids.push_back(part.id); });
      return ids;
    };
    const std::vector<EntityId> ids = ids_in(plain);
    REQUIRE(ids == ids_in(sorted));
    touched += ids.empty() ? 0 : 1;

    const std::size_t slot = static_cast<std::size_t>(i) % throng.players.size();
    MoveRequest<> request{throng.players[slot].body.position + Vec3<>{0, 0, 0.01},
                          throng.any_offset(3)};
    request.filter.skip = player_id(slot);
    const MoveResult<> moved = plain.move(request);
    REQUIRE_FALSE(first_difference(moved, sorted.move(request)));
    blocked += moved.sides ? 1 : 0;
  }
  CHECK(hits > queries / 10);
  CHECK(touched > queries / 10);
  CHECK(blocked > queries / 10);
}

TEST_CASE("a query among many bodies tries few of them", "[match]") {
  Throng throng(1000, 0);
  detail::BodyGrid grid;
  grid.sort(throng);
  int tried = 0;
  grid.for_each_in({{-60, -50, 0}, {120, 100, 0}, 0}, [&](EntityId /*id*/) { ++tried; });
  CHECK(tried > 5);
  CHECK(tried < 200);
}

}  // namespace aimstep::test::body_grids
