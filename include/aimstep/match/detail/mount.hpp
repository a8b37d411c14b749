// A turret in a match is a character that stays where it is, and whose input the turret makes. So
// it has every firing path, ammunition, health and a team, as a player does.
#pragma once

#include <cstddef>

#include "aimstep/match/detail/wounds.hpp"

namespace aimstep::detail {

/// A weapon that needs a press for each shot gets one, and a charge is let go when it is full.
template <class T>
bool lets_go_of_trigger(const FiringState<T>& firing, const WeaponConfig<T>& weapon, Tick tick) {
  if (firing.awaiting_release) return true;
  if (!weapon.charged)
    return firing.fire.press.spent || (firing.fire.press.held && !firing.fire.press.clock_running &&
                                       weapon.fire.modes[0] != FireMode::automatic);
  return firing.charge.phase == ChargePhase::cancelled ||
         firing.charge.ticks > ticks_of(weapon.charge.ordinary, tick.rate);
}

/// Of the game's input it keeps the weapon, reloading and the effects. `holster` switches it off.
template <class T, class Size>
void steer_turret(const MatchTurn<T, Size>& turn, std::size_t slot, CharacterInput<T>& input) {
  MatchPlayer<T>& player = turn.state.players[slot];
  const MatchKit<T>& kit = turn.config.kits[player.body.kind];
  const WeaponConfig<T>& weapon = kit.character.weapons[input.weapon];
  TurretInput<T> asked;
  asked.position =
      player.body.position + yaw_rotation(player.character.yaw) * kit.character.body.stand.shoulder;
  asked.base_yaw = player.spawn.yaw;
  asked.owner = player_id(slot);
  asked.layers = weapon.layers;
  asked.active = !input.holster;
  asked.leads = weapon.path == FiringPath::projectile;
  asked.ballistics = weapon.ballistics;
  const TurretOutput<T>& aimed = turn.out.players[slot].turret =
      step(player.turret, kit.turret, asked, turn.tick, turn.scene);
  turn.out.faults |= aimed.faults;

  input.move = {};
  input.jump = input.dive = false;
  input.stance = StanceRequest::none;
  input.aim_at = {};
  input.view = {true, asked.position, aimed.yaw, aimed.pitch};
  input.aim = true;
  input.fire = aimed.fire && !lets_go_of_trigger(player.character.firing, weapon, turn.tick);
}

}  // namespace aimstep::detail
