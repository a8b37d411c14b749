// What a client shows: the others between two snapshots, and itself with its errors eased away.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "aimstep/net/client_parts.hpp"

namespace aimstep::detail {

/// It waits at the newest frame, and jumps a gap that is too long to be named in a command.
template <class Game, class Size>
FrameSpan next_view(const ClientState<Game, Size>& client, const NetConfig<Game, Size>& config) {
  const auto& wire = client.wire;
  const std::int32_t rate = config.match.tick_rate;
  const std::int64_t interval = config.snapshot_interval();
  const std::int64_t delay =
      std::max<std::int64_t>(ticks_of(config.net.interpolation_delay, rate), interval);
  const std::int64_t goal = wire.serial - wire.down.get(rate) - delay;
  const std::int64_t oldest = wire.newest_frame - static_cast<std::int64_t>(net_history) + 1;
  const FrameSpan nearest =
      span_around(std::clamp<std::int64_t>(next_view_tick(client.prediction.view.tick, goal, rate),
                                           std::max<std::int64_t>(oldest, 0) * interval,
                                           wire.newest_frame * interval),
                  interval);
  FrameSpan span = nearest;
  const auto lacks = [&](std::int64_t frame) { return wire.frames.find(frame) == nullptr; };
  while (lacks(span.to)) ++span.to;
  while (lacks(span.from) && nearest.from - span.from < most_frames_skipped) --span.from;
  const bool usable = !lacks(span.from) && span.to - nearest.to <= most_frames_skipped;
  return usable ? span : span_around(span.to * interval, interval);
}

template <class T, class Size>
Event<T> seen_shot(const SeenBody<T>& body, const PoseBlend<T>& blend,
                   const MatchConfig<T, Size>& config, std::int64_t tick) {
  const MatchKit<T>& kit = config.kits[body.kind];
  const auto& weapons = kit.character.weapons;
  const WeaponConfig<T>& weapon =
      weapons[std::min<std::size_t>(body.actions.weapon, weapons.size() - 1)];
  Event<T> event{tick, EventKind::shot, static_cast<std::uint8_t>(weapon.path), body.id};
  event.position = body.position +
                   (kit.shape.empty() ? joints_of(body).arms[0][2]
                                      : yaw_rotation(body.yaw) * kit.character.body.stand.shoulder);
  event.vector = event.direction = blend.last_shot();
  event.shot = {weapon.key, 0, weapon.projectile_type};
  return event;
}

/// Shots that it has missed, as in an outage, are not made up for.
template <class Game, class Size>
void show_others(ClientState<Game, Size>& client, const NetConfig<Game, Size>& config,
                 ClientOutput<Game, Size>& out) {
  using T = ScalarOf<Game>;
  constexpr std::uint32_t most_at_once = 4;
  const FrameSpan& view = client.prediction.view;
  out.view_tick = view.tick;
  Sight<T, Size>(client.wire.frames, view, client.match.tick, config)
      .for_each([&](EntityId id, const PoseBlend<T>& blend) {
        if (id == player_id(client.slot)) return;
        (void)out.others.push_back(blend.seen(id, config.match));
        if (id >= target_id(0)) return;
        const SeenBody<T>& body = out.others.back();
        ShownShots& shown = client.prediction.shots[body_number(id)];
        const std::uint32_t count = blend.shots();
        if (shown.life != body.life) shown = {body.life, count};
        if (count <= shown.count) return;
        Event<T> event = seen_shot(body, blend, config.match, view.tick);
        for (std::uint32_t n = count - std::min<std::uint32_t>(count - shown.count, most_at_once);
             n < count; ++n) {
          event.number = event.shot.sequence = n;
          push_or_report(out.events, event, out.faults);
        }
        shown.count = count;
      });
}

/// A step of no ticks, or of two, would be seen as a jolt. It is eased away as a correction is.
template <class Game, class Size>
void ease_display(Prediction<Game, Size>& prediction, const NetConfig<Game, Size>& config,
                  std::int64_t ticks_gained, ClientOutput<Game, Size>& out) {
  using T = ScalarOf<Game>;
  const Real<T> dt = seconds_of<T>(1, config.match.tick_rate);
  const Real<T> kept = config.net.smoothing / (config.net.smoothing + dt);
  prediction.display_offset -= out.self.character.walk.velocity * (dt * ticks_gained);
  prediction.display_offset = prediction.display_offset * kept;
  prediction.display_turn = prediction.display_turn * kept;
  admit(prediction.display_offset);
  admit(prediction.display_turn);
  out.display_offset = prediction.display_offset;
  out.display_turn = prediction.display_turn;
}

}  // namespace aimstep::detail
