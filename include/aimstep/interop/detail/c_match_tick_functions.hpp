// The C functions that give a match its inputs and orders, step it, and read what it did.
#pragma once

#ifdef AIMSTEP_IMPLEMENTATION

#include "aimstep/interop/detail/c_fields.hpp"
#include "aimstep/interop/detail/c_input.hpp"
#include "aimstep/interop/detail/c_level.hpp"
#include "aimstep/interop/detail/c_match_values.hpp"

// NOLINTBEGIN(misc-definitions-in-headers): only one source file sees them
namespace aimstep::detail::c_api {

inline MatchPlacement<> placement_of(const aimstep_placement& c) {
  return {c.id, from_c(c.position), rotation_of(c.rotation), from_c(c.velocity), from_c(c.spin)};
}

/// Why a step would be refused. Each player who has no input is given an idle one.
inline Outcome prepare_tick(HostMatch& match) {
  const HostMatch::State& state = match.state;
  const HostMatch::Config& config = match.config;
  for (std::size_t slot = 0; slot < state.targets.size(); ++slot) {
    const MatchBody<>& body = state.targets[slot].body;
    if (!body.present || body.kind < config.target_kinds.size()) continue;
    return lacks_kind("targets", slot, body.kind, config.target_kinds.size());
  }
  for (std::size_t slot = 0; slot < state.players.size(); ++slot) {
    const MatchPlayer<>& player = state.players[slot];
    const std::size_t kit = player.body.kind;
    if (!player.joined) continue;
    if (kit >= config.kits.size()) return lacks_kind("players", slot, kit, config.kits.size());
    if (!match.has_input[slot])
      match.input.players[slot] = idle_input(player.character, config.kits[kit].character);
  }
  return match.recording.examine_room();
}

inline void step_unserved(HostMatch& match) {
  auto scene = match.scene();
  const auto source = [&](std::size_t slot, const CharacterOutput<>& so_far, Tick now) {
    return match.pose.source(so_far, now, player_id(slot));
  };
  match.recording.recorder().step(match.state, match.config, match.input, scene, match.output,
                                  Posing{&match.pose.skeleton, source, match.solved.data()});
  match.output.faults |= scene.faults;
}

inline Outcome run_tick(HostMatch& match) {
  const std::int64_t tick = match.state.tick;
  (match.serve != nullptr ? match.serve : step_unserved)(match);
  if (match.state.tick == tick) {
    return {AIMSTEP_BAD_VALUE,
            "the state's tick is out of range, or it has a body in a slot that is free"};
  }
  match.forget_input();
  return {};
}

extern "C" {

AIMSTEP_API aimstep_status aimstep_match_set_input(aimstep_match* match, uint32_t id,
                                                   const aimstep_input* input) {
  const auto keep = [&](std::size_t slot, const CharacterConfig<>& kit) {
    const aimstep_input c = read_struct(input);
    Outcome outcome = examine_input(c, kit, {});
    if (outcome.failed()) return outcome;
    match->input.players[slot] = from_c(c);
    match->has_input[slot] = true;
    return outcome;
  };
  return call_character(match, id, {given("input", input)}, keep);
}

AIMSTEP_API aimstep_status aimstep_match_place(aimstep_match* match,
                                               const aimstep_placement* placement) {
  return call(match, {given("placement", placement)}, [&]() -> Outcome {
    const aimstep_placement c = read_struct(placement);
    if (match->state.movers.find(c.id) == nullptr && !is_target(match->state, c.id))
      return nobody("mover or target", c.id);
    MatchPlacement<> order = placement_of(c);
    if (!admit(order)) return unusable("the placement's numbers");
    if (!is_usable_placement(order)) return {AIMSTEP_BAD_VALUE, "rotation is too near to zero"};
    auto& orders = match->input.orders.placements;
    erase_where(orders, [&](const MatchPlacement<>& earlier) { return earlier.id == c.id; });
    return orders.push_back(order) ? Outcome{} : no_room(orders.size(), "placements in a tick");
  });
}

AIMSTEP_API aimstep_status aimstep_match_blast(aimstep_match* match, uint32_t explosion,
                                               const aimstep_vec3* position, uint32_t attacker) {
  return call(match, {{"position", position}}, [&]() -> Outcome {
    if (match->config.hazards.explosion(explosion) == nullptr) {
      return {AIMSTEP_OUT_OF_RANGE, Text("none of hazards.explosions has the number ")
                                        << explosion};
    }
    MatchBlast<> order{explosion, from_c(*position), attacker};
    if (!admit(order)) return unusable("position");
    auto& orders = match->input.orders.blasts;
    return orders.push_back(order) ? Outcome{} : no_room(orders.size(), "blasts in a tick");
  });
}

AIMSTEP_API aimstep_status aimstep_match_change_health(aimstep_match* match, uint32_t id,
                                                       int32_t heal, int32_t harm,
                                                       uint32_t attacker) {
  return call(match, {}, [&] {
    const MatchHealthChange order{id, heal, harm, attacker};
    Outcome outcome = examine_body(match->state, id);
    if (!outcome.failed()) outcome = outcome_of(validate(order));
    auto& orders = match->input.orders.health;
    if (outcome.failed() || orders.push_back(order)) return outcome;
    return no_room(orders.size(), "changes of health in a tick");
  });
}

AIMSTEP_API aimstep_status aimstep_match_step(aimstep_match* match, aimstep_match_output* output) {
  return call(match, {wanted("output", output)}, [&] {
    Outcome outcome = prepare_tick(*match);
    if (!outcome.failed()) outcome = run_tick(*match);
    return outcome.failed() ? outcome : write_struct(output, describe_last_tick(*match));
  });
}

AIMSTEP_API aimstep_status aimstep_match_get_event(aimstep_match* match, uint32_t index,
                                                   aimstep_match_event* event) {
  return call(match, {wanted("event", event)}, [&] {
    const auto& events = match->output.events;
    if (index >= events.size()) return past_the_end("event", index, events.size());
    return write_struct(event, describe(match->state, match->config, events[index]));
  });
}

AIMSTEP_API const char* aimstep_match_event_name(uint32_t kind) {
  return name_of(to_byte<MatchEventKind>(kind));
}

AIMSTEP_API const char* aimstep_damage_source_name(uint32_t source) {
  return name_of(to_byte<DamageSource>(source));
}

AIMSTEP_API aimstep_status aimstep_match_get_character_event(aimstep_match* match, uint32_t index,
                                                             aimstep_event* event) {
  return call(match, {wanted("event", event)}, [&] {
    std::size_t before = 0;
    for (const MatchPlayerOutput<>& player : match->output.players) {
      const auto& own = player.character.events;
      if (index - before < own.size()) return write_struct(event, to_c(own[index - before]));
      before += own.size();
    }
    const auto& shared = match->output.shared.events;
    if (index - before < shared.size()) return write_struct(event, to_c(shared[index - before]));
    return past_the_end("character event", index, before + shared.size());
  });
}

AIMSTEP_API aimstep_status aimstep_match_get_player(aimstep_match* match, uint32_t id,
                                                    aimstep_output* output) {
  return call_player(match, id, {wanted("output", output)}, [&](std::size_t slot) {
    return write_struct(output, describe_player(last_output(*match, slot), match->state, slot));
  });
}

AIMSTEP_API aimstep_status aimstep_match_get_pellet(aimstep_match* match, uint32_t id,
                                                    uint32_t index, aimstep_pellet* pellet) {
  return call_player(match, id, {wanted("pellet", pellet)}, [&](std::size_t slot) {
    const CharacterOutput<>* out = last_output(*match, slot);
    return out != nullptr ? write_pellet(pellet, out->firing, index)
                          : past_the_end("pellet", index, 0);
  });
}

AIMSTEP_API aimstep_status aimstep_match_get_pose(aimstep_match* match, uint32_t id,
                                                  aimstep_transform* pose, uint32_t capacity) {
  return call_player(match, id, {{"pose", pose}}, [&](std::size_t slot) {
    return match->pose.write(pose, capacity, match->pose_of(slot));
  });
}

AIMSTEP_API aimstep_status aimstep_match_get_projectile(aimstep_match* match, uint32_t index,
                                                        aimstep_projectile* projectile) {
  return call(match, {wanted("projectile", projectile)},
              [&] { return write_projectile(projectile, match->state.shared, index); });
}

AIMSTEP_API aimstep_status aimstep_match_get_output(aimstep_match* match, const char* path,
                                                    double* value) {
  return call(match, {{"path", path}, {"value", value}},
              [&] { return read_field(match->output, path, *value); });
}
}
}  // namespace aimstep::detail::c_api
// NOLINTEND(misc-definitions-in-headers)

#endif
