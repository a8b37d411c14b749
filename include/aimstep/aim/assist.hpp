// Aim assist for a gamepad (O): near a foe in sight the stick slows, and the view is pulled along.
#pragma once

#include <optional>

#include "aimstep/core/angles.hpp"
#include "aimstep/core/curves.hpp"
#include "aimstep/core/validate.hpp"
#include "aimstep/scene/detail/candidates.hpp"
#include "aimstep/scene/detail/track.hpp"

namespace aimstep {

/// Assist acts in a zone about the centre of each collider, fully there and not at all at its edge.
template <class T = float>
struct AimAssistConfig {
  Real<T> range = 60;
  Real<T> radius = 1;          ///< of the zone, but as an angle it is within the next two
  Real<T> narrowest_deg = 2;   ///< a half angle
  Real<T> widest_deg = 10;     ///< likewise
  Real<T> slowdown = 0.5;      ///< the share of the look that is taken away
  Real<T> follow = 0.6;        ///< pull: the share of the target's motion across the view
  Real<T> centering_rate = 2;  ///< pull: toward the centre
  Real<T> max_pull_deg = 30;   ///< of both together

  Validation broken_rule() const {
    if (widest_deg >= narrowest_deg) return {};
    return ConfigError{"widest_deg", "must not be below narrowest_deg"};
  }

  template <class F>
  static constexpr void fields(F&& f) {
    using S = AimAssistConfig;
    f("range", &S::range, {"m", Evidence::ours, between(0, 1000)});
    f("radius", &S::radius, {"m", Evidence::ours, between(0, 100)});
    f("narrowest_deg", &S::narrowest_deg, {"deg", Evidence::ours, between(0, 45)});
    f("widest_deg", &S::widest_deg, {"deg", Evidence::ours, between(0, 45)});
    f("slowdown", &S::slowdown, {"", Evidence::ours, between(0, 0.95)});
    f("follow", &S::follow, {"", Evidence::ours, between(0, 1)});
    f("centering_rate", &S::centering_rate, {"1/s", Evidence::ours, between(0, 100)});
    f("max_pull_deg", &S::max_pull_deg, {"deg/s", Evidence::ours, between(0, 1000)});
  }
};

template <class T = float>
struct AimAssistState {
  EntityId target = no_entity;  ///< a root
  detail::TargetTrack<T> track{};

  template <class F>
  static constexpr void fields(F&& f) {
    f("target", &AimAssistState::target);
    f("track", &AimAssistState::track);
  }
};

template <class T = float>
struct AimAssistInput {
  Ray<T> view{};        ///< as the player last saw it
  Vec2<T> look{};       ///< from the stick, in this step: right, up
  bool moving = false;  ///< the other stick is pushed; with both at rest there is no pull
  Vec3<T> velocity{};   ///< the shooter's
  Real<T> behind = 0;   ///< how much of the view ray lies behind the shooter; nothing there counts
  EntityId owner = no_entity;
  ShotLayers layers{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = AimAssistInput;
    f("view", &S::view);
    f("look", &S::look, {"rad"});
    f("moving", &S::moving);
    f("velocity", &S::velocity, {"m/s"});
    f("behind", &S::behind, {"m"});
    f("owner", &S::owner);
    f("layers", &S::layers);
  }
};

template <class T = float>
struct AimAssistOutput {
  EntityId target = no_entity;  ///< a root
  /// To use in place of the input's. In a character it is the `look` that would have done the same
  /// with no assist.
  Vec2<T> look{};
  Real<T> weight = 0;  ///< 1 at the centre of the zone
  Vec2<T> pull{};
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = AimAssistOutput;
    f("target", &S::target);
    f("look", &S::look, {"rad"});
    f("weight", &S::weight, {""});
    f("pull", &S::pull, {"rad"});
    f("faults", &S::faults);
  }
};

namespace detail {

template <class T>
class AssistZone {
 public:
  AssistZone(const AimAssistConfig<T>& config, const AimAssistInput<T>& input)
      : config_(config), input_(input) {}

  /// How far the view is from a point, as a share of its zone; nothing if it is outside.
  std::optional<Real<T>> share(const Vec3<T>& point) const {
    const Vec3<T> offset = point - input_.view.origin;
    const Real<T> along = dot(offset, forward_);
    if (along <= maximum(input_.behind, negligible_length)) return std::nullopt;
    const Real<T> across = length(cross(offset, forward_));
    const Real<T> radius = clamp(config_.radius, along * narrowest_, along * widest_);
    if (across >= radius || length(offset) > config_.range) return std::nullopt;
    return across / radius;
  }

 private:
  const AimAssistConfig<T>& config_;
  const AimAssistInput<T>& input_;
  Vec3<T> forward_ = normalize_or(input_.view.direction, {});
  Real<T> narrowest_ = tan(radians(config_.narrowest_deg));
  Real<T> widest_ = tan(radians(config_.widest_deg));
};

/// The collider nearest the view ray. The present target is favoured, so two do not take turns.
template <class T, class Scene>
std::optional<TargetCandidate<T>> find_assist_target(const AssistZone<T>& zone, Real<T> range,
                                                     const AimAssistInput<T>& input,
                                                     EntityId present, Scene& scene,
                                                     Faults& faults) {
  const auto rank_of = [&](const Collider<T>& collider) {
    std::optional<Real<T>> rank = zone.share(collider.center);
    if (rank && collider.root == present) *rank -= 0.2;
    return rank;
  };
  // The view ray looks past a wall that is behind the shooter. Assist does not.
  const auto is_uncovered = [&](const Collider<T>& collider) {
    const Sweep<T> sight{input.view.origin, collider.center, {input.layers.cover, input.owner}};
    const SceneHit<T> cover = checked_sweep(scene, sight, faults);
    return !cover.hit || cover.root == collider.root;
  };
  const Overlap<T> region{input.view.origin, range, {input.layers.sought(), input.owner}};
  const SeenThrough<T> through{input.layers, input.owner, present, input.behind};
  return first_visible_candidate(scene, region, through, faults, rank_of, is_uncovered);
}

/// At full weight. No part of it is against the stick, so a player can always leave a target.
template <class T>
Vec2<T> assist_pull(const AimAssistConfig<T>& config, const AimAssistInput<T>& input,
                    const Vec3<T>& offset, const Vec3<T>& travel, Real<T> dt) {
  const auto turn_between = [](const Vec3<T>& from, const Vec3<T>& to) {
    return Vec2<T>{wrap(yaw_of(to) - yaw_of(from)), pitch_of(to) - pitch_of(from)};
  };
  const Vec3<T> before = offset - travel;
  Vec2<T> pull =
      turn_between(before, offset) * config.follow +
      turn_between(input.view.direction, offset) * minimum(config.centering_rate * dt, 1);
  const Real<T> push = length(input.look);
  if (push > negligible_length) {
    const Vec2<T> stick = input.look / push;
    pull = pull - stick * minimum(dot(pull, stick), 0);
  } else if (!input.moving) {
    return {};
  }
  return clamp_length(pull, radians(config.max_pull_deg) * dt);
}

}  // namespace detail

/// With no target, the look comes back as it was.
template <class T, class Scene>
AimAssistOutput<T> step(AimAssistState<T>& state, const AimAssistConfig<T>& config,
                        AimAssistInput<T> input, RealArg<T> dt, Scene& scene) {
  if (!admit(input, dt)) return rejected<AimAssistOutput<T>>();
  AimAssistOutput<T> out;
  out.look = input.look;
  if (dt <= 0) return out;

  const detail::AssistZone<T> zone(config, input);
  const auto found =
      detail::find_assist_target(zone, config.range, input, state.target, scene, out.faults);
  if (!found) {
    state = {};
    return out;
  }
  const Collider<T>& part = found->collider;
  const Location<T> whole = checked_locate<T>(scene, part.root, out.faults);
  state = {part.root, detail::sighted(state.track, part, whole, dt)};
  const Vec3<T> travel =
      state.track.has_velocity ? (state.track.velocity - input.velocity) * dt : Vec3<T>{};

  out.target = part.root;
  out.weight = 1 - smoothstep(zone.share(part.center).value_or(1));
  out.pull =
      detail::assist_pull(config, input, part.center - input.view.origin, travel, dt) * out.weight;
  out.look = input.look * (1 - config.slowdown * out.weight) + out.pull;
  settle(out);
  return out;
}

}  // namespace aimstep
