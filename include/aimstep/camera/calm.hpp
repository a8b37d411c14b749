// The numbers and the memory that keep the camera from jumping (O). Collision uses them.
#pragma once

#include "aimstep/core/bounded_array.hpp"
#include "aimstep/core/vector.hpp"

namespace aimstep {

template <class T = float>
struct CameraCalmConfig {
  bool enabled = true;          ///< off: the camera pulls in at once, for anything
  Real<T> top_speed = 27;       ///< or a third of it on top of the free camera's, if that is more
  Real<T> wake_speed = 27;      ///< likewise; a slower correction is made without easing
  Real<T> acceleration = 120;   ///< of an eased correction
  Real<T> look_ahead = 0.3;     ///< of the feelers; 0 for none
  Real<T> thin = 0.25;          ///< the room to each side in which a pole must end; 0 for none
  Real<T> longest_lost = 0.75;  ///< out of the shoulder's sight, before a cut
  Real<T> reframe = 1.2;        ///< the longest slide along a wall that keeps the body in view
  Real<T> fade_rate = 10;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = CameraCalmConfig;
    f("enabled", &S::enabled);
    f("top_speed", &S::top_speed, {"m/s", Evidence::ours, between(1, 1000)});
    f("wake_speed", &S::wake_speed, {"m/s", Evidence::ours, between(0.1, 1000)});
    f("acceleration", &S::acceleration, {"m/s^2", Evidence::ours, between(1, 10000)});
    f("look_ahead", &S::look_ahead, {"s", Evidence::ours, between(0, 1)});
    f("thin", &S::thin, {"m", Evidence::ours, between(0, 1)});
    f("longest_lost", &S::longest_lost, {"s", Evidence::ours, between(0, 10)});
    f("reframe", &S::reframe, {"m", Evidence::ours, between(0, 5)});
    f("fade_rate", &S::fade_rate, {"1/s", Evidence::ours, between(0.1, 1000)});
  }
};

template <class T = float>
struct CameraCalmState {
  bool started = false;
  Vec3<T> position{};              ///< where the camera was, and so clear of walls
  Vec3<T> free{};                  ///< where it would have been in an empty world
  BoundedArray<Vec3<T>, 8> way{};  ///< corners from `position` to the capsule's axis
  Real<T> arm = 0;                 ///< from the shoulder to `position`
  bool adrift = false;             ///< it has yet to reach its place
  Real<T> speed = 0;               ///< of the correction
  Real<T> easing_left = 0;
  Real<T> lost_for = 0;
  Vec3<T> reframing{};
  Real<T> fade = 0;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = CameraCalmState;
    f("started", &S::started);
    f("position", &S::position, world_position);
    f("free", &S::free, world_position);
    f("way", &S::way, world_position);
    f("arm", &S::arm, {"m"});
    f("adrift", &S::adrift);
    f("speed", &S::speed, {"m/s"});
    f("easing_left", &S::easing_left, {"s"});
    f("lost_for", &S::lost_for, {"s"});
    f("reframing", &S::reframing, {"m"});
    f("fade", &S::fade);
  }
};

}  // namespace aimstep
