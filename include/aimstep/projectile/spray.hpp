// Spray particles: damped, pushed along Z and turned by surfaces (R), stepped and swept at 120 Hz
// (P).
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "aimstep/core/bounded_array.hpp"
#include "aimstep/core/curves.hpp"
#include "aimstep/core/elementary.hpp"
#include "aimstep/core/pool.hpp"
#include "aimstep/core/time.hpp"
#include "aimstep/scene/detail/sight.hpp"

namespace aimstep {

inline constexpr std::int32_t spray_rate = 120;  ///< steps per second (P)

/// How the particles of one pool move. How they are born is in SprayEmitterConfig.
template <class T = float>
struct SprayConfig {
  Real<T> damping = 6.5;                 ///< at the end of a life
  Vec2<T> damping_knee{0.4231, 0.3334};  ///< the curve runs from (0, 0) through this to (1, 1)
  Real<T> lift = 14;                     ///< along +Z; that the game's Z is up is ours (O)
  Real<T> friction = 0.9;
  Real<T> restitution = 0.05;
  Real<T> query_interval = 0;  ///< between a particle's sweeps; 0 is every step, the game's 0.125

  template <class F>
  static constexpr void fields(F&& f) {
    using S = SprayConfig;
    f("damping", &S::damping, {"1/s", Evidence::recovered, between(0, 60)});
    f("damping_knee", &S::damping_knee, {"", Evidence::recovered, between(0.001, 0.999)});
    f("lift", &S::lift, {"m/s^2 up (O)", Evidence::recovered, between(-100, 100)});
    f("friction", &S::friction, {"", Evidence::prototype, between(0, 10)});
    f("restitution", &S::restitution, {"", Evidence::prototype, between(0, 1)});
    f("query_interval", &S::query_interval, {"s", Evidence::prototype, between(0, 1)});
  }
};

/// The damping curve, `q`, at `age / life`. L is T or lanes of it.
template <class L, class T>
inline Real<L> spray_damping_weight(const SprayConfig<T>& config, Real<L> age_fraction) {
  return piecewise_linear(std::array<Vec2<T>, 3>{{{0, 0}, config.damping_knee, {1, 1}}},
                          age_fraction);
}

/// The share of its velocity that a particle keeps over `dt`.
template <class L, class T>
inline Real<L> spray_damping_factor(const SprayConfig<T>& config, Real<L> weight, RealArg<T> dt) {
  const Real<L> base = clamp((60 - config.damping * weight) / 60, 0, 1);
  const Real<T> exponent = 60 * dt;
  return exponent == 0.5 ? sqrt(base) : pow(base, exponent);  // exactly a half at 120 Hz
}

/// The velocity after meeting a fixed surface with this unit normal; unchanged if moving away.
template <class T>
Vec3<T> spray_contact(const SprayConfig<T>& config, const Vec3<T>& velocity,
                      const Vec3<T>& normal) {
  const Real<T> inward = -dot(velocity, normal);
  if (inward <= 0) return velocity;
  const Vec3<T> tangent = velocity + inward * normal;
  const Real<T> sliding = length(tangent);
  const Real<T> scale =
      sliding > negligible_length ? maximum(1 - config.friction * inward / sliding, 0) : Real<T>(0);
  return detail::come_to_rest(config.restitution * inward * normal + tangent * scale,
                              rest_threshold);
}

/// The caller's arrays, which must not overlap. A batch does not check what is in them: the
/// numbers must be finite, and each life above zero.
template <class T = float>
struct SprayColumns {
  Vec3Columns<T> position{};
  Vec3Columns<T> velocity{};
  T* age = nullptr;  ///< a particle has expired once this reaches its life
  const T* life = nullptr;
};

/// Ages, damps, lifts and moves a range of particles, to the same bits at any lane width L. Ranges
/// that do not overlap may be stepped on different threads. Contact and removal are the caller's.
template <class T, class L = NativeLanes<T>>
Faults step_batch(const SprayColumns<T>& columns, BatchRange range, const SprayConfig<T>& config,
                  RealArg<T> dt) {
  Faults faults;
  faults.bad_input = !admit(dt) || dt < 0 || range.first > range.last;
  if (faults || dt <= 0) return faults;

  const auto age_and_damp = [columns, config, dt](auto lanes, std::size_t i) {
    using Group = typename decltype(lanes)::Type;
    const Real<Group> age = detail::load_column<Group>(columns.age, i) + dt;
    detail::store_column(columns.age, i, age);
    const Real<Group> life = detail::load_column<Group>(columns.life, i);
    return spray_damping_factor(config, spray_damping_weight(config, age / life), dt);
  };
  const auto advance = [columns, config, dt](auto lanes, std::size_t i, auto factor) {
    using Group = typename decltype(lanes)::Type;
    Vec3<Group> v = detail::load_column<Group>(columns.velocity, i) * factor;
    v.z = v.z + config.lift * dt;
    v = detail::come_to_rest(v, rest_threshold);
    const Vec3<Group> p = detail::load_column<Group>(columns.position, i) + v * dt;
    detail::store_column(columns.velocity, i, v);
    detail::store_column(columns.position, i, p);
  };
  detail::for_each_lane_group<L, T>(range, age_and_damp, advance);
  return faults;
}

template <class T = float>
struct SprayParticle {
  Vec3<T> position{};
  Vec3<T> swept_to{};  ///< where its next sweep starts
  Vec3<T> velocity{};
  Real<T> age = 0;
  Real<T> life = 1;
  std::uint32_t wait_steps = 0;     ///< it sits out the steps of its first tick before its birth
  std::uint32_t unswept_steps = 0;  ///< since its last sweep
  std::uint32_t impacts = 0;        ///< reported so far
  EntityId last_hit = no_entity;
  EntityId owner = no_entity;               ///< it passes through this one
  ShotInfo<T> shot{};                       ///< the pull of the trigger that made it
  std::uint32_t layers = layer::shootable;  ///< that turn it

  template <class F>
  static constexpr void fields(F&& f) {
    using S = SprayParticle;
    f("position", &S::position, world_position);
    f("swept_to", &S::swept_to, world_position);
    f("velocity", &S::velocity, {"m/s"});
    f("age", &S::age, {"s"});
    f("life", &S::life, {"s", Evidence::ours, at_least(smallest_size)});
    f("wait_steps", &S::wait_steps, {"1/120 s", Evidence::ours, between(0, spray_rate)});
    f("unswept_steps", &S::unswept_steps, {"1/120 s"});
    f("impacts", &S::impacts);
    f("last_hit", &S::last_hit);
    f("owner", &S::owner);
    f("shot", &S::shot, AddedIn(2));
    f("layers", &S::layers, AddedIn(2));
  }
};

/// Any number of emitters may share one.
template <class T = float, std::size_t Capacity = 256>
using SprayPool = Pool<SprayParticle, T, Capacity>;

template <class T = float, std::size_t Capacity = 256>
struct SprayOutput {
  /// In order of step, then of birth. A particle that stays on one collider reports it once. There
  /// is always room at 60 ticks a second or more; below that, an overflow is a fault.
  BoundedArray<Impact<T>, 2 * Capacity> impacts{};
  std::uint32_t contacts = 0;  ///< repeated ones too
  std::uint32_t ended = 0;     ///< by age, or inside a collider
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = SprayOutput;
    f("impacts", &S::impacts);
    f("contacts", &S::contacts);
    f("ended", &S::ended);
    f("faults", &S::faults);
  }
};

namespace detail {

/// One step of flight, in batches of neighbours that are not waiting.
template <class T, std::size_t Capacity>
void move_spray(SprayPool<T, Capacity>& pool, const SprayConfig<T>& config) {
  using P = SprayParticle<T>;
  const SprayColumns<T> columns{pool.template column<&P::position>(),
                                pool.template column<&P::velocity>(),
                                pool.template column<&P::age>(), pool.template column<&P::life>()};
  const std::uint32_t* waits = pool.template column<&P::wait_steps>();
  for_each_run(
      pool.size(), [&](std::size_t i) { return waits[i] == 0; },
      [&](BatchRange run, bool born) {
        if (born) step_batch(columns, run, config, seconds_of<T>(1, spray_rate));
      });
}

/// How far off a surface a contact leaves a particle: 1 mm, and more where floats are coarse.
template <class T>
Real<T> spray_skin(const Vec3<T>& point) {
  return maximum(length(point) * 0x1p-21, 0.001);
}

template <class T, class Output>
SprayParticle<T> touch_surface(SprayParticle<T> particle, const SprayConfig<T>& config,
                               const SceneHit<T>& contact, Output& out) {
  ++out.contacts;
  if (particle.impacts == 0 || particle.last_hit != contact.id) {
    Impact<T> impact = impact_of(particle.owner, contact, particle.velocity, particle.shot);
    impact.speed = length(particle.velocity);
    push_or_report(out.impacts, impact, out.faults);
    ++particle.impacts;
    particle.last_hit = contact.id;
  }
  particle.position = contact.point + contact.normal * spray_skin(contact.point);
  particle.swept_to = particle.position;
  particle.velocity = spray_contact(config, particle.velocity, contact.normal);
  return particle;
}

/// Counts a step, and gives the stretch to sweep if a query is due.
template <class T>
std::optional<Sweep<T>> due_sweep(SprayParticle<T>& particle, std::int64_t steps_per_query,
                                  Real<T> ago, bool& expired) {
  if (particle.wait_steps > 0) {
    --particle.wait_steps;
    return std::nullopt;
  }
  expired = particle.age >= particle.life;
  if (++particle.unswept_steps < steps_per_query && !expired) return std::nullopt;
  const Sweep<T> path =
      flown(particle.swept_to, particle.position, {particle.layers, particle.owner},
            seconds_of<T>(particle.unswept_steps, spray_rate), ago);
  particle.unswept_steps = 0;
  particle.swept_to = particle.position;
  return path;
}

/// Sweeps each particle whose query is due, and takes out those that end.
template <class T, std::size_t Capacity, class Scene>
void settle_spray(SprayPool<T, Capacity>& pool, const SprayConfig<T>& config, Real<T> ago,
                  Scene& scene, SprayOutput<T, Capacity>& out) {
  const std::int64_t steps_per_query = ticks_of(config.query_interval, spray_rate);
  pool.erase_if([&](std::size_t i) {
    bool expired = false;
    const std::optional<Sweep<T>> path = pool.with_row(
        i, [&](auto& particle) { return due_sweep(particle, steps_per_query, ago, expired); });
    if (!path) return false;
    ask_for(scene, path->filter.skip);
    const SceneHit<T> contact = checked_sweep(scene, *path, out.faults);
    if (contact.hit) pool.set(i, touch_surface(pool.get(i), config, contact, out));
    return expired || contact.started_inside;
  });
}

}  // namespace detail

/// Call once per tick, after every emitter. An empty pool asks the scene nothing.
template <class T, std::size_t Capacity, class Scene>
SprayOutput<T, Capacity> step(SprayPool<T, Capacity>& pool, const SprayConfig<T>& config, Tick tick,
                              Scene&& scene) {
  SprayOutput<T, Capacity> out;
  out.faults.bad_input = !is_valid(tick);
  if (out.faults || pool.empty()) return out;

  const std::size_t before = pool.size();
  for (std::int32_t later = steps_in(tick, spray_rate) - 1; later >= 0; --later) {
    detail::move_spray(pool, config);
    detail::settle_spray(pool, config, detail::step_ended_ago<T>(tick, spray_rate, later), scene,
                         out);
  }
  out.ended = static_cast<std::uint32_t>(before - pool.size());
  settle(out);
  return out;
}

}  // namespace aimstep
