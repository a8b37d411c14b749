// Travelling arcs, in a pool that characters share. An arc goes in legs: the first strike, then one
// for each hop of its chain.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>

#include "aimstep/core/bounded_array.hpp"
#include "aimstep/core/time.hpp"
#include "aimstep/projectile/arc_reach.hpp"
#include "aimstep/scene/detail/candidates.hpp"

namespace aimstep {

template <class T = float>
struct ArcLaunch {
  Ray<T> ray{};  ///< from the muzzle
  EntityId owner = no_entity;
  std::uint32_t sequence = 0;  ///< the caller's number for the shot; it comes back in events
  Real<T> scale = 1;           ///< of every reach, such as a charge's factor
  ShotInfo<T> shot{};          ///< comes back in impacts, with `sequence` as its own
  ShotLayers layers{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = ArcLaunch;
    f("ray", &S::ray);
    f("owner", &S::owner);
    f("sequence", &S::sequence);
    f("scale", &S::scale, {""});
    f("shot", &S::shot, AddedIn(2));
    f("layers", &S::layers, AddedIn(2));
  }
};

template <class T = float>
struct TravellingArc {
  ArcConfig<T> config{};
  Ray<T> leg{};  ///< where this leg starts, and its direction
  Real<T> travelled = 0;
  Real<T> scale = 1;
  Real<T> ratio = 1;
  Impact<T> end{};         ///< of the leg, with the arc's owner; no layers if nothing is there
  Vec3<T> target_point{};  ///< where the target was last located
  BoundedArray<EntityId, max_arc_hops + 1> visited{};  ///< roots of the targets, this leg's last
  std::uint32_t sequence = 0;
  bool aimed = false;  ///< false until the pool's first step
  bool target_lost = false;
  ShotLayers layers{};
  /// With splits: the roots that any branch with this owner and sequence has gone for.
  BoundedArray<EntityId, max_arc_targets> claimed{};

  /// How far it has got, for drawing.
  Vec3<T> head() const { return leg.at(travelled); }

  template <class F>
  static constexpr void fields(F&& f) {
    using S = TravellingArc;
    f("config", &S::config);
    f("leg", &S::leg);
    f("travelled", &S::travelled, {"m"});
    f("scale", &S::scale, {""});
    f("ratio", &S::ratio, {""});
    f("end", &S::end);
    f("target_point", &S::target_point, world_position);
    f("visited", &S::visited);
    f("sequence", &S::sequence);
    f("aimed", &S::aimed);
    f("target_lost", &S::target_lost);
    f("layers", &S::layers, AddedIn(2));
    f("claimed", &S::claimed, AddedIn(2));
  }
};

template <class T = float, std::size_t Capacity = 16>
struct ArcPool {
  BoundedArray<TravellingArc<T>, Capacity> arcs{};  ///< oldest first

  template <class F>
  static constexpr void fields(F&& f) {
    f("arcs", &ArcPool::arcs);
  }
};

enum class ArcOutcome : std::uint8_t { struck, missed, target_lost };
constexpr auto enum_names(ArcOutcome /*tag*/) {
  return std::array{"struck", "missed", "target_lost"};
}

/// A leg that has reached its end.
template <class T = float>
struct ArcEvent {
  EntityId owner = no_entity;
  std::uint32_t sequence = 0;
  std::int32_t hop = 0;  ///< 0 for the first strike
  ArcOutcome outcome = ArcOutcome::missed;
  bool last = true;  ///< this branch has left the pool
  Vec3<T> from{};
  Vec3<T> to{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = ArcEvent;
    f("owner", &S::owner);
    f("sequence", &S::sequence);
    f("hop", &S::hop);
    f("outcome", &S::outcome);
    f("last", &S::last);
    f("from", &S::from, world_position);
    f("to", &S::to, world_position);
  }
};

/// An arc ends at most one leg in a tick, so these lists cannot overflow.
template <class T = float, std::size_t Capacity = 16>
struct ArcPoolOutput {
  BoundedArray<Impact<T>, Capacity> impacts{};
  BoundedArray<ArcEvent<T>, Capacity> events{};
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    f("impacts", &ArcPoolOutput::impacts);
    f("events", &ArcPoolOutput::events);
    f("faults", &ArcPoolOutput::faults);
  }
};

/// A discharge counts as fired whether or not the pool's next step finds it a target.
/// A launch that is not finite has `no_direction`.
template <class T, std::size_t Capacity>
[[nodiscard]] Refusal launch_arc(ArcPool<T, Capacity>& pool, const ArcConfig<T>& config,
                                 ArcLaunch<T> launch) {
  if (!admit(launch) || length(launch.ray.direction) <= negligible_length) {
    return Refusal::no_direction;
  }
  TravellingArc<T> arc{config, {launch.ray.origin, normalize_or(launch.ray.direction, {})}};
  arc.scale = maximum(launch.scale, 0);
  arc.end.owner = launch.owner;
  arc.end.speed = config.speed;
  arc.end.shot = launch.shot;
  arc.sequence = launch.sequence;
  arc.layers = launch.layers;
  return pool.arcs.push_back(arc) ? Refusal::none : Refusal::pool_full;
}

namespace detail {

/// No gate admits a target beyond this.
template <class T>
Real<T> arc_greatest_reach(const TravellingArc<T>& arc) {
  const ArcConfig<T>& config = arc.config;
  const Real<T> at_edge = maximum(config.first.spread_distance, config.chain.spread_distance);
  return maximum(config.distance, at_edge) * arc.scale * arc.ratio;
}

template <class List>
bool lists_root(const List& roots, EntityId root) {
  return std::find(roots.begin(), roots.end(), root) != roots.end();
}

/// Chooses the leg's target: the first that passes both gates and can be seen.
template <class T, class Scene>
bool aim_arc_at_target(TravellingArc<T>& arc, Scene& scene, Faults& faults) {
  if (arc.claimed.full()) return false;
  const ArcGate<T>& gate = arc.visited.empty() ? arc.config.first : arc.config.chain;
  const auto rank_of = [&](const Collider<T>& collider) -> std::optional<Real<T>> {
    if (lists_root(arc.visited, collider.root) || lists_root(arc.claimed, collider.root))
      return std::nullopt;
    const Vec3<T> offset = collider.center - arc.leg.origin;
    const Real<T> alignment = dot(arc.leg.direction, normalize_or(offset, arc.leg.direction));
    const ArcReach<T> reach = arc_reach(gate, arc.config.distance, alignment, arc.scale, arc.ratio);
    if (!(alignment >= reach.threshold && length(offset) <= reach.limit)) return std::nullopt;
    return arc.config.most_aligned ? -alignment : Real<T>(0);
  };
  const Overlap<T> region{
      arc.leg.origin, arc_greatest_reach(arc), {arc.layers.sought(), arc.end.owner}};
  const EntityId source = arc.visited.empty() ? arc.end.owner : arc.visited.back();
  const auto found =
      first_visible_candidate(scene, region, SeenThrough<T>{arc.layers, source}, faults, rank_of);
  if (!found || !arc.visited.push_back(found->collider.root)) return false;

  arc.end.entity = found->collider.id;
  arc.end.layers = arc.layers.sought();
  arc.end.point = found->surface;
  const Location<T> location = checked_locate<T>(scene, arc.end.entity, faults);
  arc.target_lost = !location.found;
  arc.target_point = location.position;
  arc.leg.direction = normalize_or(arc.end.point - arc.leg.origin, arc.leg.direction);
  return true;
}

/// With no target it goes straight ahead, as far as cover lets it.
template <class T, class Scene>
void aim_arc_ahead(TravellingArc<T>& arc, Scene& scene, Faults& faults) {
  const Sweep<T> ahead{arc.leg.origin,
                       arc.leg.at(arc.config.distance * arc.scale),
                       {arc.layers.cover, arc.end.owner}};
  const SceneHit<T> hit = checked_sweep(scene, ahead, faults);
  arc.end.entity = hit.id;
  arc.end.layers = hit.layers;
  arc.end.root = hit.root;
  arc.end.point = hit.hit ? hit.point : ahead.to;
  arc.end.normal = hit.normal;
  arc.end.surface = hit.surface;
}

/// The end of a leg moves with its target, which escapes at twice the greatest reach (O).
template <class T, class Scene>
void follow_arc_target(TravellingArc<T>& arc, Scene& scene, Faults& faults) {
  if (arc.visited.empty() || arc.target_lost) return;
  const Location<T> location = checked_locate<T>(scene, arc.end.entity, faults);
  arc.target_lost =
      !location.found || distance(arc.leg.origin, location.position) > 2 * arc_greatest_reach(arc);
  if (arc.target_lost) return;
  arc.end.point += location.position - arc.target_point;
  arc.target_point = location.position;
  arc.leg.direction = normalize_or(arc.end.point - arc.leg.origin, arc.leg.direction);
}

/// Keeps the other branches of its discharge off the target that this one has just chosen.
template <class T, class Arcs>
void claim_arc_target(const TravellingArc<T>& arc, Arcs& arcs) {
  if (arc.config.splits == 0) return;
  const EntityId root = arc.visited.back();
  for (TravellingArc<T>& other : arcs) {
    const bool same = other.aimed && other.config.splits > 0 && other.end.owner == arc.end.owner &&
                      other.sequence == arc.sequence;
    if (same && !lists_root(other.claimed, root)) (void)other.claimed.push_back(root);
  }
}

/// Sends the arc on from where it struck, and adds its further branches to the pool. False if there
/// is nowhere to go.
template <class T, class Arcs, class Scene>
bool hop_arc(TravellingArc<T>& arc, Arcs& arcs, Scene& scene, Faults& faults) {
  arc.leg.origin = arc.end.point;
  arc.travelled = 0;
  arc.ratio *= arc.config.hop_ratio;
  const TravellingArc<T> fork = arc;
  if (!aim_arc_at_target(arc, scene, faults)) return false;
  claim_arc_target(arc, arcs);
  for (std::int32_t i = 0; i < arc.config.splits; ++i) {
    TravellingArc<T> branch = fork;
    branch.claimed = arc.claimed;
    if (!aim_arc_at_target(branch, scene, faults)) break;
    if (!arcs.push_back(branch)) {
      faults.out_of_capacity = true;
      break;
    }
    claim_arc_target(branch, arcs);
  }
  return true;
}

/// Reports the leg and starts the next, if there is one. False when the arc is over.
template <class T, class Arcs, class Scene, class Output>
bool finish_arc_leg(TravellingArc<T>& arc, Arcs& arcs, Scene& scene, Output& out) {
  ArcEvent<T> event{arc.end.owner, arc.sequence};
  event.from = arc.leg.origin;
  event.to = arc.end.point;
  if (!arc.visited.empty()) {
    event.hop = static_cast<std::int32_t>(arc.visited.size()) - 1;
    event.outcome = arc.target_lost ? ArcOutcome::target_lost : ArcOutcome::struck;
    arc.end.normal = -arc.leg.direction;
    arc.end.root = arc.visited.back();
  }
  arc.end.direction = arc.leg.direction;
  arc.end.shot.sequence = arc.sequence;
  if (arc.end.layers != 0 && !arc.target_lost) push_or_report(out.impacts, arc.end, out.faults);
  if (event.outcome == ArcOutcome::struck && event.hop < arc.config.hops) {
    event.last = !hop_arc(arc, arcs, scene, out.faults);
  }
  push_or_report(out.events, event, out.faults);
  return !event.last;
}

/// `arc` is one of `arcs`.
template <class T, class Arcs, class Scene, class Output>
bool advance_arc(TravellingArc<T>& arc, Arcs& arcs, Real<T> dt, Scene& scene, Output& out) {
  ask_for(scene, arc.end.owner);
  if (std::exchange(arc.aimed, true)) {
    follow_arc_target(arc, scene, out.faults);
  } else if (aim_arc_at_target(arc, scene, out.faults)) {
    claim_arc_target(arc, arcs);
  } else {
    aim_arc_ahead(arc, scene, out.faults);
  }
  // It never steps past its end, and has finished when no positive step is left (R).
  const Real<T> remaining = distance(arc.leg.origin, arc.end.point) - arc.travelled;
  const Real<T> stride = minimum(arc.config.speed * dt, remaining);
  const Real<T> before = arc.travelled;
  arc.travelled += stride;
  return (stride < remaining && arc.travelled > before) || finish_arc_leg(arc, arcs, scene, out);
}

}  // namespace detail

/// Once per tick, after the characters.
template <class T, std::size_t Capacity, class Scene>
ArcPoolOutput<T, Capacity> step(ArcPool<T, Capacity>& pool, Tick tick, Scene& scene) {
  ArcPoolOutput<T, Capacity> out;
  out.faults.bad_input = !is_valid(tick);
  if (out.faults || pool.arcs.empty()) return out;

  std::size_t kept = 0;
  // New branches join at the end, and first move in the next tick.
  for (std::size_t left = pool.arcs.size(); left > 0; --left) {
    if (detail::advance_arc(pool.arcs[kept], pool.arcs, seconds_of<T>(1, tick.rate), scene, out)) {
      ++kept;
    } else {
      pool.arcs.erase(kept);
    }
  }
  settle(out);
  return out;
}

}  // namespace aimstep
