#include "range/game/bots.hpp"

#include <algorithm>
#include <utility>

#include "range/game/footing.hpp"

namespace aimstep::range {
namespace {

constexpr std::int64_t reaction_ticks = 30;
const Point standing_eye{0, 0, 1.5};
const Point crouching_eye{0, 0, 1.15};

class BotTurn {
 public:
  BotTurn(Bot& bot, const MatchPlayer<float>& self, const MatchBody<float>* foe, const Site& site,
          const Scene& scene, std::int64_t tick)
      : bot_(bot), self_(self), foe_(foe), site_(site), scene_(scene), tick_(tick) {}

  void decide() {
    const bool sees = foe_ != nullptr && !is_hidden(feet_ + standing_eye);
    bot_.sighted_for = sees ? std::max<std::int64_t>(bot_.sighted_for, 0) + 1
                            : std::min<std::int64_t>(bot_.sighted_for, 0) - 1;
    const std::int32_t lost = self_.body.health.lost_by(main_zone);
    const bool hurt = lost > std::exchange(bot_.health_lost, lost);
    const bool arrived = follow_route();
    const bool over = tick_ >= bot_.until;

    if (foe_ == nullptr) {
      if (arrived || over || bot_.errand != Errand::roam) roam();
    } else if (bot_.errand == Errand::retreat) {
      if (arrived || over) begin(Errand::hide, 2, {feet_, feet_});
    } else if (hurt || (bot_.errand == Errand::attack && over)) {
      retreat();
    } else if (bot_.errand == Errand::attack) {
      if (bot_.sighted_for < -tick_rate) return roam();
      if (arrived) bot_.route = sidestep();
    } else if (bot_.errand == Errand::hide) {
      if (!is_hidden(feet_ + crouching_eye) || (over && sees)) return attack();
      if (over) roam();
    } else if (sees && distance(feet_, foe_->position) < 22) {
      attack();
    } else if (arrived || over) {
      roam();
    }
  }

  CharacterInput<float> act() {
    CharacterInput<float> input;
    const Point ahead = flat(bot_.route.corner - feet_);
    const Point own = yaw_rotation(-self_.character.yaw) * clamp_length(ahead * 4, 1);
    input.move = {own.x, own.y};
    input.sprint = bot_.errand == Errand::retreat;
    input.stance = bot_.errand == Errand::hide ? StanceRequest::crouch : StanceRequest::stand;
    if (bot_.errand == Errand::attack) {
      shoot(input);
    } else if (bot_.errand == Errand::hide) {
      input.aim_at = {true, own_id};
    } else if (length(ahead) > 0.1) {
      input.aim_at = {true, no_entity, feet_ + standing_eye + ahead * (20 / length(ahead))};
    }
    return input;
  }

 private:
  Number chance() { return draw<float>(bot_.random); }

  /// Of the way from a point to the foe's head: how far it is clear.
  SceneHit<float> look_from(const Point& eye) const {
    return scene_.sweep({eye, foe_->position + Point{0, 0, foe_->height - 0.25}});
  }
  bool is_hidden(const Point& eye) const { return look_from(eye).hit; }

  /// True at the end of the route, or if it has got stuck.
  bool follow_route() {
    const auto is_at = [&](const Point& place) { return length(flat(place - feet_)) < 0.2; };
    if (is_at(bot_.route.corner)) bot_.route.corner = bot_.route.end;
    if (tick_ % tick_rate != 0) return is_at(bot_.route.corner);
    return distance(std::exchange(bot_.last_progress, feet_), feet_) < 0.3;
  }

  /// Of some random routes, the one whose end has the least cost, with that cost.
  template <class Cost>
  std::pair<Route, Number> best_route(int trials, Number reach, const Cost& cost) {
    std::pair<Route, Number> best{{feet_, feet_}, largest_size};
    for (int trial = 0; trial < trials; ++trial) {
      const Point corner = wander(scene_, feet_, reach * (0.2 + 0.8 * chance()), bot_.random);
      const Point end = wander(scene_, corner, reach * 0.5 * chance(), bot_.random);
      if (!site_.is_in_arena(corner) || !site_.is_in_arena(end)) continue;
      const Number price = cost(end);
      if (price < best.second) best = {{corner, end}, price};
    }
    return best;
  }

  /// It lasts from `seconds` to half as long again.
  void begin(Errand errand, Number seconds, const Route& route) {
    bot_.errand = errand;
    bot_.until = tick_ + ticks_of(seconds * (1 + chance() / 2), tick_rate);
    bot_.route = route;
    bot_.last_progress = feet_ + standing_eye;  // so that the first check passes
  }

  /// Toward a place from which it can see its foe, if it has one.
  void roam() {
    const auto cost = [&](const Point& end) {
      if (foe_ == nullptr) return -distance(end, feet_);
      return abs(distance(end, foe_->position) - 12) + (is_hidden(end + standing_eye) ? 6 : 0) -
             distance(end, feet_) / 4;
    };
    begin(Errand::roam, 6, best_route(foe_ == nullptr ? 3 : 8, 10, cost).first);
  }

  Route sidestep() {
    const auto cost = [&](const Point& end) {
      return abs(distance(end, feet_) - 2.5) + (is_hidden(end + standing_eye) ? 5 : 0);
    };
    return best_route(4, 3, cost).first;
  }

  void attack() { begin(Errand::attack, 2.5, sidestep()); }

  /// To the nearest place that is close behind something, and hidden from shoulder to shoulder.
  void retreat() {
    const Point across = cross(normalize_or(flat(foe_->position - feet_), {}), {0, 0, 0.4});
    const auto [route, cost] = best_route(40, 9, [&](const Point& end) {
      const Point eye = end + crouching_eye;
      const SceneHit<float> cover = look_from(eye);
      const bool hidden = cover.hit && is_hidden(eye + across) && is_hidden(eye - across);
      return hidden ? distance(end, feet_) + 3 * distance(eye, cover.point) : Number(largest_size);
    });
    if (cost >= largest_size) return attack();
    begin(Errand::retreat, 4, route);
  }

  /// In bursts, and not very well.
  void shoot(CharacterInput<float>& input) {
    if (tick_ % 20 == 0) bot_.aim_error = Point{chance() - 0.5, chance() - 0.5, chance() - 0.5};
    input.aim = true;
    input.aim_at = {true, own_id, {}, bot_.aim_error, 240};
    input.modifiers.spread_scale = 10;
    const bool faces = abs(wrap(yaw_of(foe_->position - feet_) - self_.character.yaw)) < 0.3;
    input.fire = faces && bot_.sighted_for > reaction_ticks && (bot_.until - tick_) % 60 < 24;
  }

  Bot& bot_;
  const MatchPlayer<float>& self_;
  const MatchBody<float>* foe_;
  const Site& site_;
  const Scene& scene_;
  std::int64_t tick_;
  const Point feet_ = self_.body.position;
};

}  // namespace

CharacterInput<float> drive(Bot& bot, const MatchPlayer<float>& self, const MatchBody<float>* foe,
                            const Site& site, const Scene& scene, std::int64_t tick) {
  const std::uint64_t life = self.character.seed;
  if (bot.life != life) bot = {life, make_stream(life, Stream::visual)};
  BotTurn turn(bot, self, foe, site, scene, tick);
  turn.decide();
  return turn.act();
}

}  // namespace aimstep::range
