// The match, for C. c_api.h has the rules. In exactly one C++17 source file, for all of the C
// interface but the network:
//
//   #define AIMSTEP_MATCH_PLAYERS 128  // if 64 will not do
//   #define AIMSTEP_IMPLEMENTATION
//   #include "aimstep/interop/c_match.h"
//
// A function that has a namesake for the simulation works as that one does.
#ifndef AIMSTEP_C_MATCH_H
#define AIMSTEP_C_MATCH_H

#include "aimstep/interop/c_level.h"
#include "aimstep/interop/c_recording.h"

// NOLINTBEGIN(modernize-*): this is C
#ifdef __cplusplus
extern "C" {
#endif

/// Many characters in one world, with their bodies and their damage. Use it on one thread at a
/// time.
typedef struct aimstep_match aimstep_match;

/// It starts with an empty level, and one kit of defaults, whose weapon does no damage.
AIMSTEP_API aimstep_status aimstep_match_create(uint64_t seed, aimstep_match** created);
AIMSTEP_API aimstep_status aimstep_match_destroy(aimstep_match* match);
AIMSTEP_API const char* aimstep_match_last_error(const aimstep_match* match);

// ---- Configuration. A path is a field of MatchConfig, such as "rules.friendly_fire".

/// Replaces a kit, or adds the next: "soldier" or "sentry".
AIMSTEP_API aimstep_status aimstep_match_set_kit(aimstep_match* match, uint32_t kit,
                                                 const char* preset);

/// As the soldier carries it, with its ammunition and its damage.
AIMSTEP_API aimstep_status aimstep_match_set_weapon(aimstep_match* match, uint32_t kit,
                                                    uint32_t slot, const char* preset);

AIMSTEP_API aimstep_status aimstep_match_set_number(aimstep_match* match, const char* path,
                                                    double value);
AIMSTEP_API aimstep_status aimstep_match_get_number(aimstep_match* match, const char* path,
                                                    double* value);
AIMSTEP_API aimstep_status aimstep_match_set_numbers(aimstep_match* match, const char* const* paths,
                                                     const double* values, uint32_t count);
AIMSTEP_API aimstep_status aimstep_match_set_choice(aimstep_match* match, const char* path,
                                                    const char* name);

/// One for all the players. In `animate`, `so_far->id` says whose pose is wanted.
AIMSTEP_API aimstep_status aimstep_match_set_skeleton(aimstep_match* match,
                                                      const aimstep_skeleton* skeleton);

// ---- The world. Its ids must be below 0xF0000000, where those of the bodies start.

AIMSTEP_API aimstep_status aimstep_match_set_level(aimstep_match* match,
                                                   const aimstep_level* level);

/// The level and the movers answer in place of a null callback. Leave the bodies out of your
/// answers, and `move` null.
AIMSTEP_API aimstep_status aimstep_match_set_scene(aimstep_match* match,
                                                   const aimstep_scene* scene);

/// A door, a lift or a deck, at rest. It needs an id that nothing else has. A mesh or a height
/// field is one of the level's.
AIMSTEP_API aimstep_status aimstep_match_add_mover(aimstep_match* match,
                                                   const aimstep_level_shape* shape);
AIMSTEP_API aimstep_status aimstep_match_remove_mover(aimstep_match* match, uint32_t id);

AIMSTEP_API aimstep_status aimstep_match_add_interactable(aimstep_match* match,
                                                          const aimstep_interactable* interactable);
AIMSTEP_API aimstep_status aimstep_match_remove_interactable(aimstep_match* match, uint32_t id);

/// Through the scene and the bodies. A hit on a body has a hitbox's id, the body's as its root, and
/// the zone as its surface.
AIMSTEP_API aimstep_status aimstep_match_sweep(aimstep_match* match, const aimstep_sweep* query,
                                               aimstep_hit* hit);

// ---- Who is in it. Players and targets are bodies, and are named by id.

/// Whoever is in that slot has this id. Paths, such as "players[2].body.team", go by slot.
AIMSTEP_API uint32_t aimstep_player_id(uint32_t slot);
AIMSTEP_API uint32_t aimstep_target_id(uint32_t slot);

typedef struct aimstep_player_entry {
  uint32_t size;
  uint32_t kit;
  uint32_t team;  ///< up to 255; those of team 0 have no friends
  aimstep_vec3 feet;
  float yaw;
  uint32_t invulnerable;
  uint32_t not_issued;  ///< bit n: it spawns without the weapon of slot n
} aimstep_player_entry;

/// Takes the lowest free slot.
AIMSTEP_API aimstep_status aimstep_match_join(aimstep_match* match,
                                              const aimstep_player_entry* entry, uint32_t* id);

/// What the player has in flight goes too: the id will be someone else's.
AIMSTEP_API aimstep_status aimstep_match_leave(aimstep_match* match, uint32_t id);

typedef struct aimstep_spawn_place {
  uint32_t size;
  uint32_t team;  ///< of a spawn point, 0 is for anyone
  aimstep_vec3 feet;
  float yaw;
} aimstep_spawn_place;

AIMSTEP_API aimstep_status aimstep_match_add_spawn_point(aimstep_match* match,
                                                         const aimstep_spawn_place* place);

/// A new life, whether or not the old one has ended. The first takes the safest spawn point, or
/// with none the place of the last life. The second also puts the player in the place's team.
AIMSTEP_API aimstep_status aimstep_match_respawn(aimstep_match* match, uint32_t id);
AIMSTEP_API aimstep_status aimstep_match_respawn_at(aimstep_match* match, uint32_t id,
                                                    const aimstep_spawn_place* place);

/// Something rigid that can be shot: a dummy, a barrel, a game's own enemy.
typedef struct aimstep_target_entry {
  uint32_t size;
  uint32_t kind;  ///< among "target_kinds", of which there are none at first
  uint32_t team;
  aimstep_vec3 position;
  float yaw;
  aimstep_vec3 velocity;
  uint32_t invulnerable;
} aimstep_target_entry;

/// A dead target keeps its slot until it is removed.
AIMSTEP_API aimstep_status aimstep_match_add_target(aimstep_match* match,
                                                    const aimstep_target_entry* entry,
                                                    uint32_t* id);
AIMSTEP_API aimstep_status aimstep_match_remove_target(aimstep_match* match, uint32_t id);

// ---- A tick. Inputs and orders are for the next step alone.

/// A player who is given none stands idle, and keeps the weapon in hand.
AIMSTEP_API aimstep_status aimstep_match_set_input(aimstep_match* match, uint32_t id,
                                                   const aimstep_input* input);

/// Where a mover or a target is at the end of the tick. It keeps that velocity and spin until it is
/// placed again.
typedef struct aimstep_placement {
  uint32_t size;
  uint32_t id;
  aimstep_vec3 position;
  aimstep_quat rotation;  ///< all 0: none
  aimstep_vec3 velocity;
  aimstep_vec3 spin;  ///< its axis, times counter-clockwise rad/s
} aimstep_placement;

AIMSTEP_API aimstep_status aimstep_match_place(aimstep_match* match,
                                               const aimstep_placement* placement);

/// `explosion` is the `number` of one of "hazards.explosions". Here and below, `attacker` may be 0.
AIMSTEP_API aimstep_status aimstep_match_blast(aimstep_match* match, uint32_t explosion,
                                               const aimstep_vec3* position, uint32_t attacker);

/// Harm goes to main health, past all armour.
AIMSTEP_API aimstep_status aimstep_match_change_health(aimstep_match* match, uint32_t id,
                                                       int32_t heal, int32_t harm,
                                                       uint32_t attacker);

typedef struct aimstep_match_output {
  uint32_t size;
  uint32_t faults;  ///< of all the parts; the tick was stepped in spite of these
  int64_t tick;
  uint32_t event_count, character_event_count, projectile_count;
  uint32_t player_slots, target_slots;  ///< nobody is in a slot beyond these
  uint32_t reserved;
} aimstep_match_output;

AIMSTEP_API aimstep_status aimstep_match_step(aimstep_match* match, aimstep_match_output* output);

// ---- What the last tick did

/// match/events.hpp says which members each kind fills in.
enum {
  AIMSTEP_MATCH_EVENT_DAMAGE,
  AIMSTEP_MATCH_EVENT_ZONE_DESTROYED,
  AIMSTEP_MATCH_EVENT_DIED,
  AIMSTEP_MATCH_EVENT_RESPAWNED,
  AIMSTEP_MATCH_EVENT_EXPLOSION,
  AIMSTEP_MATCH_EVENT_RICOCHET,
  AIMSTEP_MATCH_EVENT_PASSED_THROUGH,
  AIMSTEP_MATCH_EVENT_DUD
};

/// A source of damage is a firing path (AIMSTEP_PATH_), or one of these.
enum {
  AIMSTEP_SOURCE_EXPLOSION = AIMSTEP_PATH_SPRAY + 1,
  AIMSTEP_SOURCE_BLEEDING,
  AIMSTEP_SOURCE_GAME
};
enum {
  AIMSTEP_ELEMENT_NONE,
  AIMSTEP_ELEMENT_FIRE,
  AIMSTEP_ELEMENT_ELECTRICITY,
  AIMSTEP_ELEMENT_GAS
};

typedef struct aimstep_match_event {
  uint32_t size;
  uint32_t kind;
  int64_t tick;
  uint32_t attacker, victim;  ///< bodies; 0 for nobody
  uint32_t source;
  int32_t weapon;  ///< its slot in the attacker's kit; -1 if it is none of those
  uint32_t weapon_mapping, weapon_instance, sequence, projectile_type;
  aimstep_vec3 position;
  aimstep_vec3 direction;  ///< of travel
  uint32_t zone;
  int32_t dealt;    ///< to that zone; it may be 0, as on armour
  int32_t to_main;  ///< to main health; overkill counts
  int32_t health;   ///< main health that is left
  int32_t penetration, demolition, stagger, push;
  uint32_t element;
  uint32_t explosion;  ///< its number in the weapon's payload
} aimstep_match_event;

/// In the order they happened.
AIMSTEP_API aimstep_status aimstep_match_get_event(aimstep_match* match, uint32_t index,
                                                   aimstep_match_event* event);
AIMSTEP_API const char* aimstep_match_event_name(uint32_t kind);
AIMSTEP_API const char* aimstep_damage_source_name(uint32_t source);

/// Shots, hits, reloads and the rest: each player's in order of slot, and then those of all in
/// flight.
AIMSTEP_API aimstep_status aimstep_match_get_character_event(aimstep_match* match, uint32_t index,
                                                             aimstep_event* event);

/// Its `event_count` is that player's share of the character events, and `projectile_count` is 0.
AIMSTEP_API aimstep_status aimstep_match_get_player(aimstep_match* match, uint32_t id,
                                                    aimstep_output* output);
AIMSTEP_API aimstep_status aimstep_match_get_pellet(aimstep_match* match, uint32_t id,
                                                    uint32_t index, aimstep_pellet* pellet);
AIMSTEP_API aimstep_status aimstep_match_get_pose(aimstep_match* match, uint32_t id,
                                                  aimstep_transform* pose, uint32_t capacity);

/// Any field of MatchOutput, such as "players[1].turret.target".
AIMSTEP_API aimstep_status aimstep_match_get_output(aimstep_match* match, const char* path,
                                                    double* value);

// ---- How things stand now

typedef struct aimstep_body {
  uint32_t size;
  uint32_t slot;
  int64_t death_tick;  ///< -1 while it lives
  uint32_t alive;
  uint32_t team;
  uint32_t kind;          ///< a player's kit, or a target's kind
  int32_t health;         ///< main health that is left
  aimstep_vec3 position;  ///< a player's feet
  aimstep_quat rotation;  ///< a player's is the yaw that it looks along
  aimstep_vec3 velocity;
  aimstep_vec3 center;    ///< what others aim at
  uint32_t hitbox_count;  ///< 0 once it is dead
} aimstep_body;

/// An empty slot gives AIMSTEP_OUT_OF_RANGE.
AIMSTEP_API aimstep_status aimstep_match_get_body(aimstep_match* match, uint32_t id,
                                                  aimstep_body* body);

/// All that is within `radius` of a segment, in the world.
typedef struct aimstep_hitbox {
  uint32_t size;
  uint32_t id;
  aimstep_vec3 from, to;
  float radius;
  uint32_t zone;
  int32_t health;  ///< that its zone has left
} aimstep_hitbox;

AIMSTEP_API aimstep_status aimstep_match_get_hitbox(aimstep_match* match, uint32_t id,
                                                    uint32_t index, aimstep_hitbox* hitbox);
AIMSTEP_API aimstep_status aimstep_match_get_ammunition(aimstep_match* match, uint32_t id,
                                                        uint32_t slot,
                                                        aimstep_ammunition* ammunition);
AIMSTEP_API aimstep_status aimstep_match_get_projectile(aimstep_match* match, uint32_t index,
                                                        aimstep_projectile* projectile);

// ---- The state: the clock, the bodies, all in flight, the movers, the interactables and the spawn
// points. It leaves out the configuration, the skeleton, the level and the callbacks.

/// Any field of MatchState. Setting one checks the whole as a snapshot is checked, so it is slow.
AIMSTEP_API aimstep_status aimstep_match_get_state(aimstep_match* match, const char* path,
                                                   double* value);
AIMSTEP_API aimstep_status aimstep_match_set_state(aimstep_match* match, const char* path,
                                                   double value);

AIMSTEP_API aimstep_status aimstep_match_get_hash(aimstep_match* match, uint64_t* hash);

/// For a rollback: copy to a spare match, which needs no configuration, and later back. It takes
/// the state and the origin, and allocates nothing. As a load does, it makes `to` forget its last
/// tick's output, and the inputs and orders for its next.
AIMSTEP_API aimstep_status aimstep_match_copy(aimstep_match* to, const aimstep_match* from);

AIMSTEP_API aimstep_status aimstep_match_get_snapshot_size(aimstep_match* match, uint32_t* size);
AIMSTEP_API aimstep_status aimstep_match_save(aimstep_match* match, void* bytes, uint32_t capacity,
                                              uint32_t* written);
AIMSTEP_API aimstep_status aimstep_match_load(aimstep_match* match, const void* bytes,
                                              uint32_t size);

/// For the state, the level, and the inputs and orders that wait.
AIMSTEP_API aimstep_status aimstep_match_shift_origin(aimstep_match* match,
                                                      const aimstep_vec3* new_origin);

// ---- Recording: see c_recording.h

AIMSTEP_API aimstep_status aimstep_match_set_recording(aimstep_match* match, uint32_t action);
AIMSTEP_API aimstep_status aimstep_match_get_recording_size(aimstep_match* match, uint32_t* size);
AIMSTEP_API aimstep_status aimstep_match_save_recording(aimstep_match* match, void* bytes,
                                                        uint32_t capacity, uint32_t* written);
AIMSTEP_API aimstep_status aimstep_match_replay(aimstep_match* match, const void* bytes,
                                                uint32_t size,
                                                void (*watch)(void* user,
                                                              const aimstep_match_output* output),
                                                void* user, aimstep_replay_result* result);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*)

#endif

#if defined(AIMSTEP_IMPLEMENTATION) && !defined(AIMSTEP_MATCH_IMPLEMENTED)
#define AIMSTEP_MATCH_IMPLEMENTED
#include "aimstep/interop/c_level.h"
#include "aimstep/interop/c_recording.h"
#include "aimstep/interop/detail/c_match_roster_functions.hpp"
#include "aimstep/interop/detail/c_match_setup_functions.hpp"
#include "aimstep/interop/detail/c_match_state_functions.hpp"
#include "aimstep/interop/detail/c_match_tick_functions.hpp"
#endif
