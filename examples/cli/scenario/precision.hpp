#pragma once

#include "aimstep/core/vector.hpp"

namespace aimstep::tool {

template <class To, class From>
Vec3<To> in_precision(const Vec3<From>& v) {
  return {real_cast<To>(v.x), real_cast<To>(v.y), real_cast<To>(v.z)};
}

}  // namespace aimstep::tool
