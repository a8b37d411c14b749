// Takes the camera from where it was to where it should be, by swept steps of a limited length.
//
// It remembers a clear way back to the capsule's axis, so a camera that a wall has cut off goes
// round the wall. Only something that moves can close that way, and then a time limit ends the
// wait.
#pragma once

#include <cstddef>
#include <initializer_list>

#include "aimstep/camera/calm.hpp"
#include "aimstep/camera/detail/probe.hpp"

namespace aimstep::detail {

/// There is a clear sweep from `axis` to `anchor`, and on to `goal` but for thin things.
template <class T>
struct ChaseGoal {
  Vec3<T> axis{};
  Vec3<T> anchor{};
  Vec3<T> goal{};
  Vec3<T> free{};
  Real<T> radius = 0;     ///< covers the near plane
  bool doubtful = false;  ///< a sweep started inside something, so the goal may be in a wall
  bool eases = false;     ///< however small the correction is
};

template <class T, class Scene>
class Chase {
 public:
  Chase(CameraCalmState<T>& state, const CameraCalmConfig<T>& config, const ChaseGoal<T>& to,
        CameraProbe<T, Scene>& probe)
      : state_(state), config_(config), to_(to), probe_(probe) {}

  /// Leaves the result in the state's `position`. True if it had to jump there.
  bool run(Real<T> dt) {
    constexpr double teleport = 5;  // metres in a step
    const bool usable = !to_.doubtful || probe_.is_clear(to_.goal, to_.goal, to_.radius);
    const bool continues =
        state_.started && !state_.way.empty() && distance(way_end(), to_.axis) < teleport;
    const bool followed = continues && follow(usable, dt);
    const bool cut = !continues || (!followed && usable);
    if (cut) {
      state_.speed = state_.easing_left = 0;
      arrive();
    }
    state_.started = true;
    state_.free = to_.free;
    state_.arm = distance(to_.anchor, state_.position);
    return cut;
  }

 private:
  /// False if the camera is crushed, or has been out of sight for too long.
  bool follow(bool usable, Real<T> dt) {
    constexpr double easing_time = 0.5;  // seconds for which one jolt makes it ease the next
    const Real<T> drift = distance(state_.free, to_.free);
    const auto step_at = [&](Real<T> speed) { return maximum(speed * dt, drift + speed * dt / 3); };
    const Real<T> longest = step_at(config_.top_speed);
    const Real<T> gap = distance(state_.position, to_.goal);

    const bool jolted = gap > minimum(step_at(config_.wake_speed), longest);
    state_.easing_left = maximum(state_.easing_left - dt, 0);
    if (jolted || to_.eases || state_.adrift) state_.easing_left = easing_time;
    Real<T> step = longest;
    if (state_.easing_left > 0) {
      step = minimum(drift + speed_up(gap, dt) * dt, longest);
    } else {
      state_.speed = 0;
    }
    if (usable && !state_.adrift && gap <= step) {
      arrive();
      return true;
    }

    state_.adrift = true;
    extend_way();
    const Vec3<T> before = state_.position;
    if (!give_way(longest)) return false;
    travel(step - distance(before, state_.position));
    if (!state_.adrift) return true;
    const bool seen = probe_.is_clear(to_.anchor, state_.position);
    state_.lost_for = seen ? Real<T>(0) : state_.lost_for + dt;
    return state_.lost_for <= config_.longest_lost;
  }

  /// Gathers speed, and sheds it near the goal, unless the shoulder is out of sight.
  Real<T> speed_up(Real<T> gap, Real<T> dt) {
    constexpr double closing_rate = 10;  // of the gap, in a second
    constexpr double slowest = 1;
    const Real<T> closing = maximum(gap * closing_rate, slowest);
    const Real<T> wanted = state_.lost_for > 0 ? maximum(closing, state_.speed + slowest) : closing;
    state_.speed =
        minimum(minimum(wanted, config_.top_speed), state_.speed + config_.acceleration * dt);
    return state_.speed;
  }

  void arrive() {
    state_.position = to_.goal;
    state_.way = {to_.anchor, to_.axis};
    state_.adrift = false;
    state_.lost_for = 0;
  }

  /// Moves out of whatever has moved into the camera, by no more than `longest`.
  bool give_way(Real<T> longest) {
    constexpr double margin = 0.002;
    Vec3<T> place = state_.position;
    for (int push = 0; push < 8; ++push) {
      const SceneHit<T> hit = probe_.sweep(place, place, to_.radius);
      if (!hit.hit) {
        state_.position = place;
        return true;
      }
      const Vec3<T> pushed = place + hit.normal * (hit.depth + margin);
      if (distance(state_.position, pushed) > longest) break;
      const SceneHit<T> crossed = probe_.sweep(place, pushed, 0);
      if (crossed.hit && !crossed.started_inside) break;
      place = pushed;
    }
    return false;
  }

  const Vec3<T>& way_end() const { return state_.way[state_.way.size() - 1]; }

  /// The last corner stays only if the axis cannot be reached without it.
  void extend_way() {
    auto& way = state_.way;
    const std::size_t last = way.size() - 1;
    const bool needless = last > 0 && probe_.is_clear(way[last - 1], to_.axis, to_.radius);
    if (needless || !way.push_back(to_.axis)) way[last] = to_.axis;
  }

  void travel(Real<T> step) {
    for (int leg = 0; leg < 3 && step > 0; ++leg) {
      if (reaches(to_.goal)) {
        if (distance(state_.position, to_.goal) <= step) return arrive();
        state_.way = {to_.goal, to_.anchor, to_.axis};
      } else if (!choose_corner()) {
        return;
      }
      const Vec3<T> ahead = state_.way[0] - state_.position;
      if (length(ahead) <= negligible_length) return;
      state_.position += clamp_length(ahead, step);
      step -= length(ahead);
    }
  }

  bool reaches(const Vec3<T>& point) { return probe_.is_clear(state_.position, point, to_.radius); }

  /// Puts the best corner that can be reached first in the way. False if there is none.
  bool choose_corner() {
    constexpr double narrow_berth = 0.25;  // metres
    auto& way = state_.way;
    Vec3<T> corner;
    if (find_detour(to_.goal, narrow_berth, corner)) {
      way = {corner, to_.goal, to_.anchor, to_.axis};
      return true;
    }
    if (reaches(to_.anchor)) {
      way = {to_.anchor, to_.axis};
      return true;
    }
    for (std::size_t i = way.size(); i-- > 0;) {
      const bool arrived = distance(state_.position, way[i]) < 1e-3;
      if (arrived || !reaches(way[i])) continue;
      for (std::size_t passed = 0; passed < i; ++passed) way.erase(0);
      return true;
    }
    // Something has moved across the way.
    for (const Real<T> berth : {narrow_berth, 0.75, 1.5}) {
      if (!find_detour(to_.axis, berth, corner)) continue;
      way = {corner, to_.axis};
      return true;
    }
    return false;
  }

  /// A corner beside what is in the way, from which `target` can be reached.
  bool find_detour(const Vec3<T>& target, Real<T> berth, Vec3<T>& corner) {
    const SceneHit<T> hit = probe_.sweep(state_.position, target, to_.radius);
    if (!hit.hit || hit.started_inside) return false;
    for (const Vec3<T>& across : axes_across(normalize_or(target - state_.position, {}))) {
      const Real<T> nearer = copy_sign(berth + to_.radius, dot(across, hit.normal));
      for (const Real<T> side : {nearer, -nearer}) {
        corner = hit.point + across * side;
        if (!reaches(corner)) continue;
        if (probe_.is_clear(corner, target, to_.radius)) return true;
      }
    }
    return false;
  }

  CameraCalmState<T>& state_;
  const CameraCalmConfig<T>& config_;
  const ChaseGoal<T>& to_;
  CameraProbe<T, Scene>& probe_;
};

}  // namespace aimstep::detail
