// What a walk remembers of the scene from one step to the next, to tell what has moved.
#pragma once

#include "aimstep/core/values.hpp"
#include "aimstep/scene/query.hpp"

namespace aimstep {

/// The collider that was stood on.
template <class T = float>
struct GroundMemory {
  bool known = false;
  bool fixed = false;
  bool reports_motion = false;  ///< its hit had a velocity or a spin
  bool located = false;         ///< `center` is known
  bool side_sought = false;
  EntityId id = no_entity;
  Vec3<T> center{};
  Real<T> top = 0;      ///< the height of the contact over the centre
  Vec3<T> side{};       ///< the level normal of a side, which shows a turn; zero if none was found
  Vec3<T> side_spot{};  ///< a point of that side from the centre: along it, out, and up
  Real<T> turn = 0;     ///< that the side showed in the last step

  template <class F>
  static constexpr void fields(F&& f) {
    using S = GroundMemory;
    f("known", &S::known);
    f("fixed", &S::fixed);
    f("reports_motion", &S::reports_motion);
    f("located", &S::located);
    f("side_sought", &S::side_sought);
    f("id", &S::id);
    f("center", &S::center, world_position);
    f("top", &S::top, {"m"});
    f("side", &S::side, {""});
    f("side_spot", &S::side_spot, {"m"});
    f("turn", &S::turn, {"rad"});
  }
};

/// The capsule as the last step left it. Whatever is in it now has moved there.
template <class T = float>
struct ClearPlace {
  Vec3<T> position{};
  Real<T> radius = 0;  ///< 0 before the first step, and while stuck
  Real<T> half_height = 0;

  template <class F>
  static constexpr void fields(F&& f) {
    f("position", &ClearPlace::position, world_position);
    f("radius", &ClearPlace::radius, {"m"});
    f("half_height", &ClearPlace::half_height, {"m"});
  }
};

/// A collider that has moved into the capsule, and is still in it.
template <class T = float>
struct Squeeze {
  bool active = false;
  bool crushed = false;  ///< it has gone deep enough to be reported
  EntityId pusher = no_entity;
  Location<T> center{};  ///< the pusher's
  Vec3<T> normal{};      ///< the way that it pushes
  Real<T> depth = 0;
  Real<T> pace = 0;  ///< the pusher's greatest speed so far

  template <class F>
  static constexpr void fields(F&& f) {
    using S = Squeeze;
    f("active", &S::active);
    f("crushed", &S::crushed);
    f("pusher", &S::pusher);
    f("center", &S::center);
    f("normal", &S::normal, {""});
    f("depth", &S::depth, {"m"});
    f("pace", &S::pace, {"m/s"});
  }
};

}  // namespace aimstep
