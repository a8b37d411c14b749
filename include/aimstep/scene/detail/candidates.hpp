// Chooses a target in a way that the order of the scene's answers cannot change.
#pragma once

#include <cstddef>
#include <optional>

#include "aimstep/core/bounded_array.hpp"
#include "aimstep/scene/detail/sight.hpp"

namespace aimstep::detail {

template <class T>
struct TargetCandidate {
  Real<T> rank = 0;
  Collider<T> collider{};
  Vec3<T> surface{};  ///< where the line of sight meets it

  /// Lower rank first, then lower id.
  bool precedes(const TargetCandidate& other) const {
    return rank != other.rank ? rank < other.rank : collider.id < other.collider.id;
  }
};

/// Keeps a sorted list of the first candidates offered so far.
template <class T, std::size_t Capacity>
void keep_first_candidates(BoundedArray<TargetCandidate<T>, Capacity>& list,
                           const TargetCandidate<T>& offered) {
  if (!list.push_back(offered) && !offered.precedes(list.back())) return;
  std::size_t i = list.size() - 1;
  for (; i > 0 && offered.precedes(list[i - 1]); --i) list[i] = list[i - 1];
  list[i] = offered;
}

/// What does not hide a candidate.
template <class T>
struct SeenThrough {
  ShotLayers layers{};  ///< all else that can be shot does
  EntityId body = no_entity;
  EntityId own_parts = no_entity;   ///< this root's parts do not hide one another
  std::optional<Real<T>> behind{};  ///< as in `sweep_ahead`, for a view from a camera
};

struct AnyCandidate {
  template <class T>
  bool operator()(const Collider<T>& /*collider*/) const {
    return true;
  }
};

/// The first candidate in `region` that can be seen from its centre. `rank_of(collider)` gives
/// nothing for one that is no candidate. They are taken a batch at a time, so there may be any
/// number, and no query is made from inside another. `accept(collider)` has the last word on one
/// that is seen, and may ask the scene.
template <class T, class Scene, class Rank, class Accept = AnyCandidate>
std::optional<TargetCandidate<T>> first_visible_candidate(Scene& scene, const Overlap<T>& region,
                                                          const SeenThrough<T>& through,
                                                          Faults& faults, const Rank& rank_of,
                                                          const Accept& accept = {}) {
  TargetCandidate<T> tried{-largest_size};
  for (;;) {
    BoundedArray<TargetCandidate<T>, 16> batch;
    checked_overlap(scene, region, faults, [&](const Collider<T>& collider) {
      const std::optional<Real<T>> rank = rank_of(collider);
      if (!rank || collider.id == no_entity) return;
      const TargetCandidate<T> candidate{*rank, collider, collider.center};
      if (tried.precedes(candidate)) keep_first_candidates(batch, candidate);
    });
    for (TargetCandidate<T>& candidate : batch) {
      const Sweep<T> sight{
          region.center, candidate.surface, {through.layers.shootable(), through.body}};
      const SceneHit<T> hit = through.behind ? sweep_ahead(scene, sight, *through.behind,
                                                           through.layers.targets, faults)
                                             : checked_sweep(scene, sight, faults);
      const bool own_part = hit.root == through.own_parts && hit.root == candidate.collider.root;
      if (hit.hit && hit.id != candidate.collider.id && !own_part) continue;
      if (!accept(candidate.collider)) continue;
      if (hit.hit) candidate.surface = hit.point;
      return candidate;
    }
    if (!batch.full()) return std::nullopt;
    tried = batch.back();
  }
}

}  // namespace aimstep::detail
