#include "range/game/traces.hpp"

#include <algorithm>

namespace aimstep::range {

void Traces::add(const Moment& moment, const News& news, const Site& site) {
  const std::int64_t tick = moment.tick - 1;
  for (const Event<float>& event : news.events) {
    const auto as = [&](EffectKind kind, FiringPath path) {
      add_effect({tick, kind, path, event.position, event.vector, event.owner});
    };
    if (event.kind == EventKind::hit) add_hit(event, tick, site);
    if (event.kind == EventKind::shot) as(EffectKind::flash, FiringPath{event.detail});
    if (event.kind == EventKind::arc_leg) as(EffectKind::arc, FiringPath::arc);
    if (event.kind == EventKind::dive_landing || event.kind == EventKind::slide_started)
      as(EffectKind::dust, {});
  }
  for (const MatchEvent<float>& event : news.verdicts) {
    if (event.kind == MatchEventKind::explosion)
      add_effect({tick, EffectKind::blast, {}, event.position, {0, 0, 0.6}});
    if (event.kind == MatchEventKind::damage && event.attacker == own_id && event.victim != own_id)
      add_number(event, moment, site);
  }

  const auto trail = [&](const std::vector<Flight>& flights, EffectKind kind, FiringPath path) {
    for (const Flight& flight : flights)
      add_effect({tick, kind, path, flight.from, flight.to - flight.from});
  };
  trail(news.tracers, EffectKind::tracer, FiringPath::hitscan);
  trail(moment.missiles, EffectKind::exhaust, FiringPath::homing);
  trail(moment.projectiles, EffectKind::wake, FiringPath::projectile);

  const LaserOutput<float>& laser = moment.own.firing.laser;
  const Impact<float>& burn = laser.impact;
  if (moment.is_alive() && laser.hit && (burn.layers & layer::environment) != 0 &&
      !site.moves(burn.entity)) {
    add_mark({tick, FiringPath::laser, burn.point, burn.normal,
              site.look_of(burn.entity) == Look::pattern_wall});
  }
}

void Traces::forget_from(std::int64_t tick) {
  while (!effects_.empty() && effects_.back().tick >= tick) effects_.pop_back();
  while (!numbers_.empty() && numbers_.back().tick >= tick) numbers_.pop_back();
  while (!marks_.empty() && marks_.back().tick >= tick) {
    marks_.pop_back();
    ++marks_edition_;
  }
}

void Traces::forget_effects_before(std::int64_t tick) {
  while (!effects_.empty() && effects_.front().tick < tick) effects_.pop_front();
  while (!numbers_.empty() && numbers_.front().tick < tick) numbers_.pop_front();
}

void Traces::add_effect(Effect effect) {
  effect.serial = ++serial_;
  effects_.push_back(effect);
}

/// Flame touches the ground hundreds of times a second, and leaves nothing there.
void Traces::add_hit(const Event<float>& hit, std::int64_t tick, const Site& site) {
  const FiringPath path{hit.detail};
  const bool on_target = (hit.layers & layer::target) != 0;
  if (path == FiringPath::spray && !on_target) return;
  add_effect({tick, EffectKind::impact, path, hit.position, hit.vector, hit.root});
  if (on_target || site.moves(hit.entity)) return;  // a mark would not move
  add_mark({tick, path, hit.position, hit.vector, site.look_of(hit.entity) == Look::pattern_wall});
}

void Traces::add_number(const MatchEvent<float>& wound, const Moment& moment, const Site& site) {
  const std::int64_t tick = moment.tick - 1;
  const char* zone = "";
  if (wound.victim >= target_id(0)) {
    zone = zone_name(site.props[slot_of_target(wound.victim)].kind, wound.zone);
  }
  for (const Figure& figure : moment.figures) {
    if (figure.id == wound.victim) zone = zone_name(figure.kit, wound.zone);
  }
  const bool steady = wound.source == DamageSource::laser || wound.source == DamageSource::spray;
  const std::int64_t volley = steady ? tick - tick % (tick_rate / 4) : tick;
  numbers_.push_back({tick, volley, wound.victim, zone, wound.position, wound.to_main});
}

/// To make room, stray marks go first, and then the oldest on the pattern wall.
void Traces::add_mark(const Mark& mark) {
  if (marks_.size() == most_marks) {
    const auto recent = marks_.end() - most_marks / 4;
    const auto stray = [](const Mark& old) { return !old.on_pattern_wall; };
    marks_.erase(std::remove_if(marks_.begin(), recent, stray), recent);
    if (marks_.size() > most_marks * 7 / 8) {
      marks_.erase(marks_.begin(), marks_.begin() + most_marks / 8);
    }
    ++marks_edition_;
  }
  marks_.push_back(mark);
}

}  // namespace aimstep::range
