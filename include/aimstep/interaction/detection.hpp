// Detection (P): which object the hand points at.
#pragma once

#include <cstddef>
#include <cstdint>

#include "aimstep/core/angles.hpp"
#include "aimstep/core/bounded_array.hpp"
#include "aimstep/scene/detail/sight.hpp"

namespace aimstep {

template <class T = float>
struct DetectionConfig {
  Real<T> cone_deg = 60;  ///< from the hand's forward to a collider's centre
  Real<T> cast_radius = 0.35;
  Real<T> cast_length = 2;
  std::uint32_t layers = layer::interactable;
  std::uint32_t blocking_layers = layer::environment;  ///< must not be in the line of sight
  /// As published, candidates are gathered within the cast's radius, not over its whole reach.
  Formulation gather = Formulation::corrected;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = DetectionConfig;
    f("cone_deg", &S::cone_deg, {"deg", Evidence::prototype, between(0, 180)});
    f("cast_radius", &S::cast_radius, {"m", Evidence::prototype, between(0, 2)});
    f("cast_length", &S::cast_length, {"m", Evidence::prototype, between(0, 50)});
    f("layers", &S::layers);
    f("blocking_layers", &S::blocking_layers);
    f("gather", &S::gather);
  }
};

template <class T = float>
struct Detection {
  EntityId object = no_entity;  ///< the collider's root; `no_entity` if there is none
  EntityId collider = no_entity;
  Vec3<T> center{};  ///< the collider's
  Real<T> angle = 0;
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = Detection;
    f("object", &S::object);
    f("collider", &S::collider);
    f("center", &S::center, world_position);
    f("angle", &S::angle, {"rad"});
    f("faults", &S::faults);
  }
};

namespace detail {

/// The best colliders, best first, whatever order the scene reports them in.
template <class T>
struct DetectionRanking {
  BoundedArray<Detection<T>, 16> best;
  bool overflowed = false;

  static bool beats(const Detection<T>& a, const Detection<T>& b) {
    if (a.angle != b.angle) return a.angle < b.angle;
    return a.object != b.object ? a.object < b.object : a.collider < b.collider;
  }

  void add(const Detection<T>& candidate) {
    if (!best.push_back(candidate)) {
      overflowed = true;
      if (!beats(candidate, best.back())) return;
    }
    std::size_t place = best.size() - 1;
    for (; place > 0 && beats(candidate, best[place - 1]); --place) best[place] = best[place - 1];
    best[place] = candidate;
  }

  bool is_part_of(EntityId collider, EntityId object) const {
    bool found = collider == object;
    for (const auto& each : best) found |= each.collider == collider && each.object == object;
    return found;
  }
};

/// The sphere ignores the environment, or a wall would hide its own switch and the ground would
/// stop a prone hand. A thin ray to the point of contact finds what is really in the way. If the
/// sphere starts in something behind the hand, a ray takes its place.
template <class T, class Scene>
bool detection_confirms(const DetectionConfig<T>& config, const Ray<T>& hand, EntityId player,
                        const DetectionRanking<T>& ranking, const Detection<T>& candidate,
                        Scene& scene, Faults& faults) {
  const Ray<T> path{hand.origin, normalize_or(candidate.center - hand.origin, hand.direction)};
  Sweep<T> cast{
      path.origin, path.at(config.cast_length), {config.layers, player}, config.cast_radius};
  SceneHit<T> contact = checked_sweep(scene, cast, faults);
  const bool from_behind = contact.started_inside &&
                           !ranking.is_part_of(contact.id, candidate.object) &&
                           dot(contact.point - hand.origin, hand.direction) < 0;
  if (from_behind && can_ask(scene, 2)) {
    cast = {path.origin, path.at(config.cast_length + config.cast_radius), cast.filter};
    contact = checked_sweep(scene, cast, faults);
  }
  if (!contact.hit || !ranking.is_part_of(contact.id, candidate.object)) return false;

  const Sweep<T> sight{hand.origin, contact.point, {config.blocking_layers, player}};
  const SceneHit<T> cover = checked_sweep(scene, sight, faults);
  const Real<T> flush = 0.001;  // m: a surface this close before the contact is its mounting
  return !cover.hit || ranking.is_part_of(cover.id, candidate.object) ||
         (1 - cover.fraction) * distance(sight.from, sight.to) <= flush;
}

}  // namespace detail

/// Of the objects that `accept(root id)` allows, the confirmed one at the smallest angle, then with
/// the smallest id. If the 16 best colliders all fail and there were more, that is a fault.
template <class T, class Accept, class Scene>
Detection<T> detect_interactable(const DetectionConfig<T>& config, Ray<T> hand, EntityId player,
                                 Accept&& accept, Scene& scene) {
  if (!admit(hand)) return rejected<Detection<T>>();

  Faults faults;
  detail::DetectionRanking<T> ranking;
  const Real<T> reach = config.gather == Formulation::corrected
                            ? config.cast_length + config.cast_radius
                            : config.cast_radius;
  const Overlap<T> gather{hand.origin, reach, {config.layers, player}};
  checked_overlap(scene, gather, faults, [&](const Collider<T>& collider) {
    if (!accept(collider.root)) return;
    ranking.add({collider.root, collider.id, collider.center,
                 angle_between(hand.direction, collider.center - hand.origin)});
  });

  for (Detection<T> candidate : ranking.best) {
    if (candidate.angle > radians(config.cone_deg)) return {no_entity, no_entity, {}, 0, faults};
    if (detail::detection_confirms(config, hand, player, ranking, candidate, scene, faults)) {
      candidate.faults = faults;
      settle(candidate);
      return candidate;
    }
  }
  faults.out_of_capacity = ranking.overflowed;
  return {no_entity, no_entity, {}, 0, faults};
}

}  // namespace aimstep
