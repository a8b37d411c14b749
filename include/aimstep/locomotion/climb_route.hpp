// The way that a capsule takes onto a ledge or over cover (O).
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "aimstep/core/blend.hpp"
#include "aimstep/core/faults.hpp"
#include "aimstep/core/quaternion.hpp"
#include "aimstep/scene/query.hpp"

namespace aimstep {

/// A `step` and a `mantle` end on the ledge, and a `vault` on the ground behind it.
enum class ClimbKind : std::uint8_t { none, step, mantle, vault };
constexpr auto enum_names(ClimbKind /*tag*/) {
  return std::array{"none", "step", "mantle", "vault"};
}

enum class ClimbRefusal : std::uint8_t { none, too_high, no_landing, no_room };
constexpr auto enum_names(ClimbRefusal /*tag*/) {
  return std::array{"none", "too_high", "no_landing", "no_room"};
}

/// From `start` to `landing` it is measured from the edge, with Y into the ledge, so that the route
/// moves with it.
template <class T = float>
struct ClimbRoute {
  ClimbKind kind = ClimbKind::none;
  bool ducks = false;  ///< a standing body has to crouch for it
  Vec3<T> edge{};
  Real<T> yaw = 0;
  Vec3<T> start{};    ///< of the feet
  Real<T> lean = 0;   ///< how far the foot of the face stands out
  Real<T> over = 0;   ///< the height at which they cross
  Real<T> depth = 0;  ///< of vaulted cover
  Vec2<T> landing{};  ///< ahead, up
  EntityId ledge = no_entity;
  Location<T> center{};  ///< the ledge's, in the world

  template <class F>
  static constexpr void fields(F&& f) {
    using S = ClimbRoute;
    f("kind", &S::kind);
    f("ducks", &S::ducks);
    f("edge", &S::edge, world_position);
    f("yaw", &S::yaw, {"rad"});
    f("start", &S::start, {"m"});
    f("lean", &S::lean, {"m"});
    f("over", &S::over, {"m"});
    f("depth", &S::depth, {"m"});
    f("landing", &S::landing, {"m"});
    f("ledge", &S::ledge);
    f("center", &S::center);
  }
};

namespace detail {

/// Between the capsule and the ledge, in metres.
inline constexpr double climb_clearance = 0.03;

/// The feet's path in straight legs: a leap at the face, up to the edge, round it, across, round
/// the far edge, down.
template <class T>
class ClimbPath {
 public:
  static constexpr std::size_t corners = 7;
  static constexpr std::size_t top_begins = 3;
  static constexpr std::size_t top_ends = 4;

  /// It ends `end_height` above the landing.
  ClimbPath(const ClimbRoute<T>& route, Real<T> radius, Real<T> end_height) {
    // The capsule's round foot passes an edge along three sides of an octagon.
    const Real<T> wide = radius + climb_clearance;
    const Real<T> bevel = wide * 0.41421356;
    const Real<T> end = route.landing.y + end_height;
    const bool vaults = route.kind == ClimbKind::vault;
    // Onto a ledge the feet come down as they go, unless the ground dips behind a rim.
    const Real<T> level_share = route.landing.y < -climb_clearance ? 1 : 0.5;
    const Vec3<T> across{0, vaults ? route.depth + bevel : route.landing.x * level_share,
                         route.over};
    const Vec3<T> behind{0, route.depth + wide, maximum(bevel - radius, end)};
    const Real<T> before = maximum(bevel - radius, route.start.z);
    const Real<T> clear_of_face = wide + route.lean;
    const Real<T> leap = length(Vec2<T>{route.start.x, route.start.y + clear_of_face});
    local_ = {{route.start,
               {0, -clear_of_face, minimum(route.start.z + leap, before)},
               {0, -wide, before},
               {0, -bevel, route.over},
               across,
               vaults ? behind : across,
               {0, route.landing.x, end}}};
    for (std::size_t i = 1; i < corners; ++i) {
      reached_[i] = reached_[i - 1] + distance(local_[i - 1], local_[i]);
    }
    edge_ = route.edge;
    turn_ = yaw_rotation(route.yaw);
  }

  Vec3<T> corner(std::size_t index) const { return edge_ + turn_ * local_[index]; }
  Real<T> distance_to(std::size_t index) const { return reached_[index]; }
  Real<T> whole_length() const { return reached_.back(); }

  Vec3<T> at(Real<T> travelled) const {
    for (std::size_t i = 1; i < corners; ++i) {
      if (travelled >= reached_[i]) continue;
      const Real<T> leg = maximum(reached_[i] - reached_[i - 1], negligible_length);
      return edge_ + turn_ * lerp(local_[i - 1], local_[i], (travelled - reached_[i - 1]) / leg);
    }
    return corner(corners - 1);
  }

 private:
  std::array<Vec3<T>, corners> local_{};
  std::array<Real<T>, corners> reached_{};
  Vec3<T> edge_{};
  Quat<T> turn_{};
};

}  // namespace detail
}  // namespace aimstep
