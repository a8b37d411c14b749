// The head looks at the target, and the neck takes a share of the turn (P).
#pragma once

#include "aimstep/core/angles.hpp"
#include "aimstep/core/faults.hpp"
#include "aimstep/core/transform.hpp"
#include "aimstep/core/values.hpp"

namespace aimstep {

template <class T = float>
struct HeadConfig {
  bool enabled = true;
  Formulation formulation = Formulation::corrected;
  Real<T> neck_share = 0.35;
  Real<T> limit_deg = 70;       ///< from the source pose's gaze; `corrected` only
  Real<T> turn_rate_deg = 480;  ///< likewise

  template <class F>
  static constexpr void fields(F&& f) {
    using S = HeadConfig;
    f("enabled", &S::enabled, {"", Evidence::prototype});
    f("formulation", &S::formulation);
    f("neck_share", &S::neck_share, {"", Evidence::prototype, between(0, 1)});
    f("limit_deg", &S::limit_deg, {"deg", Evidence::ours, between(0, 180)});
    f("turn_rate_deg", &S::turn_rate_deg, {"deg/s", Evidence::ours, between(1, 10000)});
  }
};

template <class T = float>
struct HeadState {
  bool started = false;
  Vec2<T> look{};  ///< yaw and pitch in the source face's frame; never wrapped

  template <class F>
  static constexpr void fields(F&& f) {
    f("started", &HeadState::started);
    f("look", &HeadState::look, {"rad"});
  }
};

/// The points may be in any one space whose Z is up.
template <class T = float>
struct HeadInput {
  Vec3<T> neck{};
  Transform<T> face{};  ///< at the head joint: +Y is the gaze and +Z the crown
  Vec3<T> target{};
  bool look = true;  ///< false returns the head to the source pose

  template <class F>
  static constexpr void fields(F&& f) {
    f("neck", &HeadInput::neck, {"m"});
    f("face", &HeadInput::face, {"m"});
    f("target", &HeadInput::target, {"m"});
    f("look", &HeadInput::look);
  }
};

template <class T = float>
struct HeadOutput {
  Quat<T> neck_turn{};   ///< of the neck and its branch, about the neck
  Quat<T> head_turn{};   ///< of the head, after that
  bool limited = false;  ///< the limit or the rate kept the gaze off the target
  Faults faults{};

  template <class F>
  static constexpr void fields(F&& f) {
    f("neck_turn", &HeadOutput::neck_turn, {""});
    f("head_turn", &HeadOutput::head_turn, {""});
    f("limited", &HeadOutput::limited);
    f("faults", &HeadOutput::faults);
  }
};

/// `as_published` levels the head by world up, which erases the roll of a pose lying on its side,
/// and aims from where the head was before the neck moved it. `corrected` does neither; when the
/// target crosses behind, its head swings through the front.
template <class T>
HeadOutput<T> step(HeadState<T>& state, const HeadConfig<T>& config, HeadInput<T> input,
                   RealArg<T> dt) {
  if (!admit(input, dt)) return rejected<HeadOutput<T>>();
  HeadOutput<T> out;
  const Quat<T>& face = input.face.rotation;
  const Vec3<T>& head = input.face.position;
  Vec2<T> look;
  const auto turn_seen_from = [&](const Vec3<T>& eye) {
    const Vec3<T> seen = inverse(face) * (input.target - eye);
    const Vec2<T> wanted = input.look ? Vec2<T>{yaw_of(seen), pitch_of(seen)} : Vec2<T>{};
    look = clamp_length(wanted, radians(config.limit_deg));
    const Real<T> stride = radians(config.turn_rate_deg) * dt;
    if (state.started && length(look - state.look) > stride) {
      look = state.look + clamp_length(look - state.look, stride);
    }
    out.limited = input.look && length(wanted - look) > 1e-6;
    return face * yaw_pitch_rotation(look.x, look.y) * inverse(face);
  };

  const bool corrected = config.formulation == Formulation::corrected;
  if (config.enabled && (corrected || input.look)) {
    Quat<T> turn =
        corrected ? turn_seen_from(head) : look_rotation(input.target - head) * inverse(face);
    out.neck_turn = slerp(Quat<T>(), turn, config.neck_share);
    if (corrected) turn = turn_seen_from(input.neck + out.neck_turn * (head - input.neck));
    out.head_turn = normalize(turn * inverse(out.neck_turn));
  }
  if (dt > 0) state = {true, look};
  admit(state);
  settle(out);
  return out;
}

}  // namespace aimstep
