// What the adapters for engines share: which of two contacts comes first.
#pragma once

#include "aimstep/scene/detail/advance.hpp"

namespace aimstep::detail {

/// An engine's floats cannot tell apart contacts that are this close, in metres.
inline constexpr double engine_resolution = 1e-4;

/// Of two parts of one collider: the deeper start inside, or else the earlier contact.
/// True if that is `other`.
inline bool keep_first(ShapeContact& first, const ShapeContact& other) {
  const bool any_inside = other.depth > 0 || first.depth > 0;
  const bool better = any_inside ? other.depth > first.depth : other.fraction < first.fraction;
  if (!other.hit || (first.hit && !better)) return false;
  first = other;
  return true;
}

/// Of the colliders on a path `reach` long: a start inside, the earlier contact, the lower id.
struct FirstCollider {
  /// True if it is now the first.
  bool offer(const ShapeContact& other, EntityId other_id) {
    const SceneReal lead = (contact.fraction - other.fraction) * reach;
    bool better = abs(lead) <= engine_resolution ? other_id < id : lead > 0;
    if ((other.depth > 0) != (contact.depth > 0)) better = other.depth > 0;
    if (!other.hit || (contact.hit && !better)) return false;
    contact = other;
    id = other_id;
    return true;
  }

  /// No contact beyond this fraction can win.
  SceneReal limit() const {
    return minimum(contact.fraction + engine_resolution / maximum(reach, closed_gap) * 2, 1);
  }

  SceneReal reach;
  ShapeContact contact{};
  EntityId id = no_entity;
};

}  // namespace aimstep::detail
