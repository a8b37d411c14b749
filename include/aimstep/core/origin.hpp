#pragma once

#include <type_traits>

#include "aimstep/core/fields.hpp"
#include "aimstep/core/vector.hpp"

namespace aimstep {

/// Makes the point `new_origin` the origin of every world position in any state. Call it between
/// ticks, on the same tick on every peer, and move the scene by the same amount.
template <class State, class T>
void shift_origin(State& state, Vec3<T> new_origin) {
  visit_fields(state, [&](const FieldPath&, auto& node, const FieldInfo& info) {
    if constexpr (std::is_same_v<std::decay_t<decltype(node)>, Vec3<T>>) {
      if (info.is_world_position) node -= new_origin;
    }
  });
}

}  // namespace aimstep
