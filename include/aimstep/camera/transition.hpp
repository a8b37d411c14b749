// Transitions between camera selections: the behaviour is R, the data structure O.
//
// The pose is a base with each queued record blended over it, oldest first. Records enter and
// leave only at a weight that changes nothing, so no sequence of requests makes the pose jump.
#pragma once

#include <cstddef>
#include <cstdint>

#include "aimstep/camera/choice.hpp"
#include "aimstep/camera/profile.hpp"
#include "aimstep/core/curves.hpp"
#include "aimstep/core/deprecated.hpp"

namespace aimstep {

enum class CurveShape : std::uint8_t { step, linear, bezier, quintic };

constexpr auto enum_names(CurveShape /*tag*/) {
  return std::array{"step", "linear", "bezier", "quintic"};
}

template <class T = float>
struct TransitionTiming {
  Real<T> delay = 0;
  Real<T> duration = 0.2;
  CurveShape shape = CurveShape::quintic;  ///< `step` cuts when the duration ends
  Vec2<T> first_control{0.25, 0};          ///< of a Bezier
  Vec2<T> second_control{0.75, 1};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = TransitionTiming;
    f("delay", &S::delay, {"s", Evidence::ours, between(0, 10)});
    f("duration", &S::duration, {"s", Evidence::ours, between(0, 10)});
    f("shape", &S::shape);
    f("first_control", &S::first_control, {"", Evidence::ours, between(0, 1)});
    f("second_control", &S::second_control, {"", Evidence::ours, between(0, 1)});
  }
};

namespace detail {

template <class T>
Real<T> transition_weight(const TransitionTiming<T>& timing, RealArg<T> progress) {
  switch (timing.shape) {
    case CurveShape::step:
      return progress >= 1 ? 1 : 0;
    case CurveShape::bezier:
      return cubic_bezier(timing.first_control, timing.second_control, progress);
    case CurveShape::quintic:
      return quintic(progress);
    case CurveShape::linear:
      break;
  }
  return progress;
}

}  // namespace detail

/// Each of the four keys may be `unspecified_camera`, which matches anything.
template <class T = float>
struct TransitionRule {
  CameraSelection from{unspecified_camera, unspecified_camera};
  CameraSelection to{unspecified_camera, unspecified_camera};
  TransitionTiming<T> timing{};

  template <class F>
  static constexpr void fields(F&& f) {
    f("from", &TransitionRule::from);
    f("to", &TransitionRule::to);
    f("timing", &TransitionRule::timing);
  }
};

template <class T = float>
struct TransitionConfig {
  BoundedArray<TransitionRule<T>, 16> rules{};
  TransitionTiming<T> otherwise{};

  template <class F>
  static constexpr void fields(F&& f) {
    f("rules", &TransitionConfig::rules);
    f("otherwise", &TransitionConfig::otherwise);
  }
};

/// The matching rule with the fewest wildcards; of equals, the first.
template <class T>
const TransitionTiming<T>& transition_timing(const TransitionConfig<T>& config,
                                             CameraSelection from, CameraSelection to) {
  const auto score = [](std::int16_t key, std::int16_t value) {
    constexpr int mismatch = -8;  // outweighs the other three keys
    if (key == unspecified_camera) return 0;
    return key == value ? 1 : mismatch;
  };
  const TransitionTiming<T>* best = &config.otherwise;
  int best_score = -1;
  for (const TransitionRule<T>& rule : config.rules) {
    const int total = score(rule.from.type, from.type) + score(rule.from.profile, from.profile) +
                      score(rule.to.type, to.type) + score(rule.to.profile, to.profile);
    if (total > best_score) {
      best = &rule.timing;
      best_score = total;
    }
  }
  return *best;
}

template <class T = float>
struct TransitionRecord {
  CameraSelection origin{};
  CameraSelection target{};
  TransitionTiming<T> timing{};  ///< its delay counts down
  Real<T> progress = 0;
  bool reversed = false;

  template <class F>
  static constexpr void fields(F&& f) {
    using S = TransitionRecord;
    f("origin", &S::origin);
    f("target", &S::target);
    f("timing", &S::timing);
    f("progress", &S::progress);
    f("reversed", &S::reversed);
  }
};

template <class T = float>
struct TransitionState {
  CameraSelection current{};  ///< where the queue is heading
  CameraSelection base{};     ///< not set while `frozen` stands in for it
  CameraPose<T> frozen{};
  BoundedArray<TransitionRecord<T>, 4> records{};

  template <class F>
  static constexpr void fields(F&& f) {
    using S = TransitionState;
    f("current", &S::current);
    f("base", &S::base);
    f("frozen", &S::frozen);
    f("records", &S::records);
  }
};

namespace detail {

/// The base with the oldest `count` records over it.
template <class T, class PoseOf>
CameraPose<T> blend_records(const TransitionState<T>& state, std::size_t count, PoseOf& pose_of) {
  CameraPose<T> pose = state.base.is_set() ? pose_of(state.base) : state.frozen;
  for (std::size_t i = 0; i < count; ++i) {
    const TransitionRecord<T>& record = state.records[i];
    pose = lerp(pose, pose_of(record.target),
                detail::transition_weight(record.timing, record.progress));
  }
  return pose;
}

/// Turns a record round if that leads to `wanted`.
template <class T>
bool turn_record_round(TransitionState<T>& state, CameraSelection wanted) {
  // Under the advancing records must lie a live pose: a frozen one cannot be returned to.
  int live_poses = state.base.is_set() ? 1 : 0;
  for (const TransitionRecord<T>& record : state.records) live_poses += record.reversed ? 0 : 1;

  for (std::size_t i = state.records.size(); i-- > 0;) {
    TransitionRecord<T>& record = state.records[i];
    if (!record.reversed) {
      record.reversed = record.origin == wanted && live_poses > 1;
      return record.reversed;
    }
    if (record.target == wanted) {
      record.reversed = false;
      record.origin = state.current;
      return true;
    }
  }
  return false;
}

template <class T>
void advance_record(TransitionRecord<T>& record, Real<T> dt) {
  const Real<T> waited = record.reversed ? Real<T>(0) : minimum(record.timing.delay, dt);
  record.timing.delay -= waited;
  if (record.timing.delay > 0 && !record.reversed) return;
  const Real<T> duration = record.timing.duration;
  const Real<T> change = duration > 0 ? (dt - waited) / duration : Real<T>(1);
  record.progress += record.reversed ? -change : change;
}

template <class T>
void advance_records(TransitionState<T>& state, Real<T> dt) {
  const Real<T> slack = 1e-5;  // or rounding in the summed steps would add one more
  for (std::size_t i = state.records.size(); i-- > 0;) {
    TransitionRecord<T>& record = state.records[i];
    advance_record(record, dt);
    if (record.reversed && record.progress < slack) {
      state.records.erase(i);
    } else if (!record.reversed && record.progress > 1 - slack) {
      state.base = record.target;
      state.frozen = {};
      for (std::size_t hidden = 0; hidden <= i; ++hidden) state.records.erase(0);
      return;
    }
  }
}

}  // namespace detail

/// Heads for `wanted`, advances by `dt` and returns the blended pose. `pose_of(selection)` gives
/// a profile's pose now. The first selection is taken at once.
template <class T, class PoseOf>
CameraPose<T> advance_transitions(TransitionState<T>& state, const TransitionConfig<T>& config,
                                  CameraSelection wanted, RealArg<T> dt, PoseOf&& pose_of) {
  if (!state.current.is_set()) {
    state.base = wanted;
  } else if (wanted != state.current && !detail::turn_record_round(state, wanted)) {
    if (state.records.full()) {
      state.frozen = detail::blend_records(state, 1, pose_of);
      state.base = {};
      state.records.erase(0);
    }
    (void)state.records.push_back(
        {state.current, wanted, transition_timing(config, state.current, wanted)});
  }
  state.current = wanted;
  detail::advance_records(state, dt);
  return detail::blend_records(state, state.records.size(), pose_of);
}

template <class T>
AIMSTEP_DEPRECATED Real<T> transition_weight(const TransitionTiming<T>& timing,
                                             RealArg<T> progress) {
  return detail::transition_weight(timing, progress);
}

}  // namespace aimstep
