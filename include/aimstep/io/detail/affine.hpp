// The transforms of model files, which may scale, mirror and shear.
#pragma once

#include <cstdint>
#include <optional>

#include "aimstep/core/faults.hpp"
#include "aimstep/io/level_import.hpp"
#include "aimstep/scene/level_shape.hpp"

namespace aimstep::io::detail {

/// Where the three axes and the origin go.
struct Affine {
  Vec3<double> x{1, 0, 0};
  Vec3<double> y{0, 1, 0};
  Vec3<double> z{0, 0, 1};
  Vec3<double> origin{};

  /// From a file's frame to ours.
  static Affine of(const LevelImport& how) {
    const Real<double> s = how.scale;
    if (how.up == UpAxis::y) return {{s, 0, 0}, {0, 0, s}, {0, -s, 0}};
    return {{s, 0, 0}, {0, s, 0}, {0, 0, s}};
  }

  Vec3<double> direction(const Vec3<double>& v) const { return x * v.x + y * v.y + z * v.z; }
  Vec3<double> point(const Vec3<double>& v) const { return direction(v) + origin; }
  bool mirrors() const { return dot(cross(x, y), z) < 0; }

  Affine operator*(const Affine& child) const {
    return {direction(child.x), direction(child.y), direction(child.z), point(child.origin)};
  }

  /// Nothing if it ends beyond `largest_size`.
  std::optional<Vec3<float>> vertex(const Vec3<double>& given) const {
    Vec3<double> placed = point(given);
    if (!admit(placed)) return std::nullopt;
    return aimstep::detail::scene_cast<float>(placed);
  }

  template <class F>
  static constexpr void fields(F&& f) {
    f("x", &Affine::x);
    f("y", &Affine::y);
    f("z", &Affine::z);
    f("origin", &Affine::origin);
  }
};

/// The rotation to these unit axes. Each case is a multiple of it, and the one taken is not small.
inline Quat<double> rotation_to_axes(const Vec3<double>& x, const Vec3<double>& y,
                                     const Vec3<double>& z) {
  using Q = Quat<double>;
  if (z.z < 0) {
    return normalize(x.x > y.y ? Q{1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y}
                               : Q{x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z});
  }
  return normalize(x.x < -y.y ? Q{z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x}
                              : Q{y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z});
}

/// A mesh's collider at that place. Nothing if it shears, or scales by more than a collider may.
inline std::optional<LevelShape<double>> as_instance(const Affine& place) {
  constexpr double most_shear = 1e-6;  // a rotation that was stored in float has about 1e-7
  Vec3<double> scale{length(place.x), length(place.y), length(place.z)};
  if (place.mirrors()) scale.x = -scale.x;
  LevelShape<double> shape = LevelShape<double>::mesh(0, place.origin, {}, scale);
  if (shape.broken_rule()) return std::nullopt;
  const Vec3<double> x = place.x / scale.x;
  const Vec3<double> y = place.y / scale.y;
  const Vec3<double> z = place.z / scale.z;
  if (abs(dot(x, y)) + abs(dot(y, z)) + abs(dot(z, x)) > most_shear) return std::nullopt;
  shape.rotation = rotation_to_axes(x, y, z);
  return shape;
}

}  // namespace aimstep::io::detail
