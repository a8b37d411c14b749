// Hitscan (P): a shot that arrives at once, as one ray.
#pragma once

#include "aimstep/scene/detail/sight.hpp"

namespace aimstep {

template <class T = float>
struct HitscanConfig {
  Real<T> range = 1000;

  template <class F>
  static constexpr void fields(F&& f) {
    f("range", &HitscanConfig::range, {"m", Evidence::ours, between(0, 10000)});
  }
};

template <class T = float>
struct HitscanInput {
  Ray<T> ray{};                ///< from the muzzle, after spread
  EntityId owner = no_entity;  ///< never hit
  ShotLayers layers{};

  template <class F>
  static constexpr void fields(F&& f) {
    f("ray", &HitscanInput::ray);
    f("owner", &HitscanInput::owner);
    f("layers", &HitscanInput::layers, AddedIn(2));
  }
};

template <class T = float>
struct HitscanOutput {
  Refusal refusal = Refusal::none;
  bool hit = false;
  Impact<T> impact{};
  Vec3<T> end{};  ///< of a tracer: the impact, or the end of the range
  Real<T> distance = 0;
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = HitscanOutput;
    f("refusal", &S::refusal);
    f("hit", &S::hit);
    f("impact", &S::impact);
    f("end", &S::end, world_position);
    f("distance", &S::distance, {"m"});
    f("faults", &S::faults);
  }
};

template <class T, class Scene>
HitscanOutput<T> fire_hitscan(const HitscanConfig<T>& config, HitscanInput<T> input, Scene& scene) {
  HitscanOutput<T> out;
  out.faults.bad_input = !admit(input);
  const Real<T> size = out.faults ? Real<T>(0) : length(input.ray.direction);
  if (size <= negligible_length) {
    out.refusal = Refusal::no_direction;
    return out;
  }
  out.end = input.ray.at(config.range / size);
  const SceneHit<T> hit = checked_sweep(
      scene, Sweep<T>{input.ray.origin, out.end, {input.layers.shootable(), input.owner}},
      out.faults);
  out.hit = hit.hit;
  out.distance = config.range * hit.fraction;
  if (hit.hit) {
    out.end = hit.point;
    out.impact = detail::impact_of(input.owner, hit, input.ray.direction);
  }
  settle(out);
  return out;
}

}  // namespace aimstep
