#include "range/game/puppet.hpp"

#include "aimstep/character/stages.hpp"

namespace aimstep::range {

const Skeleton<float>& soldier_skeleton() {
  static const Skeleton<float> skeleton = humanoid_skeleton();
  return skeleton;
}

void Puppet::belong_to(std::uint64_t new_life) {
  if (life != new_life) *this = {new_life, {}, {}, {}, {}};
}

void Puppet::take_gun(const CharacterOutput<float>& out) {
  gun = out.upper_body.gun;
  muzzle = out.upper_body.muzzle.position;
}

void Puppet::follow(CharacterOutput<float> out, std::uint8_t weapon, bool engaged,
                    const CharacterConfig<float>& config, const Scene& scene, Tick tick) {
  CharacterInput<float> input;
  input.weapon = weapon;
  stand_in.yaw = out.yaw;
  stand_in.pitch = out.pitch;
  CharacterTurn<float> turn(stand_in, config, input, tick, out);
  turn.engaged = engaged;
  auto posing = animator.posing(soldier_skeleton());
  CharacterStages::pose(turn, scene, posing);
  take_gun(out);
}

void Puppet::follow(const SeenBody<float>& seen, const CharacterConfig<float>& config,
                    const Scene& scene, Tick tick) {
  CharacterOutput<float> out;
  out.yaw = seen.yaw;
  out.pitch = seen.posture.pitch;
  out.walk.position = seen.position;
  out.walk.velocity = seen.velocity;
  out.walk.grounded = seen.actions.grounded;
  out.posture.facing.yaw = seen.posture.facing;
  out.posture.aiming = seen.actions.aiming;
  StanceOutput<float>& stance = out.posture.stance;
  stance.stance = stance.previous = stance.goal = seen.actions.stance;
  stance.lowered = seen.posture.lowered;
  stance.radius = seen.radius;
  stance.half_height = seen.height / 2;
  out.target.origin = out.shoulder = seen.position + joints_of(seen).neck;
  out.target.swayed = yaw_pitch_rotation(out.yaw, out.pitch) * Point{0, 30, 0};
  out.camera.position = out.camera.pivot = out.camera.anchor = out.shoulder;
  follow(out, seen.actions.weapon, seen.actions.aiming, config, scene, tick);
}

}  // namespace aimstep::range
