// Health: what wounds take from each zone and from the whole, bleeding, and death (D).
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "aimstep/combat/zones.hpp"
#include "aimstep/core/time.hpp"

namespace aimstep {

/// `{}` is unhurt.
struct HealthState {
  BoundedArray<std::int32_t, max_zones> lost{};  ///< by zone: its health, then its constitution
  bool dead = false;

  std::int32_t lost_by(std::size_t zone) const { return zone < lost.size() ? lost[zone] : 0; }

  template <class F>
  static constexpr void fields(F&& f) {
    f("lost", &HealthState::lost, {"hp", Evidence::ours, between(0, 2 * most_hit_points)});
    f("dead", &HealthState::dead);
  }
};

struct HealthInput {
  std::int32_t heal = 0;  ///< given to each zone that is not destroyed

  template <class F>
  static constexpr void fields(F&& f) {
    f("heal", &HealthInput::heal, {"hp", Evidence::ours, between(0, most_hit_points)});
  }
};

/// What one wound, or one tick, has done.
struct HealthOutput {
  std::int32_t to_main = 0;     ///< after the zone's cap; overkill counts
  std::int32_t health = 0;      ///< main health that is left; 0 for the dead
  std::uint32_t destroyed = 0;  ///< bit n: it destroyed zone n
  bool bleeding = false;
  bool died = false;
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = HealthOutput;
    f("to_main", &S::to_main, {"hp"});
    f("health", &S::health, {"hp"});
    f("destroyed", &S::destroyed);
    f("bleeding", &S::bleeding);
    f("died", &S::died);
    f("faults", &S::faults);
  }
};

/// Without its constitution. The dead have no main health.
template <class T>
std::int32_t health_left(const HealthState& state, const HealthConfig<T>& config,
                         std::size_t zone = main_zone) {
  if (zone >= config.zones.size() || (state.dead && zone == main_zone)) return 0;
  return detail::hit_points(std::int64_t{config.zones[zone].health} - state.lost_by(zone));
}

/// One tick's part of a wound that is given per second, as a beam's is (C). The fractions are
/// carried by the tick's number, so any whole second adds up exactly (O).
inline ZoneWound part_in_tick(ZoneWound per_second, Tick tick) {
  if (!is_valid(tick)) return rejected<ZoneWound>();
  tick.index %= tick.rate;
  per_second.dealt = steps_in(tick, per_second.dealt);
  per_second.to_main = steps_in(tick, per_second.to_main);
  return per_second;
}

namespace detail {

template <class T>
std::int32_t pools_left(const HealthState& state, const HealthConfig<T>& config, std::size_t zone) {
  return hit_points(std::int64_t{config.zones[zone].both_pools()} - state.lost_by(zone));
}

template <class T>
bool bleeds(const HealthState& state, const HealthConfig<T>& config, std::size_t index) {
  const ZoneConfig<T>& zone = config.zones[index];
  return !state.dead && zone.health > 0 && zone.bleed_rate > 0 &&
         state.lost_by(index) >= zone.health && pools_left(state, config, index) > 0;
}

/// True if that destroyed it.
template <class T>
bool take_from_zone(HealthState& state, const HealthConfig<T>& config, std::size_t index,
                    std::int32_t points) {
  const std::int32_t left = pools_left(state, config, index);
  if (points <= 0 || left == 0 || config.zones[index].health == 0) return false;
  if (state.lost.size() <= index) state.lost.resize(index + 1);
  state.lost[index] += std::min<std::int32_t>(points, left);
  return points >= left && !config.zones[index].immortal;
}

template <class T>
void drain_zone(HealthState& state, const HealthConfig<T>& config, std::size_t index,
                std::int32_t points, HealthOutput& out) {
  if (!take_from_zone(state, config, index, points)) return;
  out.destroyed |= 1U << index;
  const ZoneConfig<T>& zone = config.zones[index];
  const bool emptied =
      zone.downs && take_from_zone(state, config, main_zone, health_left(state, config));
  if (index != main_zone && !zone.fatal && !emptied) return;
  out.died |= !state.dead;
  state.dead = true;
}

template <class T>
void describe_health(const HealthState& state, const HealthConfig<T>& config, HealthOutput& out) {
  out.health = health_left(state, config);
  for (std::size_t zone = 0; zone < std::min<std::size_t>(state.lost.size(), config.zones.size());
       ++zone) {
    out.bleeding |= bleeds(state, config, zone);
  }
}

}  // namespace detail

/// The dead take wounds too, so those of one tick all count, in whatever order they come.
template <class T>
HealthOutput inflict(HealthState& state, const HealthConfig<T>& config, const ZoneWound& wound) {
  if (wound.zone >= config.zones.size() || wound.dealt < 0 || wound.to_main < 0) {
    return rejected<HealthOutput>();
  }
  HealthOutput out;
  out.to_main = wound.to_main;
  if (wound.zone != main_zone) {
    const ZoneConfig<T>& zone = config.zones[wound.zone];
    if (zone.main_share_capped && zone.health > 0) {
      const std::int64_t left = detail::pools_left(state, config, wound.zone);
      const std::int64_t most = left * detail::in_parts(zone.main_share, 100) / 100;
      out.to_main = std::min<std::int32_t>(out.to_main, detail::hit_points(most));
    }
    detail::drain_zone(state, config, wound.zone, wound.dealt, out);
  }
  detail::drain_zone(state, config, main_zone, out.to_main, out);
  detail::describe_health(state, config, out);
  return out;
}

/// Heals, then bleeds. Step it before the tick's wounds, so that bleeding starts with the next.
template <class T>
HealthOutput step(HealthState& state, const HealthConfig<T>& config, HealthInput input, Tick tick) {
  if (!is_valid(tick) || input.heal < 0 || config.zones.empty()) return rejected<HealthOutput>();
  HealthOutput out;
  // Rates are counted in hundredths, so their fractions repeat after 100 s.
  const Tick hundredth{tick.index % (tick.rate * std::int64_t{100}), tick.rate * 100};
  for (std::size_t index = 0; index < std::min<std::size_t>(state.lost.size(), config.zones.size());
       ++index) {
    const ZoneConfig<T>& zone = config.zones[index];
    if (!state.dead && (zone.immortal || detail::pools_left(state, config, index) > 0)) {
      state.lost[index] = detail::hit_points(std::int64_t{state.lost[index]} - input.heal);
    }
    if (!detail::bleeds(state, config, index)) continue;
    const std::int32_t bled =
        steps_in(hundredth, detail::hit_points(detail::in_parts(zone.bleed_rate, 100)));
    if (index == main_zone) out.to_main = bled;
    detail::drain_zone(state, config, index, bled, out);
  }
  detail::describe_health(state, config, out);
  return out;
}

}  // namespace aimstep
