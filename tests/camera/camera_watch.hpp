// Judges a character's camera on every tick, and a yard in which to try it.
#pragma once

#include <algorithm>
#include <cmath>
#include <memory>
#include <vector>

#include "aimstep/character/simulation.hpp"
#include "aimstep/presets/humanoid_animator.hpp"
#include "aimstep/presets/weapons.hpp"
#include "support/generated_level.hpp"
#include "support/level_play.hpp"

namespace aimstep::test::camera_watch {

/// The worst that was seen, with the default lens.
template <class T = float>
struct Watch {
  double longest_step = 0;  ///< of either position, cuts apart
  double excess = -1;       ///< of a step over the stated bound
  int in_wall = 0;          ///< ticks
  int cuts = 0;
  int longest_lost = 0;    ///< ticks with something more than thin between camera and anchor
  int longest_unseen = 0;  ///< ticks with the head out of the picture and under half faded
  double fastest_fade = 0;

  /// The next tick does not follow on from the last.
  void restart() { seen_ = 0; }

  template <class Scene>
  void see(const CharacterOutput<T>& out, const Scene& scene) {
    const CameraOutput<T>& camera = out.camera;
    const double high = std::tan(double{radians(camera.fov_deg).raw()} / 2);
    const double wide = high * 16 / 9;
    const double corner = 0.05 * std::sqrt(1 + high * high + wide * wide);
    for (const Vec3<T>& place : {camera.position, out.displayed_camera}) {
      in_wall += scene.sweep({place, place, {}, T(corner)}).hit ? 1 : 0;
    }
    const double head_step = seen_ > 0 ? metres(out.head - out.walk.position, head_) : 0;
    if (seen_ > 0 && camera.cut) ++cuts;
    if (seen_ > 1 && !camera.cut) {
      const double bound = std::max(0.45, metres(camera.free_position, last_.free_position) + 0.15);
      const double step = metres(camera.position, last_.position);
      const double shown = metres(out.displayed_camera, displayed_);
      longest_step = std::max({longest_step, step, shown});
      excess = std::max({excess, step - bound, shown - bound - head_step - head_step_});
      fastest_fade = std::max(fastest_fade, std::fabs(double{(camera.fade - last_.fade).raw()}));
    }
    lost_ = sees_anchor(camera, scene) ? 0 : lost_ + 1;
    longest_lost = std::max(longest_lost, lost_);
    unseen_ = in_picture(out, out.head) || camera.fade >= 0.5 ? 0 : unseen_ + 1;
    longest_unseen = std::max(longest_unseen, unseen_);

    ++seen_;
    last_ = camera;
    displayed_ = out.displayed_camera;
    head_ = out.head - out.walk.position;
    head_step_ = head_step;
  }

  static bool in_picture(const CharacterOutput<T>& out, const Vec3<T>& point) {
    const Vec3<T> seen = inverse(out.camera.rotation) * (point - out.displayed_camera);
    const Real<T> high = seen.y * tan(radians(out.camera.fov_deg) / 2);
    return abs(seen.z) < high && abs(seen.x) < high * 16 / 9;
  }

 private:
  static double metres(const Vec3<T>& a, const Vec3<T>& b) { return distance(a, b).raw(); }

  /// Directly, or by way of a point just beside what is in the way.
  template <class Scene>
  static bool sees_anchor(const CameraOutput<T>& camera, const Scene& scene) {
    const SceneHit<T> hit = scene.sweep({camera.anchor, camera.position});
    if (!hit.hit) return true;
    for (const Vec3<T>& across : {Vec3<T>::right(), Vec3<T>::up()}) {
      for (const T side : {T(0.3), T(-0.3)}) {
        const Vec3<T> beside = hit.point + camera.rotation * across * side;
        if (scene.sweep({camera.anchor, beside}).hit) continue;
        if (!scene.sweep({beside, camera.position}).hit) return true;
      }
    }
    return false;
  }

  int seen_ = 0;
  int lost_ = 0;
  int unseen_ = 0;
  CameraOutput<T> last_;
  Vec3<T> displayed_;
  Vec3<T> head_;
  double head_step_ = 0;
};

/// Walls with doors, poles, rails, stairs, a deck and two tunnels, in a closed yard of 16 m.
inline LevelSource yard(bool hollow) {
  LevelSource source;
  LevelMesh mesh;
  const auto box = [&](const Vec3<>& center, const Vec3<>& half_size) {
    if (hollow) return add_block(mesh, {center, {}}, half_size);
    source.add(LevelShape<>::box(center, half_size));
  };
  box({0, 0, -1}, {9, 9, 1});
  for (const int side : {-1, 1}) {
    box({8.5 * side, 0, 4}, {0.5, 9, 4});
    box({0, 8.5 * side, 4}, {9, 0.5, 4});
    box({2.5 * side, 0, 1.5}, {2, 0.1, 1.5});
    box({0.05, 4 + 1.5 * side, 1.5}, {0.05, 1, 1.5});
    box({5 + 0.75 * side, 4, 0.5}, {0.25, 2, 0.5});
    box({-5 + 0.75 * side, 4, 0.3}, {0.25, 2, 0.3});
  }
  box({0, 0, 2.5}, {0.5, 0.1, 0.5});
  box({5, 4, 1.1}, {1, 2, 0.1});
  box({-5, 4, 0.7}, {1, 2, 0.1});
  for (int pole = 0; pole < 6; ++pole)
    box({-6 + 0.9 * pole, -3 - pole % 3, 1.5}, {0.03, 0.03, 1.5});
  box({-4, -6.5, 1.7}, {2, 0.03, 0.03});
  box({-2.5, 3, 1.5}, {0.2, 0.2, 1.5});
  for (int stair = 0; stair < 8; ++stair) {
    box({2 + 0.3 * stair, -6, 0.09 * (stair + 1)}, {0.15, 1, 0.09 * (stair + 1)});
  }
  box({5.75, -6, 1.39}, {1.5, 1.5, 0.05});
  if (hollow) source.add(LevelShape<>::mesh(source.keep(mesh)));
  return source;
}

/// Starts every third life lying in one of the yard's tunnels. Only the soldier fits the low one.
inline void visit_tunnel(int tick, bool low, CharacterInput<>& input) {
  if (tick % 1800 > 90) return;
  input = {};
  input.stance = StanceRequest::prone;
  input.teleport = tick % 1800 == 90;
  input.teleport_to = {low ? -5 : 5, 4, 0.001};
}

/// Posed random play, in lives of 10 s. Calls `before(tick, input)` and `after(out, state,
/// was_placed)`.
template <class Before, class After>
void play(const Level& level, LevelScene<>& scene, const CharacterConfig<>& character, int ticks,
          std::uint64_t seed, Before&& before, After&& after) {
  const LevelArea area(level);
  Random random{seed};
  SimulationConfig<> config;
  config.character = character;
  const auto state = std::make_unique<SimulationState<>>();
  const Skeleton<> skeleton = humanoid_skeleton<float>();
  HumanoidAnimator<> animator;
  CharacterInput<> input;
  for (int tick = 0; tick < ticks; ++tick) {
    const bool born = tick % 600 == 0 || area.is_below(state->character.walk.position);
    if (born) {
      Vec3<> place = area.standing_place(random);
      while (
          scene.sweep({place + Vec3<>{0, 0, 0.9}, place + Vec3<>{0, 0, 0.9}, {}, 0.42, 0.89}).hit) {
        place = area.standing_place(random);
      }
      state->character = {};
      state->character.walk.position = place;
    }
    wander(input, random);
    input.swap_shoulder = draw(random) < 0.005;
    input.teleport = false;
    before(tick, input);
    after(step(*state, config, input, scene, animator.posing(skeleton)).character, state->character,
          born || input.teleport);
  }
}

}  // namespace aimstep::test::camera_watch
