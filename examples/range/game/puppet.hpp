// A soldier's skeleton. In a local match the step solves it, and the hitboxes follow it. Over the
// network hitboxes have no pose, and it is solved here, only to be drawn.
#pragma once

#include <cstdint>

#include "aimstep/net/seen.hpp"
#include "aimstep/presets/humanoid_animator.hpp"
#include "range/game/site.hpp"

namespace aimstep::range {

const Skeleton<float>& soldier_skeleton();

struct Puppet {
  std::uint64_t life = 0;
  HumanoidAnimator<float> animator;
  Place gun;
  Point muzzle;
  CharacterState<float> stand_in;  ///< only the pose stage steps it

  /// A new life starts from rest.
  void belong_to(std::uint64_t new_life);

  /// Keeps the gun of a solved pose.
  void take_gun(const CharacterOutput<float>& out);

  /// From a tick that was stepped with no pose.
  void follow(CharacterOutput<float> out, std::uint8_t weapon, bool engaged,
              const CharacterConfig<float>& config, const Scene& scene, Tick tick);

  /// From all that a client knows of another player.
  void follow(const SeenBody<float>& seen, const CharacterConfig<float>& config, const Scene& scene,
              Tick tick);
};

}  // namespace aimstep::range
