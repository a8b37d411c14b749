// What outlives a shot or belongs to no one character. Characters launch into it; its owner steps
// it once a tick, after all of them.
#pragma once

#include <cstddef>

#include "aimstep/character/compiled_step.hpp"
#include "aimstep/character/events.hpp"
#include "aimstep/projectile/homing.hpp"
#include "aimstep/projectile/projectiles.hpp"
#include "aimstep/projectile/spray.hpp"
#include "aimstep/scene/detail/scene_ref.hpp"

namespace aimstep {

/// `Few` is the capacity for missiles, for arcs and for interactables.
template <class T = float, std::size_t Projectiles = 256, std::size_t Particles = 256,
          std::size_t Few = 16>
struct SharedState {
  ProjectilePool<T, Projectiles> projectiles{};
  SprayPool<T, Particles> spray{};
  MissilePool<T, Few> missiles{};
  ArcPool<T, Few> arcs{};
  Interactables<T, Few> interactables{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = SharedState;
    f("projectiles", &S::projectiles);
    f("spray", &S::spray);
    f("missiles", &S::missiles);
    f("arcs", &S::arcs);
    f("interactables", &S::interactables);
  }
};

/// It has room for everything in the pools to end in one tick.
template <class T = float, std::size_t Projectiles = 256, std::size_t Particles = 256,
          std::size_t Few = 16>
struct SharedOutput {
  BoundedArray<Event<T>, Projectiles + 2 * Particles + 5 * Few> events{};
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    f("events", &SharedOutput::events);
    f("faults", &SharedOutput::faults);
  }
};

namespace detail {

template <class Output, class Sink>
void report_projectiles(const Output& flown, Sink sink) {
  sink.faults |= flown.faults;
  for (const auto& hit : flown.hits) sink.add_hit(FiringPath::projectile, hit.impact);
  for (const auto& lost : flown.expired) {
    sink.owner = lost.owner;
    auto event = sink.make(EventKind::projectile_expired);
    event.number = lost.type;
    event.position = lost.position;
    event.shot = lost.shot;
    sink.add(event);
  }
}

template <class Output, class Sink>
void report_impacts(const Output& flown, FiringPath path, const Sink& sink) {
  sink.faults |= flown.faults;
  for (const auto& impact : flown.impacts) sink.add_hit(path, impact);
}

template <class Output, class Sink>
void report_missiles(const Output& flown, Sink sink) {
  report_impacts(flown, FiringPath::homing, sink);
  for (const auto& change : flown.events) {
    sink.owner = change.owner;
    sink.add(EventKind::missile, change.position, change.phase, change.sequence);
  }
}

template <class Output, class Sink>
void report_arcs(const Output& flown, Sink sink) {
  report_impacts(flown, FiringPath::arc, sink);
  for (const auto& leg : flown.events) {
    sink.owner = leg.owner;
    auto event = sink.make(EventKind::arc_leg, leg.outcome);
    event.number = leg.sequence;
    event.position = leg.from;
    event.vector = leg.to - leg.from;
    sink.add(event);
  }
}

/// Adds to `out`, and shows `watch` what each pool gave. `spray_scene` is for the spray alone.
template <class Shared, class T, class Scene, class Output, class Watch>
void step_pools(Shared& state, const SprayConfig<T>& spray, Tick tick, Scene& scene,
                Scene& spray_scene, Output& out, const Watch& watch) {
  const EventSink<decltype(out.events)> sink{out.events, out.faults, tick.index, no_entity};
  // One call for each pool, so that their large outputs are not all on the stack at once.
  const auto fly = [&](const auto& report, auto&... arguments) {
    const auto flown = step(arguments...);
    report(flown);
    watch(flown);
  };
  fly([&](const auto& flown) { report_projectiles(flown, sink); }, state.projectiles, tick, scene);
  fly([&](const auto& flown) { report_impacts(flown, FiringPath::spray, sink); }, state.spray,
      spray, tick, spray_scene);
  fly([&](const auto& flown) { report_missiles(flown, sink); }, state.missiles, tick, scene);
  fly([&](const auto& flown) { report_arcs(flown, sink); }, state.arcs, tick, scene);
  settle(out);
}

}  // namespace detail

template <class T, std::size_t Projectiles, std::size_t Particles, std::size_t Few>
struct CompiledStep<SharedState<T, Projectiles, Particles, Few>> {
  using Output = SharedOutput<T, Projectiles, Particles, Few>;

  static Output run(SharedState<T, Projectiles, Particles, Few>& state, const SprayConfig<T>& spray,
                    Tick tick, const detail::SceneRef<T>& scene);
};

template <class T, std::size_t Projectiles, std::size_t Particles, std::size_t Few>
auto CompiledStep<SharedState<T, Projectiles, Particles, Few>>::run(
    SharedState<T, Projectiles, Particles, Few>& state, const SprayConfig<T>& spray, Tick tick,
    const detail::SceneRef<T>& scene) -> Output {
  Output out;
  detail::step_pools(state, spray, tick, scene, scene, out, [](const auto& /*flown*/) {});
  return out;
}

template <class T, std::size_t Projectiles, std::size_t Particles, std::size_t Few, class Scene>
SharedOutput<T, Projectiles, Particles, Few> step(
    SharedState<T, Projectiles, Particles, Few>& state, const SprayConfig<T>& spray, Tick tick,
    Scene& scene) {
  return CompiledStep<SharedState<T, Projectiles, Particles, Few>>::run(state, spray, tick,
                                                                        detail::SceneRef<T>(scene));
}

}  // namespace aimstep
