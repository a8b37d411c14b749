// The C functions that make a match, configure it and give it a world.
#pragma once

#ifdef AIMSTEP_IMPLEMENTATION

#include "aimstep/interop/detail/c_fields.hpp"
#include "aimstep/interop/detail/c_level.hpp"
#include "aimstep/interop/detail/c_lists.hpp"
#include "aimstep/interop/detail/c_match.hpp"
#include "aimstep/presets/match.hpp"

// NOLINTBEGIN(misc-definitions-in-headers): only one source file sees them
namespace aimstep::detail::c_api {

class UnservedMatch {
 public:
  HostMatch::State& state() { return state_; }
  HostMatch::Output& output() { return output_; }

 private:
  HostMatch::State state_;
  HostMatch::Output output_;
};

inline Outcome examine_ids(const Level& level, const HostMatch::State& state) {
  const auto& colliders = content_of(level).colliders;
  if (!colliders.empty() && colliders.back().label.id >= first_match_id) {
    return {AIMSTEP_BAD_VALUE, "the level's ids must be below 0xF0000000"};
  }
  for (const MovingCollider<>& mover : state.movers) {
    if (!LevelScene<>(level).locate(mover.label.id).found) continue;
    return {AIMSTEP_BAD_VALUE, Text("the level and a mover both have the id ") << mover.label.id};
  }
  return {};
}

inline Outcome add_mover(HostMatch& match, const aimstep_level_shape& c) {
  const Level& level = *match.level.content;
  auto& movers = match.state.movers;
  LevelShape<> shape;
  Outcome outcome = read_shape(c, shape);
  if (!outcome.failed()) outcome = examine_index(shape, content_of(level).surfaces);
  if (outcome.failed()) return outcome;
  if (c.id == no_entity || c.id >= first_match_id)
    return {AIMSTEP_BAD_VALUE, "id must be from 1 to 0xEFFFFFFF"};
  if (match.scene().built_in.locate(c.id).found)
    return {AIMSTEP_BAD_VALUE, Text("the id ") << c.id << " is taken"};
  if (movers.size() == HostMatch::Size::movers) return no_room(movers.size(), "movers");
  if (!movers.add(shape, label_of(c), level))
    return {AIMSTEP_BAD_VALUE, "its mesh or height field has no triangles"};
  return {};
}

extern "C" {

AIMSTEP_API aimstep_status aimstep_match_create(uint64_t seed, aimstep_match** created) {
  return create_match<UnservedMatch>(seed, created);
}

AIMSTEP_API aimstep_status aimstep_match_destroy(aimstep_match* match) {
  return destroy(match);
}

AIMSTEP_API const char* aimstep_match_last_error(const aimstep_match* match) {
  return match != nullptr ? match->last_error.c_str() : "match is null";
}

AIMSTEP_API aimstep_status aimstep_match_set_kit(aimstep_match* match, uint32_t kit,
                                                 const char* preset) {
  const auto change = [&](HostMatch::Config& config) -> Outcome {
    const auto found = presets::find_kit(preset);
    if (!found) return no_preset(preset);
    if (kit > config.kits.size()) return past_the_end("kit", kit, config.kits.size());
    if (kit < config.kits.size()) {
      config.kits[kit] = *found;
    } else if (!config.kits.push_back(*found)) {
      return {AIMSTEP_NO_ROOM, Text("a match has at most ") << kit << " kits"};
    }
    return {};
  };
  return call(match, {{"preset", preset}}, [&] { return reconfigure(*match, change); });
}

AIMSTEP_API aimstep_status aimstep_match_set_weapon(aimstep_match* match, uint32_t kit,
                                                    uint32_t slot, const char* preset) {
  const auto change = [&](HostMatch::Config& config) {
    if (kit >= config.kits.size()) return past_the_end("kit", kit, config.kits.size());
    const auto found = presets::find_soldier_weapon(preset);
    return found ? put_weapon(config.kits[kit].character, slot, found->config) : no_preset(preset);
  };
  return call(match, {{"preset", preset}}, [&] { return reconfigure(*match, change); });
}

AIMSTEP_API aimstep_status aimstep_match_set_numbers(aimstep_match* match, const char* const* paths,
                                                     const double* values, uint32_t count) {
  const auto change = [&](HostMatch::Config& config) {
    return write_fields(config, paths, values, count);
  };
  return call(match, {{"paths", paths}, {"values", values}},
              [&] { return reconfigure(*match, change); });
}

AIMSTEP_API aimstep_status aimstep_match_set_number(aimstep_match* match, const char* path,
                                                    double value) {
  return aimstep_match_set_numbers(match, &path, &value, 1);
}

AIMSTEP_API aimstep_status aimstep_match_set_choice(aimstep_match* match, const char* path,
                                                    const char* name) {
  const auto change = [&](HostMatch::Config& config) { return write_field(config, path, name); };
  return call(match, {{"path", path}, {"name", name}}, [&] { return reconfigure(*match, change); });
}

AIMSTEP_API aimstep_status aimstep_match_get_number(aimstep_match* match, const char* path,
                                                    double* value) {
  return call(match, {{"path", path}, {"value", value}},
              [&] { return read_field(match->config, path, *value); });
}

AIMSTEP_API aimstep_status aimstep_match_set_skeleton(aimstep_match* match,
                                                      const aimstep_skeleton* skeleton) {
  return call(match, {given("skeleton", skeleton)}, [&]() -> Outcome {
    if (match->server != nullptr) return {AIMSTEP_UNSUPPORTED, "a server poses nobody"};
    const aimstep_skeleton c = read_struct(skeleton);
    if (c.joint_count <= max_skeleton_joints)
      match->solved.reserve(HostMatch::Size::players * c.joint_count);
    Outcome outcome = match->pose.set(c);
    if (outcome.failed()) return outcome;
    match->solved.resize(HostMatch::Size::players * c.joint_count);
    for (std::size_t slot = 0; slot < HostMatch::Size::players; ++slot) match->rest(slot);
    return outcome;
  });
}

AIMSTEP_API aimstep_status aimstep_match_set_level(aimstep_match* match,
                                                   const aimstep_level* level) {
  return call(match, {}, [&] {
    Outcome outcome = match->has_clients ? match->examine_no_clients() : examine_built(level);
    if (!outcome.failed()) outcome = examine_ids(*level->built, match->state);
    if (!outcome.failed()) match->level.content = level->built;
    return outcome;
  });
}

AIMSTEP_API aimstep_status aimstep_match_set_scene(aimstep_match* match,
                                                   const aimstep_scene* scene) {
  return call(match, {given("scene", scene)}, [&]() -> Outcome {
    const aimstep_scene c = read_struct(scene);
    if (c.move != nullptr)
      return {
          AIMSTEP_BAD_VALUE,
          "move must be null: a match moves its players itself, so that they block one another"};
    match->callbacks = c;
    return {};
  });
}

AIMSTEP_API aimstep_status aimstep_match_add_mover(aimstep_match* match,
                                                   const aimstep_level_shape* shape) {
  return call(match, {given("shape", shape)},
              [&] { return add_mover(*match, read_struct(shape)); });
}

AIMSTEP_API aimstep_status aimstep_match_remove_mover(aimstep_match* match, uint32_t id) {
  return call(match, {}, [&] {
    if (!match->state.movers.remove(id)) return nobody("mover", id);
    match->forget_orders(id);
    return Outcome{};
  });
}

AIMSTEP_API aimstep_status
aimstep_match_add_interactable(aimstep_match* match, const aimstep_interactable* interactable) {
  return call(match, {given("interactable", interactable)},
              [&] { return add_interactable(match->state.shared, read_struct(interactable)); });
}

AIMSTEP_API aimstep_status aimstep_match_remove_interactable(aimstep_match* match, uint32_t id) {
  return call(match, {}, [&] { return remove_interactable(match->state.shared, id); });
}

AIMSTEP_API aimstep_status aimstep_match_sweep(aimstep_match* match, const aimstep_sweep* query,
                                               aimstep_hit* hit) {
  return call(match, {given("query", query), wanted("hit", hit)}, [&] {
    auto scene = match->scene();
    const SceneRef<float> world(scene);
    const Real<float> dt = seconds_of<float>(1, match->config.tick_rate);
    return write_sweep(hit, MatchScene<float>(world, match->state, match->config.rules, dt),
                       read_struct(query));
  });
}
}
}  // namespace aimstep::detail::c_api
// NOLINTEND(misc-definitions-in-headers)

#endif
