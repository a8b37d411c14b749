// A vector's three numbers, taken one by one.
#pragma once

#include "aimstep/scene/detail/advance.hpp"

namespace aimstep::detail {

AIMSTEP_INLINE SceneVector times_parts(const SceneVector& a, const SceneVector& b) {
  return {a.x * b.x, a.y * b.y, a.z * b.z};
}
AIMSTEP_INLINE SceneVector abs_parts(const SceneVector& v) {
  return {abs(v.x), abs(v.y), abs(v.z)};
}

AIMSTEP_INLINE SceneReal least_part(const SceneVector& v) {
  return minimum(minimum(v.x, v.y), v.z);
}
AIMSTEP_INLINE SceneReal greatest_part(const SceneVector& v) {
  return maximum(maximum(v.x, v.y), v.z);
}
AIMSTEP_INLINE SceneReal largest_part(const SceneVector& v) {
  return greatest_part(abs_parts(v));
}

}  // namespace aimstep::detail
