// Takes an arm or a leg to its goal, with no jump and through no wall.
#pragma once

#include <array>
#include <optional>

#include "aimstep/body/detail/clearance.hpp"
#include "aimstep/body/two_bone.hpp"

namespace aimstep::detail {

/// Of the two bones and the hand or foot, each from its rotation in the solved pose.
template <class T>
using LimbTurns = std::array<Quat<T>, 3>;

template <class T>
struct Limb {
  Vec3<T> top{};                       ///< the shoulder or the hip
  std::array<Vec3<T>, 2> bones{};      ///< in the solved pose
  RigidPart<T> end{{{}, limb_lift}};   ///< the hand with what it holds, or the foot
  Vec3<T> bend{};                      ///< the way that it bends from straight
  std::optional<LimbTurns<T>> last{};  ///< that would leave it as it was in the last step
  bool held = false;                   ///< away from its goal, before the step and then after it
  Real<T> stride = 0;                  ///< the most that a held bone turns in this step
  Real<T> end_stride = 0;
  Real<T> jump = 0;       ///< an end that moves further than this in the step has jumped
  Real<T> end_jump = pi;  ///< as has one that turns further than this
};

template <class T, class Scene>
class LimbFitter {
 public:
  LimbFitter(Limb<T>& limb, Clearance<T, Scene>& room) : limb_(limb), room_(room) {}

  /// The goal is the solved limb with its end moved by `by`, and turned.
  AIMSTEP_NOINLINE LimbTurns<T> fit(const Vec3<T>& by, const Quat<T>& end_turn) {
    const Vec3<T> fold = limb_.held ? fold_from_walls(by) : Vec3<T>{};
    const LimbTurns<T> goal = reach(by + fold, end_turn);
    last_ = limb_.last.value_or(goal);
    const Vec3<T> middle_step = swept(goal, 0);
    const bool jumped = length(middle_step) > 2 * limb_.jump ||
                        length(middle_step + swept(goal, 1)) > limb_.jump ||
                        differ_by_more(last_[2], goal[2], limb_.end_jump);
    LimbTurns<T> turns = toward(goal, last_, limb_.held || jumped);
    limb_.held = !same_bits(turns, goal) || length(fold) > 0;
    if (limb_.held && limb_.last) unhook(turns);
    return turns;
  }

 private:
  Vec3<T> whole() const { return limb_.bones[0] + limb_.bones[1]; }
  Vec3<T> swept(const LimbTurns<T>& turns, std::size_t bone) const {
    return turns[bone] * limb_.bones[bone] - last_[bone] * limb_.bones[bone];
  }

  /// The furthest that the turns move a point of the limb, with the end taken as 0.3 m long.
  Real<T> wrench(const LimbTurns<T>& turns) const {
    return maximum(maximum(length(swept(turns, 0)), length(swept(turns, 0) + swept(turns, 1))),
                   0.3 * angle_between(last_[2], turns[2]));
  }

  /// What brings the end back into sight of the top.
  Vec3<T> fold_from_walls(const Vec3<T>& by) {
    Vec3<T> fold;
    for (int walls = 0; walls < 2; ++walls) {
      const auto met =
          room_.between(limb_.top, limb_.top + whole() + by + fold + Vec3<T>{0, 0, limb_lift});
      if (!met) break;
      fold += met->normal * met->depth;
    }
    return fold;
  }

  LimbTurns<T> reach(const Vec3<T>& by, const Quat<T>& end_turn) const {
    if (length(by) <= 1e-5) return {{{}, {}, end_turn}};
    const Vec3<T> way = normalize_or(whole(), -Vec3<T>::up());
    const Vec3<T> pole = rotation_between(way, normalize_or(whole() + by, way)) *
                         project_on_plane(limb_.bones[0] + limb_.bend * 0.02, way);
    const TwoBoneSolution<T> ik =
        solve_two_bone<T>({{}, limb_.bones[0], whole()}, whole() + by, pole, limb_.bend);
    return {ik.upper_turn, ik.lower_turn, end_turn};
  }

  /// One part after another, from the top. Below one that falls short, the rest are held too.
  LimbTurns<T> toward(const LimbTurns<T>& goal, const LimbTurns<T>& from, bool held) {
    LimbTurns<T> turns;
    Vec3<T> pivot = limb_.top;
    for (std::size_t i = 0; i < 2; ++i) {
      const RigidPart<T> bone{{{}, i == 0 ? 0 : limb_lift}, {limb_.bones[i], limb_lift}};
      turns[i] = room_.swing(bone, pivot, from[i], goal[i], held, limb_.stride);
      held |= !same_bits(turns[i], goal[i]);
      pivot += turns[i] * limb_.bones[i];
    }
    turns[2] = room_.swing(limb_.end, pivot, from[2], goal[2], held, limb_.end_stride);
    return turns;
  }

  /// A bone that is dragged round a corner has to whip out of the way. A small give in the bones
  /// above it may spare it that.
  void unhook(LimbTurns<T>& turns) {
    const Real<T> usual = 1.5 * limb_.stride * (length(limb_.bones[0]) + length(limb_.bones[1]));
    for (int way = 0; way < 12 && wrench(turns) > usual; ++way) {
      const int sign = way % 2 == 0 ? 1 : -1;
      const int axis = way / 2 % 3;
      const Vec3<T> give =
          Vec3<T>{axis == 0 ? sign : 0, axis == 1 ? sign : 0, axis == 2 ? sign : 0} *
          (way < 6 ? 0.045 : 0.1);
      LimbTurns<T> given = last_;
      for (std::size_t i = 0; i < 2; ++i) {
        const Vec3<T> bone = last_[i] * limb_.bones[i];
        given[i] =
            rotation_between(normalize_or(bone, give), normalize_or(bone + give, give)) * last_[i];
      }
      const LimbTurns<T> tried = toward(given, given, true);
      if (wrench(tried) < 0.8 * wrench(turns)) turns = tried;
    }
  }

  Limb<T>& limb_;
  Clearance<T, Scene>& room_;
  LimbTurns<T> last_;
};

}  // namespace aimstep::detail
