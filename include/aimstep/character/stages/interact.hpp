// Using things in the world.
#pragma once

#include "aimstep/character/turn.hpp"

namespace aimstep::detail {

template <class T, class Scene, class Objects>
void interact_stage(CharacterTurn<T>& turn, Scene& scene, Objects& interactables) {
  if (interactables.items.empty()) {
    turn.state.interaction.confirm_held = turn.input.interact;
    return;
  }
  CharacterOutput<T>& out = turn.out;
  const Quat<T> facing = turn.config.interaction_facing == Formulation::as_published
                             ? yaw_rotation(out.posture.facing.yaw)
                             : out.camera.rotation;
  InteractionInput<T> asked;
  asked.player = turn.state.id;
  asked.hand = {out.shoulder, facing * Vec3<T>::forward()};
  asked.confirm = turn.input.interact;
  asked.grounded = out.walk.grounded;
  asked.conditions = turn.input.modifiers.conditions;
  asked.cancel = turn.input.modifiers.interrupted;
  turn.run(out.interaction, turn.state.interaction, turn.config.interaction, asked, turn.tick,
           interactables, scene);

  for (const InteractionEvent& event : out.interaction.events) {
    auto sink = turn.events;
    sink.owner = event.player;
    sink.add(EventKind::interaction, out.walk.position, event.change, event.step_index,
             event.object);
    if (event.reason == InteractionReason::none) continue;
    sink.add(EventKind::interaction_reason, out.walk.position, event.reason, event.step_index,
             event.object);
  }
}

}  // namespace aimstep::detail
