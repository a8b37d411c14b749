// Gives birth to spray particles while the trigger is held, and lasts as long as they do.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "aimstep/core/angles.hpp"
#include "aimstep/core/quaternion.hpp"
#include "aimstep/core/random.hpp"
#include "aimstep/core/validate.hpp"
#include "aimstep/projectile/spray.hpp"

namespace aimstep {

template <class T = float>
struct SprayEmitterConfig {
  Real<T> min_speed = 28;
  Real<T> max_speed = 35;
  Real<T> start_factor = 0.3667;  ///< of the speed, at the emitter's age 0
  Real<T> ramp_time = 0.0278;     ///< by when that factor has risen to 1
  Real<T> min_life = 0.5;
  Real<T> max_life = 1;
  Real<T> cone_deg = 4;  ///< half angle
  std::uint32_t birth_rate = spray_rate;
  std::uint32_t max_alive = 256;       ///< of one owner
  std::int32_t fuel_per_particle = 0;  ///< 0: it needs none

  Validation broken_rule() const {
    if (max_speed < min_speed) return ConfigError{"max_speed", "must be at least min_speed"};
    if (max_life < min_life) return ConfigError{"max_life", "must be at least min_life"};
    return {};
  }

  template <class F>
  static constexpr void fields(F&& f) {
    using S = SprayEmitterConfig;
    f("min_speed", &S::min_speed, {"m/s", Evidence::recovered, between(0, 1000)});
    f("max_speed", &S::max_speed, {"m/s", Evidence::recovered, between(0, 1000)});
    f("start_factor", &S::start_factor, {"", Evidence::recovered, between(0, 1)});
    f("ramp_time", &S::ramp_time, {"s", Evidence::recovered, between(0.0001, 10)});
    f("min_life", &S::min_life, {"s", Evidence::prototype, between(0.001, 60)});
    f("max_life", &S::max_life, {"s", Evidence::prototype, between(0.001, 60)});
    f("cone_deg", &S::cone_deg, {"deg", Evidence::ours, between(0, 90)});
    f("birth_rate", &S::birth_rate, {"1/s", Evidence::prototype, between(1, spray_rate)});
    f("max_alive", &S::max_alive, {"", Evidence::prototype, between(1, 8192)});
    f("fuel_per_particle", &S::fuel_per_particle,
      AddedIn(2, {"rounds", Evidence::ours, between(0, 1000)}));
  }
};

template <class T = float>
struct SprayEmitterState {
  Random random{};
  std::int64_t age_steps = 0;   ///< of this pull of the trigger; zero it on a weapon swap
  bool active = false;          ///< firing, or some of its particles live
  bool pull_unlit = false;      ///< this pull has had no birth yet
  bool none_lit = false;        ///< nor has any since it became active
  std::int64_t next_birth = 0;  ///< below the full birth rate, a new pull waits for this step

  /// This pull has made flame.
  bool lit() const { return age_steps > 0 && !pull_unlit; }

  template <class F>
  static constexpr void fields(F&& f) {
    using S = SprayEmitterState;
    f("random", &S::random);
    f("age_steps", &S::age_steps, {"1/120 s"});
    f("active", &S::active);
    f("pull_unlit", &S::pull_unlit, AddedIn(2));
    f("none_lit", &S::none_lit, AddedIn(2));
    f("next_birth", &S::next_birth, AddedIn(2, {"1/120 s"}));
  }
};

template <class T = float>
struct SprayEmitterInput {
  Ray<T> muzzle{};  ///< the direction may have any length
  EntityId owner = no_entity;
  bool firing = false;
  ShotInfo<T> shot{};  ///< comes back in the particles' impacts
  ShotLayers layers{};
  std::int32_t fuel = INT32_MAX;  ///< that it may use

  template <class F>
  static constexpr void fields(F&& f) {
    using S = SprayEmitterInput;
    f("muzzle", &S::muzzle);
    f("owner", &S::owner);
    f("firing", &S::firing);
    f("shot", &S::shot, AddedIn(2));
    f("layers", &S::layers, AddedIn(2));
    f("fuel", &S::fuel, AddedIn(2, {"rounds", Evidence::ours, between(0, INT32_MAX)}));
  }
};

template <class T = float>
struct SprayEmitterOutput {
  std::uint32_t births = 0;
  std::uint32_t alive = 0;          ///< the owner's particles, with these births
  Refusal refusal = Refusal::none;  ///< `pool_full` is also at `max_alive`
  bool started = false;             ///< a pull has had its first birth
  bool ended = false;  ///< once for each start: the last particle went, or the next pull started
  Faults faults{};
  std::int32_t fuel_used = 0;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = SprayEmitterOutput;
    f("births", &S::births);
    f("alive", &S::alive);
    f("refusal", &S::refusal);
    f("started", &S::started);
    f("ended", &S::ended);
    f("faults", &S::faults);
    f("fuel_used", &S::fuel_used, AddedIn(2, {"rounds"}));
  }
};

/// A drawn speed, scaled by the curve of the emitter's age (R).
template <class T>
Real<T> spray_birth_speed(const SprayEmitterConfig<T>& config, RealArg<T> speed,
                          RealArg<T> emitter_age) {
  const std::array<Vec2<T>, 2> curve{{{0, config.start_factor}, {config.ramp_time, 1}}};
  return speed * piecewise_linear(curve, emitter_age);
}

namespace detail {

/// Four draws: speed, life, the angle off the axis, and the way round it.
template <class T>
SprayParticle<T> draw_particle(SprayEmitterState<T>& state, const SprayEmitterConfig<T>& config,
                               const SprayEmitterInput<T>& input) {
  const Real<T> speed = lerp(config.min_speed, config.max_speed, draw<T>(state.random));
  const Real<T> life = lerp(config.min_life, config.max_life, draw<T>(state.random));
  const SinCos<T> off = sin_cos(radians(config.cone_deg) * sqrt(draw<T>(state.random)));
  const SinCos<T> round = sin_cos(two_pi * draw<T>(state.random));
  const Vec3<T> direction = look_rotation(normalize_or(input.muzzle.direction, {})) *
                            Vec3<T>{off.sin * round.cos, off.cos, off.sin * round.sin};

  SprayParticle<T> particle;
  particle.position = particle.swept_to = input.muzzle.origin;
  particle.velocity =
      direction * spray_birth_speed(config, speed, seconds_of<T>(state.age_steps, spray_rate));
  particle.life = life;
  particle.owner = input.owner;
  particle.shot = input.shot;
  particle.layers = input.layers.shootable();
  return particle;
}

/// Why no particle can be born now.
template <class T>
Refusal spray_refusal(const SprayEmitterConfig<T>& config, const SprayEmitterInput<T>& input,
                      bool pool_is_full, const SprayEmitterOutput<T>& so_far) {
  if (length(input.muzzle.direction) <= negligible_length) return Refusal::no_direction;
  if (config.fuel_per_particle > 0 && input.fuel - so_far.fuel_used < config.fuel_per_particle) {
    return Refusal::empty_magazine;
  }
  return pool_is_full || so_far.alive >= config.max_alive ? Refusal::pool_full : Refusal::none;
}

/// Takes this tick's steps of a pull.
template <class T, std::size_t Capacity>
void emit_spray(SprayEmitterState<T>& state, const SprayEmitterConfig<T>& config,
                const SprayEmitterInput<T>& input, Tick tick, SprayPool<T, Capacity>& pool,
                SprayEmitterOutput<T>& out) {
  const std::int64_t first = tick.index * spray_rate / tick.rate;
  const auto steps = static_cast<std::uint32_t>(steps_in(tick, spray_rate));
  for (std::uint32_t i = 0; i < steps; ++i) {
    // No wait is over a second long, unless the tick rate has changed.
    const std::int64_t wait = state.next_birth - (first + i);
    if (state.age_steps == 0 && wait > 0 && wait <= spray_rate) continue;
    if (state.age_steps % spray_rate * config.birth_rate % spray_rate < config.birth_rate) {
      out.refusal = spray_refusal(config, input, pool.full(), out);
      out.faults.out_of_capacity = pool.full();
      if (out.refusal == Refusal::none) {
        SprayParticle<T> particle = draw_particle(state, config, input);
        particle.wait_steps = i;
        push_or_report(pool, particle, out.faults);
        ++out.births;
        ++out.alive;
        out.fuel_used += config.fuel_per_particle;
        const std::int64_t interval = (spray_rate + config.birth_rate - 1) / config.birth_rate;
        state.next_birth = interval > 1 ? first + i + interval : 0;
      }
    }
    ++state.age_steps;
  }
}

}  // namespace detail

/// Adds this tick's births to the pool, and moves nothing. A refused birth draws nothing. Go on
/// calling it after a release or a swap, with `firing` off; once it has ended that costs no search.
template <class T, std::size_t Capacity>
SprayEmitterOutput<T> step(SprayEmitterState<T>& state, const SprayEmitterConfig<T>& config,
                           SprayEmitterInput<T> input, Tick tick, SprayPool<T, Capacity>& pool) {
  if (!admit(input) || !is_valid(tick)) return rejected<SprayEmitterOutput<T>>();

  SprayEmitterOutput<T> out;
  if (!input.firing && !state.active) return out;
  const EntityId* owners = pool.template column<&SprayParticle<T>::owner>();
  out.alive = static_cast<std::uint32_t>(std::count(owners, owners + pool.size(), input.owner));
  if (!input.firing) {
    state.age_steps = 0;
    state.active = out.alive > 0;
    out.ended = !state.active && !state.none_lit;
    state.pull_unlit = false;
    state.none_lit &= state.active;
    return out;
  }

  const bool was_lit = state.lit();
  const bool burning = state.active && !state.none_lit;
  detail::emit_spray(state, config, input, tick, pool, out);
  out.started = !was_lit && out.births > 0;
  out.ended = out.started && burning;
  state.active = true;
  state.pull_unlit = !was_lit && !out.started;
  state.none_lit = !burning && !out.started;
  return out;
}

}  // namespace aimstep
