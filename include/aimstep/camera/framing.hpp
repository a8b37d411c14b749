// Whether the body is in the picture, and how much to fade it if it is not (O).
#pragma once

#include "aimstep/core/angles.hpp"
#include "aimstep/core/blend.hpp"
#include "aimstep/core/quaternion.hpp"

namespace aimstep {

/// The body that the camera should show. Points are from the collision's `axis`, along the world's
/// axes.
template <class T = float>
struct CameraSubject {
  bool present = false;
  Quat<T> view{};  ///< the camera's rotation
  Vec3<T> head{};
  Vec3<T> gun{};
  Vec3<T> feet{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = CameraSubject;
    f("present", &S::present);
    f("view", &S::view);
    f("head", &S::head, {"m"});
    f("gun", &S::gun, {"m"});
    f("feet", &S::feet, {"m"});
  }
};

namespace detail {

/// Judges places for the camera, which are measured as the subject's points are.
template <class T>
class Framing {
 public:
  /// `half_picture` is its half width and half height at a depth of 1.
  Framing(const CameraSubject<T>& subject, const Vec2<T>& half_picture)
      : subject_(subject), half_picture_(half_picture) {}

  /// 1 once the head or the gun is at the picture's edge, or the camera is at the body.
  Real<T> fade(const Vec3<T>& camera) const {
    if (!subject_.present) return 0;
    const Vec3<T> trunk = subject_.feet - subject_.head;
    const Vec3<T> from_head = camera - subject_.head;
    const Real<T> along = clamp(dot(from_head, trunk) / maximum(dot(trunk, trunk), 1e-6), 0, 1);
    const Real<T> close = maximum(ramp(length(from_head), 0.7, 0.35),
                                  ramp(distance(from_head, trunk * along), 0.45, 0.2));
    const Real<T> out = maximum(off_centre(-from_head), off_centre(subject_.gun - camera));
    return maximum(close, ramp(out, 0.85, 1));
  }

  /// The least move that shows the body again, or none if nothing does. It is part of `slide`,
  /// with a step toward the line behind the head that does not go into the wall with this `normal`.
  Vec3<T> reframing(const Vec3<T>& camera, const Vec3<T>& slide, const Vec3<T>& normal) const {
    constexpr double tolerable = 0.3;
    constexpr double mended = 0.1;
    if (fade(camera) <= tolerable) return {};
    const Vec3<T> right = subject_.view * Vec3<T>::right();
    Vec3<T> inward = right * dot(subject_.head - camera, right);
    if (dot(inward, normal) < 0) inward = project_on_plane(inward, normal);

    Vec3<T> best;
    Real<T> least_cost = largest_size;
    for (const Real<T> slid : {0.0, 0.125, 0.25, 0.375, 0.5, 0.75, 1.0}) {
      for (const Real<T> narrowed : {0.0, 0.25, 0.5, 0.75}) {
        const Vec3<T> move = slide * slid + inward * narrowed;
        const Real<T> faded = fade(camera + move);
        const Real<T> cost = 10 * faded + length(move);
        if (faded > mended || cost >= least_cost) continue;
        best = move;
        least_cost = cost;
      }
    }
    return best;
  }

 private:
  static Real<T> ramp(Real<T> value, Real<T> at_0, Real<T> at_1) {
    return clamp((value - at_0) / (at_1 - at_0), 0, 1);
  }

  /// 0 in the middle of the picture, 1 at its edge, and more outside it.
  Real<T> off_centre(const Vec3<T>& from_camera) const {
    const Vec3<T> seen = inverse(subject_.view) * from_camera;
    const Real<T> across = maximum(abs(seen.x) / half_picture_.x, abs(seen.z) / half_picture_.y);
    return seen.y > 1e-3 ? across / seen.y : Real<T>(2);
  }

  const CameraSubject<T>& subject_;
  Vec2<T> half_picture_;
};

}  // namespace detail
}  // namespace aimstep
