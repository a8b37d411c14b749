// Drives each mechanic alone with seeded input, and hashes every state and output on the way.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "aimstep/body/build_skeleton.hpp"
#include "aimstep/character/simulation.hpp"
#include "aimstep/projectile/arc_line.hpp"
#include "aimstep/replay/detail/probe_level.hpp"
#include "aimstep/scene/level_scene.hpp"
#include "aimstep/scene/reference_scene.hpp"

namespace aimstep::detail {

/// Numbers within `scale` either way, and flags that are mostly on. Integers keep their defaults.
template <class V>
V scrambled(Random& random, int scale = 1) {
  V value{};
  auto scramble = [&](auto& leaf) {
    using Leaf = std::decay_t<decltype(leaf)>;
    if constexpr (is_real<Leaf>) {
      leaf = (2 * draw<decltype(leaf.raw())>(random) - 1) * scale;
    } else if constexpr (std::is_same_v<Leaf, bool>) {
      leaf = draw(random) < 0.8;
    }
  };
  for_each_leaf(value, scramble);
  return value;
}

/// One use each: a probe starts from a new object, so it depends on no other.
template <class T>
class Probes {
 public:
  using Probe = void (Probes::*)();

  /// What others are built on comes first, so the first to differ is the one to look at.
  static constexpr std::array<std::pair<const char*, Probe>, 23> all() {
    return {{{"elementary functions", &Probes::elementary},
             {"reference scene", &Probes::scene},
             {"camera", &Probes::camera},
             {"aim progress", &Probes::aim_progress},
             {"follow", &Probes::follow},
             {"sway", &Probes::sway},
             {"reticle", &Probes::reticle},
             {"recoil", &Probes::recoil},
             {"spread and hitscan", &Probes::spread},
             {"fire control and charge", &Probes::trigger},
             {"ballistics", &Probes::ballistics},
             {"spray", &Probes::spray},
             {"arc", &Probes::arc},
             {"laser", &Probes::laser},
             {"homing", &Probes::homing},
             {"walk", &Probes::walk},
             {"orbit camera and gait", &Probes::orbit},
             {"stance, dive and prone", &Probes::posture},
             {"upper body", &Probes::upper_body},
             {"interaction", &Probes::interaction},
             {"character", &Probes::character},
             {"level scene", &Probes::level},
             {"climb, slide, stamina and turning in place", &Probes::moves}}};
  }

  static std::uint64_t hash_of(Probe probe) {
    Probes probes;
    (probes.*probe)();
    return probes.hasher_.finish();
  }

 private:
  Probes() {
    world_.add_plane({}, Vec3<T>::up());
    world_.add_box({0, -2, 1}, {3, 0.5, 1}, 0.3);
    world_.add_ramp({2, 1, 0.3}, {1, 1, 0.3});
    target_ = world_.add_sphere({0.2, 12, 1.5}, 1);
    world_.add_sphere({2, 16, 1.5}, 1);
  }

  template <class V>
  V any(int scale = 1) {
    return scrambled<V>(random_, scale);
  }

  template <class... Values>
  void note(const Values&... values) {
    hasher_.add(state_hash(values...));
  }

  /// Notes what `once(tick)` returns and then `state`, on each of `ticks` ticks.
  template <class State, class Once>
  void repeat(const State& state, Once&& once, std::int64_t ticks = 40) {
    for (std::int64_t index = 0; index < ticks; ++index) note(once(Tick{index}), state);
  }

  Ray<T> roughly_ahead() { return {{0, 0, 1.5}, any<Vec3<T>>() + Vec3<T>{0, 30, 0}}; }

  /// Braces fix the order of the draws.
  Sweep<T> any_sweep() {
    Sweep<T> query{any<Vec3<T>>(4), any<Vec3<T>>(4), {}, any<Real<T>>(4) / 8, any<Real<T>>()};
    query.from.z += 4;
    return query;
  }

  void elementary() {
    for (const int scale : {1, 7, 100000}) {
      for (int i = 0; i < 16; ++i) {
        const auto v = any<Vec3<T>>(scale);
        const Real<T> unit = v.z / scale;
        note(std::array{sin(v.x), cos(v.x), tan(v.x), asin(unit), acos(unit), atan2(v.x, v.y),
                        pow(abs(v.y), unit), wrap(v.x), sqrt(abs(v.x)), v.x * v.y + v.z / v.y});
      }
    }
  }

  void scene() {
    for (int i = 0; i < 40; ++i) {
      note(scene_.sweep(any_sweep()));
    }
  }

  void camera() {
    CameraState<T> state;
    const CameraConfig<T> config;
    repeat(state, [&](Tick) { return step(state, config, any<CameraInput<T>>(), dt_, scene_); });
  }

  template <class State, class Config, class Input>
  void plain(int scale) {
    State state;
    repeat(state, [&](Tick) { return step(state, Config{}, any<Input>(scale), dt_); });
  }

  void aim_progress() { plain<AimProgressState<T>, AimProgressConfig<T>, AimProgressInput>(1); }
  void follow() { plain<FollowState<T>, FollowConfig<T>, FollowInput<T>>(20); }
  void sway() { plain<SwayState<T>, SwayConfig<T>, SwayInput<T>>(3); }
  void reticle() { plain<ReticleState<T>, ReticleConfig<T>, ReticleInput<T>>(50); }

  void recoil() {
    RecoilState<T> state;
    repeat(state, [&](Tick tick) {
      if (tick.index % 5 == 0) note(queue_recoil(state, {any<RecoilProfile<T>>(40)}));
      return step(state, {}, tick);
    });
  }

  void spread() {
    SpreadState<T> state;
    repeat(state, [&](Tick) {
      const SpreadOutput<T> pellet = draw_pellet(state, {150, 120}, roughly_ahead().direction);
      return fire_hitscan({}, HitscanInput<T>{{{0, 0, 1.5}, pellet.direction}}, scene_);
    });
  }

  void trigger() {
    FireState<T> fire;
    repeat(fire, [&](Tick tick) { return step(fire, {777.7}, {any<bool>()}, tick); });
    ChargeState<T> charge;
    const ChargeConfig<T> config{0.02, 0.07, 0.2, true, {{{0.7, 2.5}}}};
    repeat(charge, [&](Tick tick) { return step(charge, config, {any<bool>()}, tick); });
  }

  void ballistics() {
    ProjectilePool<T> pool;
    const auto once = [&](Tick tick) {
      note(launch(pool, {60, 0.05, 9e-4}, roughly_ahead()));
      return step(pool, tick, scene_);
    };
    repeat(pool, once, 19);
  }

  /// The batch takes a general step, where the pool's is the square root's special case.
  void spray() {
    SprayEmitterState<T> emitter;
    SprayPool<T> pool;
    const auto once = [&](Tick tick) {
      note(step(emitter, {}, {{{0, 0, 1}, {0, 1, -0.5}}, no_entity, true}, tick, pool));
      return step(pool, SprayConfig<T>{}, tick, scene_);
    };
    repeat(pool, once, 10);

    constexpr std::size_t count = 19;  // whole groups and a remainder, at every lane width
    std::array<std::array<T, count>, 8> c{};
    for (auto& column : c) {
      for (T& cell : column) cell = (2 + any<Real<T>>()).raw();
    }
    const SprayColumns<T> columns{{c[0].data(), c[1].data(), c[2].data()},
                                  {c[3].data(), c[4].data(), c[5].data()},
                                  c[6].data(),
                                  c[7].data()};
    note(step_batch(columns, {0, count}, SprayConfig<T>{}, 0.013));
    for (const auto& column : c) {
      for (const T cell : column) note(Real<T>::exactly(cell));
    }
  }

  void arc() {
    ArcPool<T> pool;
    repeat(pool, [&](Tick tick) {
      if (tick.index % 8 == 0) note(launch_arc(pool, {}, {roughly_ahead()}));
      return step(pool, tick, scene_);
    });
    note(draw_arc_line(random_, ArcLineConfig<T>{}, {{}, {1, 9, 2}}));
  }

  void laser() {
    LaserState<T> state;
    repeat(state, [&](Tick tick) {
      return step(state, {}, {true, roughly_ahead(), {0.2, 0, 1.4}}, tick, scene_);
    });
  }

  void homing() {
    LockState<T> lock;
    repeat(lock, [&](Tick tick) { return step(lock, {}, {roughly_ahead()}, tick, scene_); });
    MissilePool<T> pool;
    note(launch_missile(pool, {}, {{{0, 0, 1.5}, {1, 1, 1}}, no_entity, target_}));
    repeat(pool, [&](Tick tick) { return step(pool, tick, scene_); });
  }

  void walk() {
    WalkState<T> state;
    repeat(state, [&](Tick tick) {
      const StickOutput<T> stick = read_stick({}, StickInput<T>{{0.6, 0.7}, any<Real<T>>()});
      WalkInput<T> input{stick.direction, stick.magnitude, 6};
      input.jump = tick.index == 30;
      return step(state, {}, input, dt_, scene_);
    });
  }

  void orbit() {
    OrbitState<T> state;
    repeat(state, [&](Tick tick) {
      return step(state, {}, {{0, 0, 1.5}, any<Vec2<T>>()}, tick, scene_);
    });
    plain<GaitState<T>, GaitConfig<T>, GaitInput<T>>(3);
    plain<RootMotionState<T>, RootMotionConfig<T>, RootMotionInput<T>>(1);
  }

  void posture() {
    PostureState<T> state;
    ProneState<T> prone;
    const auto once = [&](Tick tick) {
      PostureInput<T> input{tick.index % 60 < 8 ? any<Vec2<T>>() : Vec2<T>{}, any<Real<T>>()};
      input.dive = tick.index == 3;
      const PostureOutput<T> out = step(state, {}, input, tick, scene_);
      note(step(prone, {}, prone_input(out, input.control_yaw, 0.2, {}), dt_));
      return out;
    };
    repeat(state, once, 80);
  }

  void upper_body() {
    const std::array names{"spine", "neck", "head", "ls", "le", "lh", "rs", "re", "rh", "lf", "rf"};
    const std::array parents{-1, 0, 1, 0, 3, 4, 0, 6, 7, 0, 0};
    const std::array<Vec3<T>, 11> places{{{0, 0, 1.1},
                                          {0, 0, 1.5},
                                          {0, 0, 1.6},
                                          {-0.2, 0, 1.4},
                                          {-0.5, 0, 1.4},
                                          {-0.8, 0, 1.4},
                                          {0.2, 0, 1.4},
                                          {0.5, 0, 1.4},
                                          {0.8, 0, 1.4},
                                          {-0.1, 0, 0},
                                          {0.1, 0, 0}}};
    std::array<Transform<T>, 11> pose;
    for (std::size_t i = 0; i < pose.size(); ++i) pose[i].position = places[i];
    Skeleton<T> skeleton;
    note(
        build_skeleton(
            skeleton, names.data(), parents.data(), pose.data(), pose.size(),
            {{"spine"}, "neck", "head", {"", "ls", "le", "lh"}, {"", "rs", "re", "rh"}, "lf", "rf"})
            .has_value());

    UpperBodyState<T> state;
    SlopeFitState<T> slope;
    LyingState<T> lying;
    BodyFitState<T> fit;
    const Transform<T>* rest = skeleton.rest.begin();
    const auto once = [&](Tick tick) {
      UpperBodyInput<T> input{
          {}, any<Vec3<T>>(5), any<Real<T>>(), 1 + any<Real<T>>(), tick.index > 7};
      input.ground = step(slope, {true}, {{2, 1, 0.3}, 0.4, true}, dt_, scene_).ground;
      note(step(lying, {}, {{2, 0.5, 0.2}, 0.42, input.pose_yaw * 3}, dt_, scene_));
      UpperBodyOutput<T> out =
          step(state, {}, input, dt_, skeleton, rest, pose.data(), pose.size());
      input.component.position.y = -1;  // with its back to the box
      note(step(fit, {}, {input}, dt_, skeleton, pose.data(), out, scene_));
      return out;
    };
    repeat(pose, once, 16);
  }

  void interaction() {
    Interactables<T> objects;
    const EntityId id = world_.add_sphere({0, 1.5, 1.5}, 0.2, {}, layer::interactable);
    note(objects.add({id, {{0, 0, 0.1}, {0, 0, 0.2}}}).has_value());
    InteractionState<T> state;
    repeat(objects, [&](Tick tick) {
      return step(state, {}, {99, roughly_ahead(), any<bool>()}, tick, objects, scene_);
    });
  }

  void character() {
    SimulationState<T> state;
    const SimulationConfig<T> config;
    for (int tick = 0; tick < 30; ++tick) {
      CharacterInput<T> input{any<Vec2<T>>() / 20, any<Vec2<T>>(), true, true};
      input.dive = tick == 15;
      step(state, config, input, scene_);
      note(state);
    }
  }

  void level() {
    Level built;
    note(build_level(built, probe_level(random_)).has_value());
    note(built.hash());
    MovingColliders<T, 4> moving;
    note(moving.add(LevelShape<T>::box({0, -1, 2}, {2, 0.03, 1}), {11}));
    note(moving.add(LevelShape<T>::mesh(0, {-2, 2, 4}, {}, {0.3, 0.3, 1}), {12}, built));
    const LevelScene level_scene(built, moving);
    const SceneRef<T> scene(level_scene);
    WalkState<T> walker{{-1, -1, 0.3}};
    repeat(walker, [&](Tick tick) {
      const auto id = static_cast<EntityId>(11 + tick.index % 2);
      const LevelShape<T>& shape = moving.find(id)->shape;
      const Vec3<T> place = shape.position + any<Vec3<T>>() / 8;
      note(moving.move(id, {place, normalize(Quat<T>{any<Vec3<T>>(), 9})}, dt_), moving);
      for (int i = 0; i < 6; ++i) {
        Sweep<T> query = any_sweep();
        if (i == 0) query.from_ago = dt_;
        note(scene.sweep(query));
      }
      scene.overlap({any<Vec3<T>>(3), 1.5}, [&](const Collider<T>& found) { note(found); });
      return step(walker, {}, WalkInput<T>{{0.6, 0.8, 0}, 1, 6}, dt_, scene);
    });
  }

  void moves() {
    world_.add_box({-5, 0.9, 0.6}, {1, 0.2, 0.6});
    ClimbState<T> climb;
    WalkState<T> walker{{-5, 0, 0}};
    repeat(walker, [&](Tick tick) {
      const ClimbOutput<T> out =
          step(climb, {true}, {tick.index == 0, {0.1, 1, 0}, 0, walker.position}, tick, scene_);
      WalkInput<T> input;
      input.scripted = out.move;
      note(step(walker, {}, input, dt_, scene_));
      return out;
    });
    SlideState<T> slide;
    StaminaState<T> stamina;
    TurnInPlaceState<T> feet;
    repeat(feet, [&](Tick tick) {
      note(step(slide, {true}, {tick.index == 0, {3, 4, 0}}, dt_));
      note(step(stamina, {true}, {Effort::sprint, Stance::stand, draw<T>(random_) / 20}, dt_));
      return step(feet, {true}, {draw<T>(random_) / 10}, dt_);
    });
  }

  Random random_{1};
  Hasher hasher_;
  ReferenceScene<T> world_;
  const SceneRef<T> scene_{world_};  ///< so the probes run the very code that a tick does
  EntityId target_ = no_entity;
  Real<T> dt_ = seconds_of<T>(1, 60);
};

}  // namespace aimstep::detail
