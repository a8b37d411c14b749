// The character, for C99 and for anything that can call C. In exactly one C++17 source file:
//
//   #define AIMSTEP_IMPLEMENTATION
//   #include "aimstep/interop/c_api.h"
//
// c_level.h, c_recording.h, c_match.h and c_net.h add to it. Include there each that the program
// uses.
//
// Metres, radians and seconds; X right, Y forward, Z up. A flag is a uint32_t, and 0 is false.
//
// A struct that starts with `size` can grow. Zero it and set `size` to its sizeof, whether you
// pass it in or have it filled. Fields are only ever added at the end, and 0 in a new one means
// what was done before. The other structs never change.
#ifndef AIMSTEP_C_API_H
#define AIMSTEP_C_API_H

// NOLINTBEGIN(modernize-*): this is C
#include <stdint.h>

#ifndef AIMSTEP_API
#if defined(_WIN32) && defined(AIMSTEP_IMPLEMENTATION)
#define AIMSTEP_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define AIMSTEP_API __attribute__((visibility("default")))
#else
#define AIMSTEP_API
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

/// One character with its configuration, clock and projectiles. Use it on one thread at a time.
typedef struct aimstep_simulation aimstep_simulation;

/// A call that fails has changed nothing but `aimstep_last_error`.
typedef int32_t aimstep_status;
enum {
  AIMSTEP_OK,
  AIMSTEP_NULL_ARGUMENT,
  AIMSTEP_TOO_SHORT,    ///< a struct's `size`, or a buffer
  AIMSTEP_UNSUPPORTED,  ///< it uses a field or a flag that only a newer library has
  AIMSTEP_UNKNOWN_NAME,
  AIMSTEP_BAD_VALUE,
  AIMSTEP_OUT_OF_RANGE,  ///< no such index, slot or id
  AIMSTEP_BAD_SNAPSHOT,  ///< or a recording, or a baked level
  AIMSTEP_NO_ROOM,       ///< in a list, or in memory
  AIMSTEP_BUSY  ///< called from one of this simulation's own callbacks, or a server has clients
};

typedef struct aimstep_vec2 {
  float x, y;
} aimstep_vec2;

typedef struct aimstep_vec3 {
  float x, y, z;
} aimstep_vec3;

typedef struct aimstep_quat {
  float x, y, z, w;
} aimstep_quat;

typedef struct aimstep_transform {
  aimstep_vec3 position;
  aimstep_quat rotation;
} aimstep_transform;

// ---- Versions and errors. Texts are never null.

typedef struct aimstep_versions {
  uint32_t size;
  uint32_t major, minor, patch;
  uint32_t simulation;  ///< peers need the same number to agree
  uint32_t snapshot_format;
} aimstep_versions;

AIMSTEP_API aimstep_status aimstep_get_versions(aimstep_versions* versions);
AIMSTEP_API const char* aimstep_status_text(aimstep_status status);

/// The cause of the latest failure, naming the field. It lasts until the next one.
AIMSTEP_API const char* aimstep_last_error(const aimstep_simulation* simulation);

// ---- Creation and configuration

typedef struct aimstep_spawn {
  uint32_t size;
  uint32_t id;  ///< queries skip it; 0 for the default, 0xFFFFFFFF
  uint64_t seed;
  aimstep_vec3 feet;
  float yaw;
} aimstep_spawn;

AIMSTEP_API aimstep_status aimstep_create(const aimstep_spawn* spawn, aimstep_simulation** created);
AIMSTEP_API aimstep_status aimstep_destroy(aimstep_simulation* simulation);

/// Replaces all of `character` with a preset: "soldier" has every move, and ten weapons with their
/// ammunition.
AIMSTEP_API aimstep_status aimstep_set_character(aimstep_simulation* simulation,
                                                 const char* preset);

/// Of a weapon. Empty past the last preset.
AIMSTEP_API const char* aimstep_preset_name(uint32_t index);

/// Replaces a slot's weapon, or adds the next slot. At first there is only slot 0.
AIMSTEP_API aimstep_status aimstep_set_weapon(aimstep_simulation* simulation, uint32_t slot,
                                              const char* preset);

/// `path` is a field of SimulationConfig, such as "character.weapons[0].fire.rpm". A flag is 0 or
/// 1, a choice is its number, and a list's own path stands for its length.
AIMSTEP_API aimstep_status aimstep_set_number(aimstep_simulation* simulation, const char* path,
                                              double value);
AIMSTEP_API aimstep_status aimstep_get_number(aimstep_simulation* simulation, const char* path,
                                              double* value);

/// All or none, validated after the last: for fields that have a rule between them.
AIMSTEP_API aimstep_status aimstep_set_numbers(aimstep_simulation* simulation,
                                               const char* const* paths, const double* values,
                                               uint32_t count);

/// A choice by name, such as "orbit" for "character.camera_kind".
AIMSTEP_API aimstep_status aimstep_set_choice(aimstep_simulation* simulation, const char* path,
                                              const char* name);

// ---- The scene

enum { AIMSTEP_LAYER_ENVIRONMENT = 1, AIMSTEP_LAYER_TARGET = 2, AIMSTEP_LAYER_INTERACTABLE = 4 };
enum { AIMSTEP_SHAPE_PLANE, AIMSTEP_SHAPE_BOX, AIMSTEP_SHAPE_RAMP, AIMSTEP_SHAPE_SPHERE };

/// Of the built-in scene.
typedef struct aimstep_shape {
  uint32_t size;
  uint32_t kind;
  uint32_t layers;         ///< 0: target for a sphere, otherwise environment
  uint32_t root;           ///< the object that it is part of; 0: itself
  aimstep_vec3 center;     ///< or a point on the plane
  aimstep_vec3 normal;     ///< of a plane, which is solid behind
  aimstep_vec3 half_size;  ///< of a box or a ramp
  float yaw;               ///< likewise
  float radius;            ///< of a sphere
  aimstep_vec3 velocity;   ///< likewise
} aimstep_shape;

/// Ids count from 1.
AIMSTEP_API aimstep_status aimstep_add_shape(aimstep_simulation* simulation,
                                             const aimstep_shape* shape, uint32_t* id);
AIMSTEP_API aimstep_status aimstep_remove_shape(aimstep_simulation* simulation, uint32_t id);

/// A ray if the radius is 0, a sphere if the half-height is no more than the radius, and otherwise
/// an upright capsule. It sees colliders on any of `layers`, less those whose id or root is `skip`.
typedef struct aimstep_sweep {
  uint32_t size;
  uint32_t layers, skip;
  aimstep_vec3 from, to;
  float radius, half_height;
} aimstep_sweep;

/// It arrives as a miss.
typedef struct aimstep_hit {
  uint32_t size;
  uint32_t hit;
  uint32_t started_inside;  ///< then the fraction is 0, and `depth` along the normal frees it
  float fraction, depth;
  aimstep_vec3 point, normal;
  uint32_t id, layers;
  uint32_t root;          ///< the object that it is part of; 0: itself
  uint32_t surface;       ///< the game's tag for what it is made of
  aimstep_vec3 velocity;  ///< of the surface at the point
  aimstep_vec3 spin;      ///< of the collider: its axis, times counter-clockwise rad/s
  uint32_t fixed;         ///< the collider never moves, so nothing is asked about its motion
} aimstep_hit;

typedef struct aimstep_overlap {
  uint32_t size;
  uint32_t layers, skip;
  aimstep_vec3 center;
  float radius;
} aimstep_overlap;

typedef struct aimstep_collider {
  uint32_t id;
  uint32_t root;  ///< its own id if it is the whole object
  aimstep_vec3 center;
} aimstep_collider;

typedef struct aimstep_move_request {
  uint32_t size;
  uint32_t layers, skip;
  aimstep_vec3 feet;
  aimstep_vec3 displacement;  ///< on the ground, gravity's pull included
  float radius, half_height;
  uint32_t on_ground;
  float step_height, walkable_cosine, skin;
} aimstep_move_request;

/// It arrives with the feet where they were.
typedef struct aimstep_move_result {
  uint32_t size;
  aimstep_vec3 feet, ground_normal;
  uint32_t below, sides, above, stuck;
} aimstep_move_result;

/// The built-in scene answers in place of a null callback, and the built-in mover for `move`.
typedef struct aimstep_scene {
  uint32_t size;
  void* user;
  void (*sweep)(void* user, const aimstep_sweep* query, aimstep_hit* hit);
  /// Writes up to `capacity` colliders, and returns how many there are.
  uint32_t (*overlap)(void* user, const aimstep_overlap* query, aimstep_collider* colliders,
                      uint32_t capacity);
  /// Returns whether it was found.
  uint32_t (*locate)(void* user, uint32_t id, aimstep_vec3* center);
  void (*move)(void* user, const aimstep_move_request* request, aimstep_move_result* result);
} aimstep_scene;

AIMSTEP_API aimstep_status aimstep_set_scene(aimstep_simulation* simulation,
                                             const aimstep_scene* scene);

/// To test your callbacks, build these shapes in your engine, each with the id `index + 1`. The
/// run gives AIMSTEP_BAD_VALUE if a case fails, and `aimstep_last_error` names the first.
AIMSTEP_API aimstep_status aimstep_get_conformance_shape(uint32_t index, aimstep_shape* shape);
AIMSTEP_API aimstep_status aimstep_run_conformance(aimstep_simulation* simulation);

typedef struct aimstep_interaction_step {
  float duration;
  uint32_t conditions;  ///< bits that the input must have throughout
  uint32_t hold;        ///< letting go fails it
  uint32_t automatic;   ///< it follows the step before with no new press
} aimstep_interaction_step;

typedef struct aimstep_interactable {
  uint32_t size;
  uint32_t id;  ///< the root of its colliders
  uint32_t once;
  uint32_t keeps_progress;
  uint32_t step_count;  ///< 0: one instant step
  const aimstep_interaction_step* steps;
} aimstep_interactable;

AIMSTEP_API aimstep_status aimstep_add_interactable(aimstep_simulation* simulation,
                                                    const aimstep_interactable* interactable);
AIMSTEP_API aimstep_status aimstep_remove_interactable(aimstep_simulation* simulation, uint32_t id);

// ---- A tick

/// Bits of `buttons`, set while they are down.
enum {
  AIMSTEP_BUTTON_AIM = 1 << 0,
  AIMSTEP_BUTTON_FIRE = 1 << 1,
  AIMSTEP_BUTTON_SPRINT = 1 << 2,
  AIMSTEP_BUTTON_JUMP = 1 << 3,
  AIMSTEP_BUTTON_DIVE = 1 << 4,
  AIMSTEP_BUTTON_RELOAD = 1 << 5,
  AIMSTEP_BUTTON_INTERACT = 1 << 6,
  AIMSTEP_BUTTON_SWAP_SHOULDER = 1 << 7,
  AIMSTEP_BUTTON_NEXT_FIRE_MODE = 1 << 8,
  AIMSTEP_BUTTON_HOLSTER = 1 << 9,
  AIMSTEP_BUTTON_NEXT_FIRE_RATE = 1 << 10,
  AIMSTEP_BUTTON_SCOPE = 1 << 11  ///< aim through the weapon's scope, if it has one
};
enum { AIMSTEP_REQUEST_NONE, AIMSTEP_REQUEST_STAND, AIMSTEP_REQUEST_CROUCH, AIMSTEP_REQUEST_PRONE };
enum { AIMSTEP_CLIMATE_TEMPERATE, AIMSTEP_CLIMATE_HOT, AIMSTEP_CLIMATE_COLD };

/// All zero is a player who does nothing.
typedef struct aimstep_input {
  uint32_t size;
  aimstep_vec2 look;  ///< turned in this tick: right, up
  aimstep_vec2 move;  ///< the stick: right, forward
  uint32_t buttons;
  uint32_t stance_request;
  uint32_t weapon;  ///< the slot to hold
  uint32_t teleport;
  aimstep_vec3 teleport_to;
  uint32_t clip_playing;  ///< the walk clip moves the character by the next two
  aimstep_vec3 clip_displacement;
  float clip_phase;
  uint32_t forbid_aim, forbid_fire;
  uint32_t interrupted;  ///< ends a dive or an interaction
  uint32_t conditions;   ///< the bits that interaction steps ask for
  uint32_t recoil_slot;
  uint32_t scaled;  ///< use the next four; otherwise each is 1
  float recoil_gain, reticle_multiplier;
  aimstep_vec2 sway_amplitude, sway_frequency;
  uint32_t special_camera;  ///< use the next two
  int32_t camera_profile, camera_type;
  uint32_t hold_forbids_aim;             ///< as `forbid_aim`, but for what the hands hold
  uint32_t stop_guidance;                ///< for good, for the missiles now in flight
  aimstep_vec3 impulse;                  ///< added to the velocity
  uint32_t speed_scaled, spread_scaled;  ///< use the next two; otherwise each is 1
  float speed_scale, spread_scale;
  uint32_t scripted;  ///< move at the next, and collide
  aimstep_vec3 script_velocity;
  uint32_t script_flies;               ///< off: gravity and the ground decide the height
  uint32_t drop_slots, pick_up_slots;  ///< bit n: slot n; what is picked up has the next three
  int32_t pick_up_spent;
  float pick_up_heat_x60;
  uint32_t pick_up_overheated;
  uint32_t view_supplied;  ///< use the next four, and no camera
  aimstep_vec3 view_position;
  float view_yaw, view_pitch, view_fov_deg;

  uint32_t assisted;         ///< `look` comes from a stick, and gets aim assist
  uint32_t scoped;           ///< behind a scope of the game's own: recoil and sway are a scope's
  uint32_t climate;          ///< scales the cooling of heat sinks
  uint32_t pick_up_stocked;  ///< what is picked up has the next two; otherwise as it was issued
  int32_t pick_up_reserve, pick_up_capacity;
  uint32_t pick_up_chambered;
  uint32_t pick_up_attachments;         ///< bit n: entry n of `character.attachments`
  uint32_t fit_slots, fit_attachments;  ///< those weapons have just these fitted from now on
  uint32_t refill_slots;                ///< bits of slots that are not there do nothing

  uint32_t aim_at;  ///< turn to the entity, or without one to the point
  uint32_t aim_at_entity;
  aimstep_vec3 aim_at_point;
  aimstep_vec3 aim_at_offset;  ///< from either, along the world's axes
  uint32_t aim_at_lead;        ///< allow for a projectile's drop and time
  uint32_t aim_at_lob;         ///< on the high arc
  uint32_t aim_at_tuned;       ///< use the next two; otherwise 360 and 8
  float aim_at_turn_rate_deg, aim_at_recovery_rate;
} aimstep_input;

enum { AIMSTEP_FAULT_BAD_INPUT = 1, AIMSTEP_FAULT_BAD_ANSWER = 2, AIMSTEP_FAULT_CAPACITY = 4 };
enum { AIMSTEP_STANCE_STAND, AIMSTEP_STANCE_CROUCH, AIMSTEP_STANCE_PRONE };
enum { AIMSTEP_DIVE_NONE, AIMSTEP_DIVE_DIVING, AIMSTEP_DIVE_LANDING };
enum {
  AIMSTEP_ANIMATION_INACTIVE,  ///< upright
  AIMSTEP_ANIMATION_DIVING,
  AIMSTEP_ANIMATION_LANDING,
  AIMSTEP_ANIMATION_CRAWLING,
  AIMSTEP_ANIMATION_CRAWLING_AIM,
  AIMSTEP_ANIMATION_LYING,
  AIMSTEP_ANIMATION_LYING_AIM,
  AIMSTEP_ANIMATION_PRONE_IDLE,
  AIMSTEP_ANIMATION_PRONE_IDLE_AIM
};
enum { AIMSTEP_CRAWL_NONE, AIMSTEP_CRAWL_ENTRY, AIMSTEP_CRAWL_LOOP };
enum { AIMSTEP_MODE_AUTOMATIC, AIMSTEP_MODE_SINGLE, AIMSTEP_MODE_BURST, AIMSTEP_MODE_ALL_BARRELS };

/// What most engines need. `aimstep_get_output` reads all the rest.
typedef struct aimstep_output {
  uint32_t size;
  uint32_t faults;  ///< the tick was stepped in spite of these
  int64_t tick;
  float yaw, pitch;  ///< the control angles

  aimstep_vec3 feet, velocity;
  float actor_yaw;
  float radius, half_height;  ///< of the capsule
  uint32_t grounded, stance, dive_phase;

  aimstep_transform camera;  ///< it looks along its +Y
  float fov_deg;             ///< vertical
  uint32_t aiming;
  float aim_progress;
  aimstep_vec3 aim_point;

  uint32_t animation;
  float gait_speed, gait_direction, air_weight;
  float move_direction;  ///< the velocity's angle to the actor, right positive
  float lowered;         ///< 0 upright to 1 prone
  float dive_blend, dive_clip_time;
  float prone_horizontal, prone_vertical, prone_weight;
  float pose_yaw;
  uint32_t crawl_clip;
  float crawl_phase;
  float grip_weight;

  // From here on, an `animate` callback is too early to see them.
  uint32_t posed;  ///< `gun` and `aimstep_get_pose` are this tick's
  aimstep_transform gun;
  aimstep_vec3 head, muzzle, muzzle_direction;

  aimstep_vec2 reticle_follow;
  float reticle_extent;
  uint32_t center_shown, follow_shown, ticks_shown;

  uint32_t fire_mode;
  int32_t rounds;  ///< left; 0 for a weapon with no magazine size
  uint32_t reloading;
  float charge_time, warmup, heat;
  uint32_t beam;
  aimstep_vec3 beam_end;
  uint32_t lock_candidate;
  float lock_progress;
  uint32_t interactable;  ///< pointed at or in use
  float interaction_progress;

  uint32_t event_count, pellet_count, projectile_count;
  uint32_t unarmed;
  uint32_t reserved;

  uint32_t id;  ///< the character's; `animate` does see this
  uint32_t
      stepped;  ///< 0 for a player of a match who was not alive; then only `id` and `tick` are set
  uint32_t weapon;  ///< the slot that it holds
  int32_t spares;   ///< magazines, shells or sinks
  uint32_t endless_reserve;
  float rpm;  ///< as selected
  float reload_left, draw_left;
  float sink_heat;      ///< as a share of its limit
  uint32_t overheated;  ///< the heat sink
  float wind_up;        ///< 0 to 1
  float scope_weight;   ///< the opacity of its overlay
  float magnification;  ///< divide the mouse's sensitivity by it
  uint32_t assist_target;
} aimstep_output;

AIMSTEP_API aimstep_status aimstep_step(aimstep_simulation* simulation, const aimstep_input* input,
                                        aimstep_output* output);

/// Any field of the last tick's CharacterOutput, such as "gait.weights.directions[2]".
AIMSTEP_API aimstep_status aimstep_get_output(aimstep_simulation* simulation, const char* path,
                                              double* value);

typedef struct aimstep_ammunition {
  uint32_t size;
  int32_t rounds;    ///< that it can fire without a reload
  int32_t capacity;  ///< of its magazine or its backpack
  int32_t spares;    ///< magazines, shells or sinks; the last may be part full
  int32_t reserve;   ///< the same in rounds, or heat sinks
  uint32_t endless_rounds, endless_reserve;
  uint32_t attachments;
} aimstep_ammunition;

/// Of any slot, in hand or not. All is 0 for a weapon that the character has dropped.
AIMSTEP_API aimstep_status aimstep_get_ammunition(aimstep_simulation* simulation, uint32_t slot,
                                                  aimstep_ammunition* ammunition);

typedef struct aimstep_frame {
  uint32_t size;
  uint32_t ticks;         ///< to step now
  int64_t dropped_ticks;  ///< beyond a quarter of a second
  double ratio;           ///< 0 to 1, for drawing between the last two ticks
} aimstep_frame;

/// Shares out a frame's input among the ticks that it completes, losing no turn and no press.
/// It steps nothing: fetch each tick's input, and pass that to `aimstep_step`.
AIMSTEP_API aimstep_status aimstep_split_frame(aimstep_simulation* simulation, double seconds,
                                               const aimstep_input* input, aimstep_frame* frame);
AIMSTEP_API aimstep_status aimstep_get_tick_input(aimstep_simulation* simulation, uint32_t index,
                                                  aimstep_input* input);

// ---- What the last tick did. An index past the end gives AIMSTEP_OUT_OF_RANGE.

/// character/events.hpp says which members each kind fills in.
enum {
  AIMSTEP_EVENT_SHOT,
  AIMSTEP_EVENT_HIT,
  AIMSTEP_EVENT_REFUSAL,
  AIMSTEP_EVENT_RELOAD_STARTED,
  AIMSTEP_EVENT_RELOAD_FINISHED,
  AIMSTEP_EVENT_WEAPON_SWAPPED,
  AIMSTEP_EVENT_FIRE_MODE_CHANGED,
  AIMSTEP_EVENT_BEAM_ENDED,
  AIMSTEP_EVENT_SPRAY_ENDED,
  AIMSTEP_EVENT_LOCK_ACQUIRED,
  AIMSTEP_EVENT_LOCK_LOST,
  AIMSTEP_EVENT_PROJECTILE_EXPIRED,
  AIMSTEP_EVENT_MISSILE,
  AIMSTEP_EVENT_ARC_LEG,
  AIMSTEP_EVENT_JUMPED,
  AIMSTEP_EVENT_LANDED,
  AIMSTEP_EVENT_STANCE_CHANGED,
  AIMSTEP_EVENT_STANCE_REFUSED,
  AIMSTEP_EVENT_DIVE_STARTED,
  AIMSTEP_EVENT_DIVE_LANDING,
  AIMSTEP_EVENT_DIVE_ENDED,
  AIMSTEP_EVENT_DIVE_REFUSED,
  AIMSTEP_EVENT_INTERACTION,
  AIMSTEP_EVENT_INTERACTION_REASON,
  AIMSTEP_EVENT_WEAPON_PUT_AWAY,
  AIMSTEP_EVENT_WEAPON_DROPPED,
  AIMSTEP_EVENT_WEAPON_PICKED_UP,
  AIMSTEP_EVENT_OWN,  ///< only from stages written in C++
  AIMSTEP_EVENT_CRUSHED,
  AIMSTEP_EVENT_CLIMB_STARTED,
  AIMSTEP_EVENT_CLIMB_ENDED,
  AIMSTEP_EVENT_CLIMB_REFUSED,
  AIMSTEP_EVENT_SLIDE_STARTED,
  AIMSTEP_EVENT_SLIDE_ENDED,
  AIMSTEP_EVENT_SLIDE_REFUSED,
  AIMSTEP_EVENT_EXHAUSTED,
  AIMSTEP_EVENT_RECOVERED,
  AIMSTEP_EVENT_TURN_STARTED,
  AIMSTEP_EVENT_OVERLOADED,
  AIMSTEP_EVENT_RELOAD_INTERRUPTED,
  AIMSTEP_EVENT_RELOAD_REFUSED,
  AIMSTEP_EVENT_ROUNDS_LOADED,
  AIMSTEP_EVENT_REFILLED,
  AIMSTEP_EVENT_FIRE_RATE_CHANGED,
  AIMSTEP_EVENT_OVERHEATED
};

typedef struct aimstep_event {
  uint32_t size;
  uint32_t kind;
  int64_t tick;
  uint32_t detail;
  uint32_t owner, entity, layers, number;
  aimstep_vec3 position, vector;
  float value, speed;
  uint32_t reserved;
  uint32_t root;           ///< the object that `entity` is part of
  aimstep_vec3 direction;  ///< of a shot, or of what made a hit
  // The shot that it is, or came from.
  uint32_t weapon_mapping, weapon_instance, sequence, projectile_type;
  float charge_factor_0, charge_factor_1, charge_factor_2;
  float charge_factor_3, charge_factor_4, charge_factor_5;
  uint32_t surface;  ///< the scene's tag for what was hit; on a match's body, its zone
  uint32_t reserved_2;
} aimstep_event;

AIMSTEP_API aimstep_status aimstep_get_event(aimstep_simulation* simulation, uint32_t index,
                                             aimstep_event* event);

/// Such as "refusal", and "empty_magazine". The second is empty for a kind with no detail.
AIMSTEP_API const char* aimstep_event_name(uint32_t kind);
AIMSTEP_API const char* aimstep_detail_name(uint32_t kind, uint32_t detail);

typedef struct aimstep_pellet {
  uint32_t size;
  aimstep_vec3 direction;  ///< after spread
  aimstep_vec3 end;        ///< of a hitscan's tracer; on other paths, the muzzle
} aimstep_pellet;

AIMSTEP_API aimstep_status aimstep_get_pellet(aimstep_simulation* simulation, uint32_t index,
                                              aimstep_pellet* pellet);

enum {
  AIMSTEP_PATH_HITSCAN,
  AIMSTEP_PATH_PROJECTILE,
  AIMSTEP_PATH_ARC,
  AIMSTEP_PATH_LASER,
  AIMSTEP_PATH_HOMING,
  AIMSTEP_PATH_SPRAY
};

/// A physical projectile, a missile or a particle of spray, in flight.
typedef struct aimstep_projectile {
  uint32_t size;
  uint32_t path;
  uint32_t number;  ///< a projectile's type, or a missile's sequence
  aimstep_vec3 position, velocity;
} aimstep_projectile;

AIMSTEP_API aimstep_status aimstep_get_projectile(aimstep_simulation* simulation, uint32_t index,
                                                  aimstep_projectile* projectile);

// ---- The pose, which is optional. Transforms are in component space, and the model faces +Y.

/// Joint names. The clavicle may be null.
typedef struct aimstep_arm {
  const char *clavicle, *shoulder, *elbow, *hand;
} aimstep_arm;

typedef struct aimstep_skeleton {
  uint32_t size;
  uint32_t joint_count;  ///< of the next three arrays; 0 takes the skeleton away
  const char* const* names;
  const int32_t* parents;  ///< -1 for a root
  const aimstep_transform* rest;
  uint32_t spine_count;
  const char* const* spine;  ///< from the hips up to the chest
  const char *neck, *head, *left_foot, *right_foot;
  aimstep_arm left_arm, right_arm;
  void* user;
  /// Called within each step to overwrite `pose`, which arrives as the rest pose. It may be null.
  void (*animate)(void* user, const aimstep_output* so_far, aimstep_transform* pose,
                  uint32_t joint_count);
} aimstep_skeleton;

/// The arrays and names need not outlive the call.
AIMSTEP_API aimstep_status aimstep_set_skeleton(aimstep_simulation* simulation,
                                                const aimstep_skeleton* skeleton);

/// The last pose that was solved; before that, the rest pose.
AIMSTEP_API aimstep_status aimstep_get_pose(aimstep_simulation* simulation, aimstep_transform* pose,
                                            uint32_t capacity);

// ---- The state: the clock, the character, all in flight and the interactables. It leaves out the
// configuration, the skeleton and the scene.

AIMSTEP_API aimstep_status aimstep_get_hash(aimstep_simulation* simulation, uint64_t* hash);

/// As an older simulation version took it: without the fields that were added since.
AIMSTEP_API aimstep_status aimstep_get_hash_as_of(aimstep_simulation* simulation, uint32_t version,
                                                  uint64_t* hash);

/// In bytes, for the state as it is now: it grows with what is in flight.
AIMSTEP_API aimstep_status aimstep_get_snapshot_size(aimstep_simulation* simulation,
                                                     uint32_t* size);
AIMSTEP_API aimstep_status aimstep_save(aimstep_simulation* simulation, void* bytes,
                                        uint32_t capacity, uint32_t* written);

/// It also forgets the last tick's output and events.
AIMSTEP_API aimstep_status aimstep_load(aimstep_simulation* simulation, const void* bytes,
                                        uint32_t size);

/// Makes that point the origin, for the state and the built-in scene. Call it between frames.
AIMSTEP_API aimstep_status aimstep_shift_origin(aimstep_simulation* simulation,
                                                const aimstep_vec3* new_origin);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*)

#endif

#if defined(AIMSTEP_IMPLEMENTATION) && !defined(AIMSTEP_IMPLEMENTED)
#define AIMSTEP_IMPLEMENTED
#ifndef __cplusplus
#error "AIMSTEP_IMPLEMENTATION belongs in a C++ source file"
#endif
#include "aimstep/interop/detail/c_setup_functions.hpp"
#include "aimstep/interop/detail/c_tick_functions.hpp"
#endif
