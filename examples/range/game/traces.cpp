#include "range/game/traces.hpp"

#include <algorithm>

namespace aimstep::range {

void Traces::add(const SimulationState<float>& state, const SimulationOutput<float>& output,
                 const Level& level) {
  const std::int64_t tick = state.tick - 1;
  output.for_each_event([&](const Event<float>& event) {
    const auto as = [&](EffectKind kind, FiringPath path) {
      add_effect({tick, kind, path, event.position, event.vector});
    };
    if (event.kind == EventKind::hit) add_hit(event, level);
    if (event.kind == EventKind::shot) as(EffectKind::flash, FiringPath{event.detail});
    if (event.kind == EventKind::arc_leg) as(EffectKind::arc, FiringPath::arc);
    if (event.kind == EventKind::dive_landing) as(EffectKind::dust, {});
  });

  const FiringOutput<float>& firing = output.character.firing;
  const Vec3<float> muzzle = firing.muzzle.shot.origin;
  if (firing.path == FiringPath::hitscan) {
    for (const Pellet<float>& pellet : firing.pellets) {
      add_effect({tick, EffectKind::tracer, firing.path, muzzle, pellet.end - muzzle});
    }
  }
  const Impact<float>& burn = firing.laser.impact;
  if (firing.laser.hit && (burn.layers & layer::environment) != 0 &&
      level.look_of(burn.entity) != Look::platform) {
    add_mark({tick, FiringPath::laser, burn.point, burn.normal,
              level.look_of(burn.entity) == Look::pattern_wall});
  }
  for (const Missile<float>& missile : state.shared.missiles.missiles) {
    add_effect({tick, EffectKind::exhaust, FiringPath::homing, missile.previous_position,
                missile.position - missile.previous_position});
  }
  for (std::size_t i = 0; i < state.shared.projectiles.size(); ++i) {
    const Projectile<float> round = state.shared.projectiles.get(i);
    add_effect({tick, EffectKind::wake, FiringPath::projectile, round.previous,
                round.position - round.previous});
  }
}

void Traces::forget_from(std::int64_t tick) {
  while (!effects_.empty() && effects_.back().tick >= tick) effects_.pop_back();
  while (!marks_.empty() && marks_.back().tick >= tick) {
    marks_.pop_back();
    ++marks_edition_;
  }
}

void Traces::forget_effects_before(std::int64_t tick) {
  while (!effects_.empty() && effects_.front().tick < tick) effects_.pop_front();
}

void Traces::add_effect(Effect effect) {
  effect.serial = ++serial_;
  effects_.push_back(effect);
}

/// Flame touches the ground hundreds of times a second, and leaves nothing there.
void Traces::add_hit(const Event<float>& hit, const Level& level) {
  const FiringPath path{hit.detail};
  const bool on_target = (hit.layers & layer::target) != 0;
  if (path == FiringPath::spray && !on_target) return;
  add_effect({hit.tick, EffectKind::impact, path, hit.position, hit.vector, hit.entity});
  if (on_target || level.look_of(hit.entity) == Look::platform) return;  // a mark would not move
  add_mark(
      {hit.tick, path, hit.position, hit.vector, level.look_of(hit.entity) == Look::pattern_wall});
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
