#include "range/game/score.hpp"

#include <utility>

namespace aimstep::range {

void Score::count(const Event<float>& event, const Point& muzzle, std::int64_t tick) {
  if (event.owner != own_id) return;
  switch (event.kind) {
    case EventKind::shot:
      ++shots;
      last_shot = {event.position, event.vector};
      recent_[event.shot.sequence % recent_.size()] = {event.shot.sequence, event.position};
      break;
    case EventKind::hit:
      if ((event.layers & layer::target) != 0) count_hit(event, muzzle, tick);
      break;
    case EventKind::refusal:
      if (Refusal{event.detail} != Refusal::cooldown) last_refusal = {tick, detail_name(event)};
      break;
    case EventKind::reload_refused:
    case EventKind::stance_refused:
    case EventKind::dive_refused:
    case EventKind::climb_refused:
    case EventKind::interaction_reason:
      last_refusal = {tick, detail_name(event)};
      break;
    default:
      break;
  }
}

void Score::count(const MatchEvent<float>& event, std::int64_t tick) {
  const bool suffered = event.victim == own_id;
  if (event.kind == MatchEventKind::damage) {
    if (suffered) last_wound = {tick, event.direction};
    if (!suffered && event.attacker == own_id) damage += event.to_main;
  } else if (event.kind == MatchEventKind::died) {
    if (suffered) ++deaths;
    if (!suffered && event.attacker == own_id && event.victim < target_id(0)) ++kills;
  }
}

void Score::count_hit(const Event<float>& hit, const Point& muzzle, std::int64_t tick) {
  const FiringPath path{hit.detail};
  Shot& shot = recent_[hit.shot.sequence % recent_.size()];
  const bool known = shot.sequence == hit.shot.sequence;
  if (known && !std::exchange(shot.has_hit, true)) ++hits;
  const Point& origin = known && !is_continuous(path) ? shot.origin : muzzle;
  last_hit = {tick, path, distance(hit.position, origin), hit.value};
}

}  // namespace aimstep::range
